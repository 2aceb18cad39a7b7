package org.batchdeck.connector.store.internal.recording;

import java.util.List;
import java.util.Objects;

/**
 * The files of one kind and topic. They follow each other in time.
 *
 * @param topic the name of a {@link Family} or of a part; empty for the observations
 */
public record Shelf(Kind kind, String topic) {
    static final Shelf OBSERVATIONS = new Shelf(Kind.OBSERVATIONS, "");

    public Shelf {
        List.of(kind, topic).forEach(Objects::requireNonNull);
    }

    Shelf finer() {
        return new Shelf(kind.finer(), topic);
    }
}
