package org.batchdeck.connector.store.internal.usage;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.engine.Staging;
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
    private static final int BEFORE_GAUGES = 5;

    private final Home home;
    private final Engine engine;
    private final Baling.Sizing sizing;
    private final InstantSource clock;

    private record Kind(Instant start, String node, JobSample.Origin origin, List<JobGauge> gauges) {}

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
            Staging staging = new Staging(
                    baling.sql(),
                    "arrived",
                    "key BIGINT, job VARCHAR, start BIGINT, node VARCHAR, time BIGINT, seconds DOUBLE, source VARCHAR, label VARCHAR, "
                            + columns(GAUGES, "%s DOUBLE"));
            for (JobSample sample : samples) {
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
            List<Bale> files = state.manifest().files().stream()
                    .filter(file -> file.mayHold(key, span))
                    .toList();
            if (files.isEmpty()) {
                return List.of();
            }
            try (Sql sql = engine.connect()) {
                sql.keep(
                        "found",
                        "SELECT * FROM %s WHERE key = %s AND job = %s AND time >= %s AND time < %s%s",
                        state.rows(files),
                        key,
                        Dialect.text(job),
                        span.from(),
                        span.to(),
                        nodes ? "" : " AND node = ''");
                state.requirePresent(files);
                return found(sql, job);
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

    /** Fetching a cell costs more than finding it, so what many rows share, and a gauge that they lack, are not fetched. */
    private static List<JobSample> found(Sql sql, String job) {
        List<Kind> kinds = sql.rows(
                row -> {
                    List<JobGauge> gauges = new ArrayList<>();
                    for (JobGauge gauge : GAUGES) {
                        if (row.getLong(BEFORE_GAUGES + gauge.ordinal()) > 0) {
                            gauges.add(gauge);
                        }
                    }
                    return new Kind(
                            Instant.ofEpochMilli(row.getLong(1)),
                            row.getString(2),
                            new JobSample.Origin(row.getString(3), row.getString(4)),
                            gauges);
                },
                "SELECT start, node, source, label, %s FROM found GROUP BY ALL ORDER BY start, node, source, label",
                columns(GAUGES, "count(%s)"));
        List<JobGauge> known = GAUGES.stream()
                .filter(gauge -> kinds.stream().anyMatch(kind -> kind.gauges().contains(gauge)))
                .toList();
        return known.isEmpty()
                ? List.of()
                : sql.rows(
                        row -> {
                            Kind kind = kinds.get(row.getInt(1) - 1);
                            Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
                            for (int at = 0; at < known.size(); at++) {
                                double value = row.getDouble(4 + at);
                                if (!row.wasNull()) {
                                    values.put(known.get(at), value);
                                }
                            }
                            return new JobSample(
                                    job,
                                    kind.start(),
                                    kind.node(),
                                    Instant.ofEpochMilli(row.getLong(2)),
                                    row.getDouble(3),
                                    kind.origin(),
                                    values);
                        },
                        "SELECT CAST(dense_rank() OVER (ORDER BY start, node, source, label) AS INTEGER), time, seconds, %s FROM found",
                        columns(known, "%s"));
    }

    private static String columns(List<JobGauge> gauges, String template) {
        return gauges.stream()
                .map(gauge -> Sql.fill(template, gauge.id().replace('-', '_')))
                .collect(Collectors.joining(", "));
    }
}
