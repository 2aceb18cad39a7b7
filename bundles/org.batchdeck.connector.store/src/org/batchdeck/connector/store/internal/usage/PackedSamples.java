package org.batchdeck.connector.store.internal.usage;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;

/** Fetches samples as one text of whole numbers for each node and origin, since fetching a cell costs far more than parsing it. */
final class PackedSamples {
    private static final List<JobGauge> GAUGES = List.of(JobGauge.values());
    private static final long UNKNOWN = Long.MIN_VALUE;

    private final String text;
    private int at;

    private PackedSamples(String text) {
        this.text = text;
    }

    /** @param rows what follows FROM in a query of one job's rows */
    static List<JobSample> read(Sql sql, String job, String rows) {
        // concat takes a null as an empty text.
        String gauges = GAUGES.stream()
                .map(gauge -> Sql.fill("TRY_CAST(%s * %s AS BIGINT), ' '", column(gauge), scale(gauge)))
                .collect(Collectors.joining(", "));
        List<JobSample> samples = new ArrayList<>();
        sql.scan(
                row -> {
                    new PackedSamples(row.getString(5))
                            .unpack(
                                    job,
                                    Instant.ofEpochMilli(row.getLong(1)),
                                    row.getString(2),
                                    new JobSample.Origin(row.getString(3), row.getString(4)),
                                    samples);
                    return true;
                },
                "SELECT start, node, source, label, string_agg(concat(time, ' ', CAST(seconds * 1000 AS BIGINT), ' ', %s), '') FROM %s GROUP BY ALL ORDER BY start, node, source, label",
                gauges,
                rows);
        return samples;
    }

    static String column(JobGauge gauge) {
        return gauge.id().replace('-', '_');
    }

    /** It makes a whole number of what {@link JobGauge#rounded} leaves. */
    private static int scale(JobGauge gauge) {
        return gauge.unit() == Unit.BYTES ? 1 : 1000;
    }

    private void unpack(String job, Instant start, String node, JobSample.Origin origin, List<JobSample> into) {
        while (at < text.length()) {
            Instant time = Instant.ofEpochMilli(next());
            double seconds = next() / 1000.0;
            Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
            for (JobGauge gauge : GAUGES) {
                long value = next();
                if (value != UNKNOWN) {
                    values.put(gauge, (double) value / scale(gauge));
                }
            }
            into.add(new JobSample(job, start, node, time, seconds, origin, values));
        }
    }

    private long next() {
        boolean negative = text.charAt(at) == '-';
        int first = negative ? ++at : at;
        long number = 0;
        for (char digit = text.charAt(at++); digit != ' '; digit = text.charAt(at++)) {
            number = number * 10 + digit - '0';
        }
        return at == first + 1 ? UNKNOWN : negative ? -number : number;
    }
}
