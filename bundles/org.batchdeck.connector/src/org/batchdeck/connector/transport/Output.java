package org.batchdeck.connector.transport;

/** How a program ended, with the start of what it printed. */
public record Output(int status, String out, String errors) {
    /** Characters kept of each stream. */
    public static final int KEPT = 1 << 20;
}
