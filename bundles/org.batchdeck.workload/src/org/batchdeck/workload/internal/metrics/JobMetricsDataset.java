package org.batchdeck.workload.internal.metrics;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobMetrics;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSeries;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code job-metrics}. */
@Component(service = Dataset.class)
public final class JobMetricsDataset implements Dataset {
    public static final String ID = "job-metrics";
    private static final Parameter JOB = new Parameter("id", "The job's id.", "", List.of());
    private static final Parameter NODES = new Parameter(
            "nodes",
            "Whether the rows are those of its single nodes.",
            ValueForm.NO,
            List.of(ValueForm.YES, ValueForm.NO));
    private static final Parameter ENDED =
            new Parameter("ended", "Picks, of jobs with one id, that with an attempt which ended then.", "", List.of());

    private final JobMetrics metrics;

    private record Row(Instant time, String node, int attempt, Map<JobGauge, Double> values) {}

    @Activate
    public JobMetricsDataset(@Reference JobMetrics metrics) {
        this.metrics = metrics;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "What one job used over time: a row for each sample.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(JOB, NODES, ENDED);
    }

    @Override
    public Table read(Request request) {
        String id = JOB.in(request).strip();
        if (id.isEmpty()) {
            throw Fault.badInput("Name the job, as in --set id=812.");
        }
        Instant ended = ENDED.in(request).isBlank()
                ? null
                : Moments.parse(ENDED.in(request), ZonedDateTime.now(request.zone()));
        boolean nodes = NODES.in(request).equals(ValueForm.YES);
        return table(
                metrics.read(
                        request.onlyCluster(),
                        new JobMetrics.Query(id, ended, request.period(), nodes, JobMetrics.Query.ALL)),
                nodes);
    }

    /** As {@code metrics.csv} has it. Samples of one second share a row. */
    public static Table table(JobSeries series, boolean nodes) {
        List<Notice> notices = new ArrayList<>(series.notices());
        boolean told =
                nodes && series.lines().stream().anyMatch(line -> !line.node().equals(JobSample.WHOLE));
        if (nodes && !told && !series.lines().isEmpty()) {
            notices.add(
                    new Notice(
                            Notice.Kind.PARTIAL,
                            "These are the whole job's figures: it has one node, or its source does not tell its nodes apart."));
        }
        Map<List<Object>, Row> rows = new HashMap<>();
        Map<JobGauge, String> titles = new EnumMap<>(JobGauge.class);
        for (JobSeries.Line line : series.lines().stream()
                .filter(one -> one.node().equals(JobSample.WHOLE) != told)
                .toList()) {
            titles.put(line.gauge(), line.title());
            if (!line.origin().label().isEmpty()) {
                notices.add(new Notice(
                        Notice.Kind.PARTIAL,
                        "The figure in " + line.gauge().id() + " is "
                                + line.origin().label() + "."));
            }
            for (JobSeries.Point point : line.points()) {
                Instant time = point.time().truncatedTo(ChronoUnit.SECONDS);
                rows.computeIfAbsent(
                                List.of(time, line.node()),
                                key -> new Row(time, line.node(), point.attempt() + 1, new EnumMap<>(JobGauge.class)))
                        .values()
                        .put(line.gauge(), point.value());
            }
        }
        List<Field<Row>> fields = new ArrayList<>(List.of(Field.of("time", "Time", Unit.TIME, Row::time)));
        for (JobGauge gauge : JobGauge.values()) {
            // The first three columns are the same for every job.
            if (gauge == JobGauge.CPU || gauge == JobGauge.MEMORY || titles.containsKey(gauge)) {
                fields.add(Field.<Row>of(
                                gauge.id(),
                                titles.getOrDefault(gauge, gauge.label()),
                                gauge.unit(),
                                row -> shown(gauge, row.values().get(gauge)))
                        .notAdditive());
            }
        }
        fields.add(Field.<Row>of("attempt", "Attempt", Unit.COUNT, Row::attempt).notAdditive());
        if (nodes) {
            fields.add(Field.of("node", "Node", Unit.TEXT, row -> row.node().isEmpty() ? null : row.node()));
        }
        return Table.of(
                        fields,
                        rows.values().stream()
                                .sorted(Comparator.comparing(Row::time).thenComparing(Row::node, NaturalOrder::compare))
                                .toList())
                .noting(notices);
    }

    private static @Nullable Object shown(JobGauge gauge, @Nullable Double value) {
        if (value != null && gauge.unit() == Unit.BYTES) {
            return Math.round(value);
        }
        return value;
    }
}
