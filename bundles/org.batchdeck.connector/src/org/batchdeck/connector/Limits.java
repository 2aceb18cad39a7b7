package org.batchdeck.connector;

/** Input beyond these is refused at once, by name, rather than tried. */
public final class Limits {
    /** Characters in one record of a log or of a scheduler's answer. */
    public static final int RECORD = 16 << 20;

    /** Entries in a host list or an array range. */
    public static final int RANGE = 5_000_000;

    /** Depth of JSON and XML. */
    public static final int NESTING = 200;

    private Limits() {}
}
