package org.batchdeck.connector.store.internal.recording;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;

/** Uneven intervals, gaps, gauges that come late and parts that go unread. Values are quarters, so sums are exact. */
final class RandomObservations {
    static final Instant START = Instant.parse("2026-03-01T22:00:00Z");
    static final List<String> GAUGES = List.of("load", "free-memory", "io", "late");

    private RandomObservations() {}

    static List<Observation> of(long seed, int count, int hosts) {
        Random random = new Random(seed);
        List<Observation> all = new ArrayList<>();
        Map<String, String> jobs = new HashMap<>();
        Instant time = START;
        for (int i = 0; i < count; i++) {
            List<String> gauges = GAUGES.subList(0, i < count / 2 ? 3 : 4);
            List<Sample> samples = new ArrayList<>();
            for (int host = 0; host < hosts; host++) {
                if (random.nextInt(8) > 0) {
                    samples.add(sample(random, Scope.HOST, "n" + host, gauges));
                }
            }
            if (random.nextBoolean()) {
                samples.add(sample(random, Scope.CLUSTER, "", gauges));
            }
            for (int change = random.nextInt(4); change > 0; change--) {
                jobs.compute(
                        "job" + random.nextInt(8),
                        (key, old) -> random.nextInt(3) == 0 ? null : "v" + random.nextInt(3));
            }
            all.add(new Observation(
                    time,
                    Duration.ofMinutes(1 + random.nextInt(90)),
                    samples,
                    random.nextInt(6) == 0 ? Map.of() : Map.of("jobs", Map.copyOf(jobs))));
            time = switch (random.nextInt(12)) {
                case 0 -> time.plus(Duration.ofHours(random.nextInt(1, 40)));
                case 1 -> time.truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(1));
                case 2 -> time.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1));
                default -> time.plusMillis(random.nextInt(1, 1_800_000));
            };
        }
        return all;
    }

    private static Sample sample(Random random, Scope scope, String subject, List<String> gauges) {
        Map<String, Double> values = new HashMap<>();
        gauges.stream()
                .filter(gauge -> random.nextInt(5) > 0)
                .forEach(gauge -> values.put(gauge, random.nextInt(-40, 400) / 4.0));
        return new Sample(scope, subject, values);
    }
}
