package org.batchdeck.connector.store.internal.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Recordings.Series;
import org.batchdeck.connector.recording.Scope;

class RandomRecordingsTest extends RecordingsFixture {
    private static final List<Duration> STEPS = Arrays.asList(
            null,
            null,
            Duration.ofMinutes(7),
            Duration.ofMinutes(90),
            Duration.ofHours(1),
            Duration.ofHours(5),
            Duration.ofDays(1),
            Duration.ofDays(2));

    private int clusters;

    @Property(tries = 4, seed = "4", shrinking = ShrinkingMode.OFF)
    void answersEqualThoseOfThePlainObservationsHoweverTheyWereCommitted(@ForAll long seed) {
        Random random = new Random(seed);
        String cluster = "site" + clusters++;
        List<Observation> all = RandomObservations.of(seed, 70, clusters % 2 == 0 ? 12 : 150);
        for (int done = 0; done < all.size(); ) {
            int from = Math.max(0, done - random.nextInt(3));
            done = Math.min(all.size(), done + (random.nextBoolean() ? 1 : random.nextInt(1, 25)));
            recordings.record(cluster, all.subList(from, done)::forEach);
            compare(cluster, all.subList(0, done), random);
        }
        assertThat(recordings.changes(cluster, "jobs", List.of(), Period.ALL, 1000))
                .isEqualTo(new PlainRecordings(all).changes("jobs"));
        assertThat(recordings.extent(cluster))
                .contains(new Recordings.Extent(
                        all.getFirst().time(), all.getLast().time()));
        assertThat(recordings.subjects(cluster, Scope.HOST))
                .startsWith("n0", "n1", "n2")
                .contains("n11");
        assertThat(recordings.check(cluster)).isEmpty();
    }

    private void compare(String cluster, List<Observation> all, Random random) {
        PlainRecordings plain = new PlainRecordings(all);
        for (int i = 0; i < 2; i++) {
            Series wanted = new Series(
                    random.nextInt(4) == 0 ? Scope.CLUSTER : Scope.HOST,
                    random.nextBoolean() ? List.of() : List.of("n10", "n2", "", "absent"),
                    RandomObservations.GAUGES.subList(random.nextInt(3), 4),
                    moment(all.subList(0, all.size() / 2 + 1), random),
                    i == 0 ? Instant.MAX : moment(all.subList(all.size() / 2, all.size()), random),
                    STEPS.get(random.nextInt(STEPS.size())));
            assertThat(recordings.series(cluster, wanted)).as("%s", wanted).isEqualTo(plain.series(wanted));
            Instant moment = moment(all, random);
            assertThat(recordings.stateAt(cluster, "jobs", moment)).isEqualTo(plain.stateAt("jobs", moment));
            assertThat(recordings.known(cluster, "jobs", moment.minusSeconds(9000), moment.plusSeconds(9000)).stream()
                            .anyMatch(time -> time.holds(moment)))
                    .isEqualTo(plain.stateAt("jobs", moment).isPresent());
        }
    }

    private static Instant moment(List<Observation> all, Random random) {
        Observation near = all.get(random.nextInt(all.size()));
        return switch (random.nextInt(4)) {
            case 0 -> near.time();
            case 1 -> near.time().plus(near.lasts());
            default -> near.time().plusMillis(random.nextInt(-3_600_000, 3_600_000));
        };
    }
}
