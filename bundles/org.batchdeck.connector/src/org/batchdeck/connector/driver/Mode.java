package org.batchdeck.connector.driver;

/** What a connection may change. */
public enum Mode {
    READ_ONLY("read-only"),
    /** Each change is previewed, and runs once someone agrees. */
    CONFIRM("confirm changes"),
    DIRECT("direct changes");

    private final String label;

    Mode(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
