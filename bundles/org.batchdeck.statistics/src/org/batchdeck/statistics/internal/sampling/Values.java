package org.batchdeck.statistics.internal.sampling;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.jspecify.annotations.Nullable;

/** A sample in the making. */
final class Values {
    private final Map<String, Double> known = new HashMap<>();

    /** What is unknown is left out. */
    Values put(Gauge gauge, @Nullable Number value) {
        if (value != null) {
            known.put(gauge.id(), value.doubleValue());
        }
        return this;
    }

    Sample of(Scope scope, String subject) {
        return new Sample(scope, subject, known);
    }

    /** A part, unless it is stale: an old value would be recorded as if it had held since. */
    static <T> Optional<T> fresh(Snapshot snapshot, Part<T> part) {
        return snapshot.reading(part)
                .filter(reading -> reading.failure() == null)
                .flatMap(reading -> snapshot.find(part));
    }

    static Instant timeOf(Snapshot snapshot, Part<?> part) {
        return snapshot.reading(part).orElseThrow().time();
    }
}
