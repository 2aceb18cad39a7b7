package org.batchdeck.connector.store.internal.usage;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.files.Version;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;

/** Adds what their samples know to attempts' records, for sums over many jobs. */
public record SampledUse(Edition edition) {
    /** Accounting's totals of CPU time and peaks of memory miss nothing between two samples, so they stand. */
    private static final String WANTING = "gpus > 0 OR cpu_seconds IS NULL OR peak_memory_bytes IS NULL";

    private static final List<JobGauge> GAUGES = List.of(JobGauge.CPU, JobGauge.MEMORY, JobGauge.GPU_USE);

    /**
     * Reads the attempts with {@code cpu_seconds}, {@code peak_memory_bytes} and {@code gpu_use} from the job's own samples, where those cover half of its run.
     *
     * @param attempts SQL for them, with {@code since}, {@code until} and {@code run}
     */
    public <T> T read(Sql sql, String attempts, Function<String, T> reader) {
        UsageFolder folder = UsageFolder.in(edition.folder());
        return Version.read(() -> List.of(folder.version(folder.manifest())), versions -> {
            UsageFolder.State state = versions.getFirst();
            List<Bale> files = needed(
                    sql, attempts, ParquetJobSamples.committed(state.manifest().files(), () -> edition));
            T result = reader.apply(files.isEmpty() ? attempts : joined(attempts, state.rows(files)));
            state.requirePresent(files);
            return result;
        });
    }

    /** An attempt is judged by all of its samples, whatever the period, so that periods add up. */
    private static List<Bale> needed(Sql sql, String attempts, List<Bale> files) {
        if (files.isEmpty()) {
            return files;
        }
        sql.keep("wanting", "SELECT DISTINCT job_id, since, until, run FROM (%s) WHERE %s", attempts, WANTING);
        return sql
                .rows(
                        row -> new Span(row.getLong(1), row.getLong(2)),
                        "SELECT min(since) * 1000, max(until) * 1000 + 1 FROM wanting HAVING count(since) > 0")
                .stream()
                .flatMap(span -> files.stream().filter(file -> file.span().meets(span)))
                .toList();
    }

    /** Samples name their attempt by the queue's start, which accounting need not share; so they go to the attempt that holds their middle. */
    private static String joined(String attempts, String samples) {
        String series = Sql.fill(
                "SELECT job, (min(time) + max(time)) / 2000 AS middle, %s FROM %s WHERE node = '' AND label NOT IN (%s, %s) AND job IN (SELECT job_id FROM wanting) GROUP BY job, start, source, label",
                each(gauge -> Sql.fill(
                        "%2$s AS %1$s, sum(seconds) FILTER (%1$s IS NOT NULL) AS %1$s_for",
                        PackedSamples.column(gauge),
                        Sql.fill(
                                gauge == JobGauge.MEMORY
                                        ? "max(%s)"
                                        : "sum(%1$s * seconds) / sum(seconds) FILTER (%1$s IS NOT NULL)",
                                PackedSamples.column(gauge)))),
                samples,
                Dialect.text(JobSample.Origin.NODES),
                Dialect.text(JobSample.Origin.VIRTUAL));
        String fullest = Sql.fill(
                "SELECT job_id, since, until, run, %s FROM wanting JOIN (%s) ON job = job_id AND middle BETWEEN since AND until GROUP BY ALL",
                each(gauge -> Sql.fill(
                        "arg_max(%1$s, %1$s_for) FILTER (2 * %1$s_for >= run) AS %1$s", PackedSamples.column(gauge))),
                series);
        return Sql.fill("""
            SELECT a.* REPLACE (coalesce(a.cpu_seconds, s.cpu_cores * a.run) AS cpu_seconds,
                coalesce(a.peak_memory_bytes, s.memory_bytes) AS peak_memory_bytes, coalesce(s.gpu_use, a.gpu_use) AS gpu_use)
            FROM (%s) a LEFT JOIN (%s) s USING (job_id, since, until, run)""", attempts, fullest);
    }

    private static String each(Function<JobGauge, String> column) {
        return GAUGES.stream().map(column).collect(Collectors.joining(", "));
    }
}
