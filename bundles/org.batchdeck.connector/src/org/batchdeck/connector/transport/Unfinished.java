package org.batchdeck.connector.transport;

/** A program was started, but its end was not seen: the link dropped, or its time ran out. It may have had its effect. */
public final class Unfinished extends Exception {
    private static final long serialVersionUID = 1L;

    public Unfinished(String sentence) {
        super(sentence);
    }
}
