package org.batchdeck.connector.rule;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Property;

/**
 * What a rule is given.
 *
 * @param thresholds those that the team has set, by their ids
 */
public record Look(
        Cluster cluster, Snapshot snapshot, Instant now, Map<String, String> thresholds, Sightings sightings) {
    /** A duration is in seconds, a size in bytes, and one that is unset 0. */
    public double number(Property threshold) {
        String value = thresholds.getOrDefault(threshold.id(), threshold.usual());
        return value.isEmpty() ? 0 : Double.parseDouble(value);
    }

    public long secondsSince(Instant time) {
        return Math.max(0, now.getEpochSecond() - time.getEpochSecond());
    }

    /** For how many seconds every check has seen this so. Ask it only of what is so now: the rest is forgotten. */
    public long lasted(String what) {
        return secondsSince(sightings.since(what, now));
    }

    /** Says that a subject cannot be judged this time, so that its alert stays as it is. */
    public void unsure(String subject) {
        sightings.unsure().add(subject);
    }

    /**
     * A part that is too dear to be read for every check, and so is not among the rule's own.
     *
     * @throws Fault when it cannot be read
     */
    public <T> T recent(Part<T> part, Duration age) {
        boolean serves = cluster.latest()
                .reading(part)
                .filter(last -> last.failure() == null && last.time().plus(age).isAfter(now))
                .isPresent();
        Snapshot read = serves ? cluster.latest() : cluster.snapshot(Set.of(part));
        read.reading(part).map(Reading::failure).ifPresent(failure -> {
            throw Fault.failed(failure);
        });
        return read.get(part);
    }
}
