package org.batchdeck.connector.store.internal.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Recordings.Series;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.SecondProcess;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.junit.jupiter.api.Test;

class KilledWriterTest extends RecordingsFixture {
    private static final int KILLS = Integer.getInteger("kills", 3);
    private static final List<Observation> ALL = RandomObservations.of(9, 20 * KILLS, 20);
    private static final Series HOURLY =
            new Series(Scope.HOST, List.of(), RandomObservations.GAUGES, Instant.MIN, Instant.MAX, Duration.ofHours(1));

    /** The writer. Its clock races, so that it deletes replaced files under the reader's feet. */
    public static void main(String[] arguments) {
        Home home = new Home(Path.of(arguments[0]));
        AtomicLong hours = new AtomicLong();
        try (Engine own = new Engine(home)) {
            Recordings writer =
                    new ParquetRecordings(home, own, () -> Instant.now().plus(Duration.ofHours(hours.addAndGet(2))));
            for (Observation observation : ALL) {
                writer.record("alpha", sink -> sink.accept(observation));
            }
        }
    }

    @Test
    void aReaderSeesOnlyWholeCommitsAndARerunGivesTheAnswersOfAnUndisturbedRun() throws Exception {
        Random random = new Random(9);
        for (int kill = 0; kill < KILLS; kill++) {
            int before = committed();
            Process writer = SecondProcess.start(getClass(), home.root(), "-Dkills=" + KILLS);
            try {
                while (writer.isAlive() && committed() <= before + 1) {
                    requireAWholeCommit();
                }
                Thread.sleep(random.nextInt(100));
            } finally {
                writer.destroyForcibly().waitFor();
            }
            assertThat(committed()).isGreaterThanOrEqualTo(Math.min(before + 2, ALL.size()));
            requireAWholeCommit();
            assertThat(recordings.check("alpha")).isEmpty();
        }
        recordings.record("alpha", ALL::forEach);
        PlainRecordings plain = new PlainRecordings(ALL);
        assertThat(recordings.series("alpha", HOURLY)).isEqualTo(plain.series(HOURLY));
        assertThat(recordings.changes("alpha", "jobs", List.of(), Period.ALL, Integer.MAX_VALUE))
                .isEqualTo(plain.changes("jobs"));
    }

    private void requireAWholeCommit() {
        int least = committed();
        List<Point> seen = recordings.series("alpha", HOURLY);
        assertThat(IntStream.rangeClosed(least, committed())
                        .mapToObj(count -> new PlainRecordings(ALL.subList(0, count)).series(HOURLY)))
                .contains(seen);
        if (least > 0) {
            Instant moment = ALL.get(least - 1).time();
            assertThat(recordings.stateAt("alpha", "jobs", moment))
                    .isEqualTo(new PlainRecordings(ALL).stateAt("jobs", moment));
        }
    }

    private int committed() {
        Instant last = recordings.extent("alpha").map(Recordings.Extent::last).orElse(Instant.MIN);
        return (int) ALL.stream()
                .filter(observation -> !observation.time().isAfter(last))
                .count();
    }
}
