package org.batchdeck.connector.model;

/** How a state should strike the reader. The palette gives each tone a colour and a symbol. */
public enum Tone {
    ACTIVE,
    GOOD,
    WAITING,
    WARNING,
    BAD,
    NEUTRAL
}
