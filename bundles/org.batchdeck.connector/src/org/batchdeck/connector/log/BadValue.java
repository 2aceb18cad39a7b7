package org.batchdeck.connector.log;

import org.batchdeck.connector.text.Words;

/** A text that is not what its place calls for. It has no trace, because a log may hold millions. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** @param clause with no full stop */
    public BadValue(String clause) {
        super(clause, null, false, false);
    }

    /** Reads {@code "x" is not a time}. */
    public static BadValue not(String what, String text) {
        return new BadValue(Words.quote(text) + " is not " + what);
    }

    public String clause() {
        return String.valueOf(getMessage());
    }

    /** The same, after the name of the field that held it. */
    public BadValue in(String field) {
        return new BadValue(field + " " + clause());
    }
}
