package org.batchdeck.connector.store.internal.recording;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Series;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.files.Transaction;
import org.batchdeck.connector.store.internal.files.Version;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The recordings: a folder of Parquet files for each cluster. {@code docs/recordings.md} describes them. */
@Component(service = Recordings.class)
public final class ParquetRecordings implements Recordings {
    private final Home home;
    private final Engine engine;
    private final InstantSource clock;
    private final LatestStates latest = new LatestStates();

    @Activate
    public ParquetRecordings(@Reference Home home, @Reference Engine engine) {
        this(home, engine, InstantSource.system());
    }

    ParquetRecordings(Home home, Engine engine, InstantSource clock) {
        this.home = home;
        this.engine = engine;
        this.clock = clock;
    }

    @Override
    public void record(String cluster, Consumer<Consumer<Observation>> source) {
        RecordingFolder folder = RecordingFolder.of(home, cluster);
        new Transaction<>(folder, clock).commit(folder::version, recording -> {
            try (Sql sql = engine.connect()) {
                Intake intake = new Intake(sql, recording, latest);
                source.accept(intake);
                return intake.file();
            }
        });
    }

    @Override
    public Optional<Extent> extent(String cluster) {
        Span observed = RecordingFolder.of(home, cluster).manifest().observed();
        return observed.length() == 0
                ? Optional.empty()
                : Optional.of(
                        new Extent(Instant.ofEpochMilli(observed.from()), Instant.ofEpochMilli(observed.to() - 1)));
    }

    @Override
    public List<Point> series(String cluster, Series wanted) {
        return read(cluster, (sql, recording) -> new SeriesQuery(sql, recording, wanted.scope()).points(wanted));
    }

    @Override
    public Map<String, Duration> observed(String cluster, Scope scope, String gauge, Instant from, Instant to) {
        return read(
                cluster,
                (sql, recording) -> new SeriesQuery(sql, recording, scope).observed(gauge, Millis.span(from, to)));
    }

    @Override
    public List<String> subjects(String cluster, Scope scope) {
        return read(cluster, (sql, recording) -> new SeriesQuery(sql, recording, scope).subjects());
    }

    @Override
    public Optional<State> stateAt(String cluster, String part, Instant moment) {
        return read(cluster, (sql, recording) -> new StateQuery(sql, recording, part).at(Millis.of(moment)));
    }

    @Override
    public List<Period> known(String cluster, String part, Instant from, Instant to) {
        return read(cluster, (sql, recording) -> new StateQuery(sql, recording, part).known(Millis.span(from, to)));
    }

    @Override
    public List<Change> changes(String cluster, String part, List<String> keys, Period period, int limit) {
        Span span = Millis.span(period.from(), period.to());
        return read(cluster, (sql, recording) -> new StateQuery(sql, recording, part).changes(keys, span, limit));
    }

    @Override
    public List<String> check(String cluster) {
        return RecordingFolder.of(home, cluster).check();
    }

    private <T> T read(String cluster, BiFunction<Sql, Recording, T> reader) {
        RecordingFolder folder = RecordingFolder.of(home, cluster);
        return Version.read(() -> List.of(folder.version(folder.manifest())), versions -> {
            Recording recording = versions.getFirst();
            try (Sql sql = engine.connect()) {

                T answer = reader.apply(sql, recording);
                recording.requirePresent(recording.suspects());
                return answer;
            }
        });
    }
}
