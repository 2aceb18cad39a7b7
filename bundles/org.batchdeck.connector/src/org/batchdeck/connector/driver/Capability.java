package org.batchdeck.connector.driver;

/** Something that a driver can do. Screens and commands ask for these, never for a scheduler by name. */
public enum Capability {
    /** It reads snapshots. */
    WATCH,
    /** It gives its past to the collector, through {@link Session#history}. */
    HISTORY,
    /** It can show its own past moments, through {@link Session#replay}. */
    REPLAY,
    /** It shows a moment that was saved, and connects to nothing. */
    SAVED,
    /** Its cluster is made up, and is marked so wherever it appears. */
    DEMO
}
