package org.batchdeck.connector.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;

/** An immutable picture of one cluster, in parts. */
public final class Snapshot {
    public static final Snapshot EMPTY = new Snapshot(Map.of());

    private final Map<Part<?>, Reading<?>> readings;

    private Snapshot(Map<Part<?>, Reading<?>> readings) {
        this.readings = readings;
    }

    /** With a further reading of a part. A failed one keeps the earlier value, as stale. */
    public <T> Snapshot with(Part<T> part, Reading<T> reading) {
        return replacing(part, reading(part).map(old -> old.updatedBy(reading)).orElse(reading));
    }

    /** Empty when the part has never been asked for. */
    @SuppressWarnings("unchecked") // with() pairs each part with a reading of its type
    public <T> Optional<Reading<T>> reading(Part<T> part) {
        return Optional.ofNullable((Reading<T>) readings.get(part));
    }

    /** The part's value, fresh or stale; empty when it is unknown. */
    public <T> Optional<T> find(Part<T> part) {
        return reading(part).flatMap(reading -> Optional.ofNullable(reading.value()));
    }

    /** @throws Fault with the reason, when the part is unknown */
    public <T> T get(Part<T> part) {
        return find(part)
                .orElseThrow(() -> Fault.failed(
                        reading(part).map(Reading::failure).orElse("The " + part.name() + " were not read.")));
    }

    /** With this reading of a part, and nothing of the earlier one. */
    public <T> Snapshot replacing(Part<T> part, Reading<T> reading) {
        Map<Part<?>, Reading<?>> next = new HashMap<>(readings);
        next.put(part, reading);
        return new Snapshot(Map.copyOf(next));
    }
}
