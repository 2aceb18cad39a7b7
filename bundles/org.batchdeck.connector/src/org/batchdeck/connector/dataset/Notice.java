package org.batchdeck.connector.dataset;

/** What a reader must know before trusting a table. */
public record Notice(Kind kind, String sentence) {

    /** Why it matters. */
    public enum Kind {
        /** The rows are old. */
        STALE,
        /** Rows or values are missing. */
        PARTIAL,
        /** The rows are made up. */
        DEMO
    }
}
