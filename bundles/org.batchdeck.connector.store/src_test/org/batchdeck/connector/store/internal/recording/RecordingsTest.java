package org.batchdeck.connector.store.internal.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings.Change;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Recordings.Series;
import org.batchdeck.connector.recording.Recordings.State;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.ParquetStore;
import org.junit.jupiter.api.Test;

class RecordingsTest extends RecordingsFixture {
    @Test
    void aClusterWithNoRecordingsAnswersNothingAndGetsNoFolder() {
        assertThat(recordings.extent("alpha")).isEmpty();
        assertThat(recordings.subjects("alpha", Scope.HOST)).isEmpty();
        assertThat(summary("load")).isEmpty();
        assertThat(recordings.stateAt("alpha", "jobs", at(0))).isEmpty();
        assertThat(recordings.changes("alpha", "jobs", List.of(), Period.ALL, 5))
                .isEmpty();
        assertThat(home.root()).isEmptyDirectory();
    }

    @Test
    void aMeanWeighsEachSampleUntilTheNextObservationOrTheGap() {
        record(sampled(0, Map.of("load", 10.0)));
        record(sampled(1, Map.of("load", 2.0, "io", Double.NaN)));
        record(sampled(1, Map.of("load", 99.0)));
        record(sampled(3000, Map.of("load", 5.0)));
        assertThat(summary("load", "io", "absent"))
                .containsExactly(new Point("n1", "load", Instant.MIN, Instant.MAX, 2, (10 + 2 * 5 + 5 * 5) / 11.0, 10));
    }

    @Test
    void thereMayBeEverMoreGauges() {
        List<String> ids = IntStream.range(0, 60).mapToObj(i -> "gauge-" + i).toList();
        List<Observation> all = new ArrayList<>();
        for (int[] range : new int[][] {{0, 0}, {0, 23}, {0, 24}, {20, 25}, {10, 60}, {59, 60}}) {
            Map<String, Double> values = new HashMap<>();
            IntStream.range(range[0], range[1]).forEach(i -> values.put(ids.get(i), 100.0 * all.size() + i));
            all.add(sampled(all.size() * 500, values));
            record(all.getLast());
        }
        for (Duration step : List.of(Duration.ofMinutes(1), Duration.ofHours(1), Duration.ofDays(1))) {
            Series wanted = new Series(Scope.HOST, List.of(), ids, at(0), at(9000), step);
            assertThat(recordings.series("alpha", wanted)).isEqualTo(new PlainRecordings(all).series(wanted));
        }
    }

    @Test
    void namesStayText() {
        String odd = "'); DROP TABLE x; -- %s \"日本語\" #";
        record(new Observation(
                at(0),
                Duration.ofMinutes(1),
                List.of(new Sample(Scope.QUEUE, odd, Map.of(odd, 1.0))),
                Map.of(odd, Map.of(odd, odd))));
        assertThat(recordings.series("alpha", new Series(Scope.QUEUE, List.of(odd), List.of(odd), at(0), at(1), null)))
                .containsExactly(new Point(odd, odd, at(0), at(1), 1, 1, 1));
        assertThat(recordings.stateAt("alpha", odd, at(0))).contains(new State(Map.of(odd, odd)));
        assertThat(recordings.changes("alpha", odd, List.of(odd), Period.ALL, 5))
                .hasSize(1);
    }

    @Test
    void aWriterSeesWhatAnotherHasChangedAndForgetsWhatItFailedToCommit() {
        record(jobs(0, Map.of("1", "a", "2", "x")));
        new ParquetRecordings(home, engine).record("alpha", sink -> sink.accept(jobs(1, Map.of("1", "b"))));
        assertThatThrownBy(() -> recordings.record("alpha", sink -> {
                    sink.accept(jobs(2, Map.of("1", "lost")));
                    throw Fault.failed("The scheduler is down.");
                }))
                .hasMessage("The scheduler is down.");
        record(jobs(2, Map.of("1", "a")));
        assertThat(recordings.changes("alpha", "jobs", List.of("1"), Period.ALL, 2))
                .containsExactly(new Change(at(2), "1", "b", "a"), new Change(at(1), "1", "a", "b"));
        assertThat(recordings.changes("alpha", "jobs", List.of("2"), new Period(at(1), at(2)), 9))
                .containsExactly(new Change(at(1), "2", "x", null));
    }

    @Test
    void aStateIsReadFromTheLastFullOneWithoutTheChangesBefore() throws IOException {
        List<Observation> all = List.of(
                jobs(0, many(30_000, "a")),
                jobs(1, Map.of()),
                jobs(2, many(30_000, "b")),
                jobs(3, many(100, "b")),
                jobs(4, many(99, "c")));
        all.forEach(this::record);
        for (Observation one : all) {
            assertThat(recordings
                            .stateAt("alpha", "jobs", one.time())
                            .map(State::things)
                            .equals(Optional.of(one.states().get("jobs"))))
                    .as("the state at %s", one.time())
                    .isTrue();
        }
        Files.delete(path(files(Kind.CHANGES).getFirst()));
        assertThat(recordings.stateAt("alpha", "jobs", at(4))).contains(new State(many(99, "c")));
    }

    @Test
    void smallFilesAreMergedAndTheReplacedOnesGoAfterAnHour() throws IOException {
        for (int minute = 0; minute < 12; minute++) {
            record(sampled(minute * 20, Map.of("load", 1.0)));
            later = later.plusHours(2);
        }
        assertThat(folder().manifest().files())
                .extracting(file -> file.shelf().kind())
                .containsExactlyInAnyOrder(Kind.OBSERVATIONS, Kind.SAMPLES, Kind.HOURS);
        assertThat(folder().names())
                .filteredOn(name -> name.endsWith(".parquet"))
                .hasSize(5);
    }

    @Test
    void filesThatAreTooLargeToSortTogetherAreJoined() {
        List<Observation> all = IntStream.range(0, 9)
                .mapToObj(i -> jobs(i, many(20_000, "v" + i)))
                .toList();
        recordings.record("alpha", all::forEach);
        assertThat(files(Kind.CHANGES))
                .hasSizeLessThanOrEqualTo(4)
                .anyMatch(file -> file.rows() > Kind.CHANGES.sortable(0));
        assertThat(recordings.changes("alpha", "jobs", List.of("7"), Period.ALL, 99))
                .extracting(Change::after)
                .containsExactly("v8", "v7", "v6", "v5", "v4", "v3", "v2", "v1", "v0");
    }

    @Test
    void aDamagedFileIsNamedAndNeverMergedIntoASoundOne() throws IOException {
        record(sampled(0, Map.of("load", 1.0)));
        Path file = path(files(Kind.SAMPLES).getFirst());
        Files.writeString(file, "PAR1");
        String sentence = file + " is damaged; restore it from a backup.";
        assertThatThrownBy(() -> summary("load")).hasMessage(sentence);
        assertThatThrownBy(() -> record(sampled(1, Map.of("load", 1.0)))).hasMessage(sentence);
        assertThat(new ParquetStore(home, engine).check("alpha")).containsExactly(sentence);
    }

    private void record(Observation observation) {
        recordings.record("alpha", sink -> sink.accept(observation));
    }

    private List<Point> summary(String... gauges) {
        return recordings.series(
                "alpha", new Series(Scope.HOST, List.of(), List.of(gauges), Instant.MIN, Instant.MAX, null));
    }

    private RecordingFolder folder() {
        return RecordingFolder.of(home, "alpha");
    }

    private List<Piece> files(Kind kind) {
        return folder().manifest().files().stream()
                .filter(file -> file.shelf().kind() == kind)
                .toList();
    }

    private Path path(Piece file) {
        return folder().path().resolve(file.name());
    }

    private static Map<String, String> many(int count, String text) {
        return IntStream.range(0, count).boxed().collect(Collectors.toMap(String::valueOf, key -> text));
    }

    private static Observation sampled(int minute, Map<String, Double> values) {
        return new Observation(
                at(minute), Duration.ofMinutes(5), List.of(new Sample(Scope.HOST, "n1", values)), Map.of());
    }

    private static Observation jobs(int minute, Map<String, String> things) {
        return new Observation(at(minute), Duration.ofMinutes(5), List.of(), Map.of("jobs", things));
    }

    private static Instant at(int minute) {
        return Instant.parse("2026-03-01T00:00:00Z").plus(Duration.ofMinutes(minute));
    }
}
