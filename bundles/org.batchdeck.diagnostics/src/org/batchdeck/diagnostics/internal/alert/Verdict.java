package org.batchdeck.diagnostics.internal.alert;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.rule.Sightings;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking one rule.
 *
 * @param read when the oldest of its parts was read
 * @param partial whether those may lack things that exist
 * @param trouble why it has failed
 */
record Verdict(
        Rule rule,
        Kind kind,
        List<Finding> findings,
        Sightings sightings,
        Instant read,
        boolean partial,
        @Nullable String trouble) {
    /** How far the check got. */
    enum Kind implements Status {
        CHECKED,
        OFF,
        NOT_APPLICABLE,
        FAILED;

        @Override
        public Tone tone() {
            return this == CHECKED ? Tone.GOOD : this == FAILED ? Tone.WARNING : Tone.NEUTRAL;
        }
    }

    /** Nothing that a rule throws gets further than its own verdict. */
    static Verdict of(
            Rule rule, Tuning tuning, Cluster cluster, Snapshot snapshot, Map<String, Instant> earlier, Instant now) {
        Sightings sightings = new Sightings(earlier);
        if (tuning.off() || !(rule.parts().isEmpty() || cluster.can(Capability.WATCH))) {
            return new Verdict(
                    rule, tuning.off() ? Kind.OFF : Kind.NOT_APPLICABLE, List.of(), sightings, now, false, null);
        }
        try {
            List<Reading<?>> readings = rule.parts().stream()
                    .<Reading<?>>map(part -> snapshot.reading(part)
                            .orElseThrow(() -> Fault.failed("The " + part.name() + " were not read.")))
                    .toList();
            Optional<String> failure = readings.stream()
                    .flatMap(reading -> Stream.ofNullable(reading.failure()))
                    .findFirst();
            if (failure.isPresent() && !rule.judgesFailures()) {
                throw Fault.failed(failure.get());
            }
            Instant read = failure.isPresent()
                    ? now
                    : readings.stream()
                            .map(Reading::time)
                            .min(Comparator.naturalOrder())
                            .orElse(now);
            Optional<List<Finding>> found =
                    rule.check(new Look(cluster, snapshot, now, tuning.thresholds(), sightings));
            return new Verdict(
                    rule,
                    found.isPresent() ? Kind.CHECKED : Kind.NOT_APPLICABLE,
                    found.orElse(List.of()).stream()
                            .map(one -> offered(one, cluster))
                            .toList(),
                    sightings,
                    read,
                    !rule.judgesFailures() && readings.stream().anyMatch(reading -> reading.partial() != null),
                    null);
        } catch (RuntimeException | LinkageError e) {
            return new Verdict(
                    rule,
                    Kind.FAILED,
                    List.of(),
                    sightings,
                    now,
                    false,
                    Fault.of(e).sentence());
        }
    }

    Verdict finding(List<Finding> others) {
        return new Verdict(rule, kind, others, sightings, read, partial, trouble);
    }

    /** Without a remedy that this scheduler has no way to carry out. */
    private static Finding offered(Finding one, Cluster cluster) {
        return one.remedy() instanceof Action remedy
                        && remedy.needs().stream()
                                .anyMatch(kind -> cluster.driver()
                                        .flatMap(driver -> driver.whyNot(kind))
                                        .isPresent())
                ? new Finding(
                        one.severity(),
                        one.subject(),
                        one.summary(),
                        one.evidence(),
                        one.advice(),
                        one.rows(),
                        null,
                        one.items())
                : one;
    }
}
