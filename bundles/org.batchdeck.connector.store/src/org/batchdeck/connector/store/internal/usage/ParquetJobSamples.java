package org.batchdeck.connector.store.internal.usage;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.engine.Staging;
import org.batchdeck.connector.store.internal.files.ClusterFolder;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.files.Transaction;
import org.batchdeck.connector.store.internal.files.Version;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSamples;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Jobs' samples: a folder of Parquet files for each cluster. {@code docs/job-metrics.md} describes them. */
@Component(service = JobSamples.class)
public final class ParquetJobSamples implements JobSamples {
    private static final List<JobGauge> GAUGES = List.of(JobGauge.values());

    private final Home home;
    private final Engine engine;
    private final Baling.Sizing sizing;
    private final InstantSource clock;

    @Activate
    public ParquetJobSamples(@Reference Home home, @Reference Engine engine) {
        this(home, engine, Baling.Sizing.USUAL, InstantSource.system());
    }

    ParquetJobSamples(Home home, Engine engine, Baling.Sizing sizing, InstantSource clock) {
        this.home = home;
        this.engine = engine;
        this.sizing = sizing;
        this.clock = clock;
    }

    @Override
    public void add(String cluster, List<JobSample> samples) {
        if (samples.isEmpty()) {
            return;
        }
        commit(cluster, baling -> {
            Staging staging = staging(baling.sql());
            samples.forEach(sample -> stage(staging, sample));
            return baling.with("SELECT * FROM " + staging.table());
        });
    }

    @Override
    public void tidy(String cluster) {
        if (!Baling.due(UsageFolder.of(home, cluster).manifest().files(), sizing)
                .isEmpty()) {
            commit(cluster, Baling::tidied);
        }
    }

    @Override
    public List<JobSample> read(String cluster, String job, Period period, boolean nodes) {
        UsageFolder folder = UsageFolder.of(home, cluster);
        Span span = new Span(
                period.from() == null ? Span.ALWAYS.from() : period.from().toEpochMilli(),
                period.to() == null ? Span.ALWAYS.to() : period.to().toEpochMilli());
        int key = Bale.keyOf(job);
        return Version.read(() -> List.of(folder.version(folder.manifest())), versions -> {
            UsageFolder.State state = versions.getFirst();
            List<Bale> files = committed(
                    state.manifest().files().stream()
                            .filter(file -> file.mayHold(key, span))
                            .toList(),
                    ClusterFolder.of(home, cluster)::latest);
            if (files.isEmpty()) {
                return List.of();
            }
            try (Sql sql = engine.connect()) {
                List<JobSample> found = PackedSamples.read(
                        sql,
                        job,
                        Sql.fill(
                                "%s WHERE key = %s AND job = %s AND time >= %s AND time < %s%s",
                                state.rows(files),
                                key,
                                Dialect.text(job),
                                span.from(),
                                span.to(),
                                nodes ? "" : " AND node = ''"));
                state.requirePresent(files);
                return found;
            }
        });
    }

    private void commit(String cluster, Function<Baling, UsageFolder.Bales> change) {
        UsageFolder folder = UsageFolder.of(home, cluster);
        new Transaction<>(folder, clock).commit(folder::version, state -> {
            try (Sql sql = engine.connect()) {
                return change.apply(new Baling(sql, state, sizing));
            }
        });
    }

    private static String columns(List<JobGauge> gauges, String template) {
        return gauges.stream()
                .map(gauge -> Sql.fill(template, PackedSamples.column(gauge)))
                .collect(Collectors.joining(", "));
    }

    static Staging staging(Sql sql) {
        return new Staging(
                sql,
                "arrived",
                "key BIGINT, job VARCHAR, start BIGINT, node VARCHAR, time BIGINT, seconds DOUBLE, source VARCHAR, label VARCHAR, "
                        + columns(GAUGES, "%s DOUBLE"));
    }

    static void stage(Staging staging, JobSample sample) {
        List<@Nullable Object> row = new ArrayList<>(List.of(
                (long) Bale.keyOf(sample.job()),
                sample.job(),
                sample.start().toEpochMilli(),
                sample.node(),
                sample.time().toEpochMilli(),
                sample.seconds(),
                sample.origin().source(),
                sample.origin().label()));
        for (JobGauge gauge : GAUGES) {
            Double value = sample.values().get(gauge);
            row.add(value == null || !Double.isFinite(value) ? null : Double.valueOf(gauge.rounded(value)));
        }
        staging.add(row.toArray());
    }

    /** The history's commit is the one that counts, so the files of an import that it does not list are passed over. */
    static List<Bale> committed(List<Bale> files, Supplier<Edition> history) {
        if (files.stream().allMatch(file -> file.imported() == null)) {
            return files;
        }
        Set<Integer> imports = history.get().manifest().imports().stream()
                .map(entry -> entry.toImport().id())
                .collect(Collectors.toSet());
        return files.stream()
                .filter(file -> file.imported() == null || imports.contains(file.imported()))
                .toList();
    }
}
