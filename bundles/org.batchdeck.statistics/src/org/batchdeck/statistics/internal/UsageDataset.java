package org.batchdeck.statistics.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Sorting;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.chart.Discretion;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code usage}: who used how much, largest first. */
@Component
public final class UsageDataset implements Dataset {
    public static final String ID = "usage";
    public static final Parameter BY =
            new Parameter("by", "What the rows are.", "account", List.of("account", "user", "queue", "group", "qos"));

    private static final List<Metric> METRICS = List.of(
            Metric.JOBS,
            Metric.USERS,
            Metric.CORE_HOURS,
            Metric.CORE_SECONDS,
            Metric.NODE_HOURS,
            Metric.GPU_HOURS,
            Metric.MEMORY_GIB_HOURS,
            Metric.WAIT_MEAN,
            Metric.CPU_EFFICIENCY,
            Metric.WALLCLOCK_ACCURACY);

    private final History history;
    private final Documents documents;

    @Activate
    public UsageDataset(@Reference History history, @Reference Documents documents) {
        this.documents = documents;
        this.history = history;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Jobs, hours and share of the core-hours over a period, largest first.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(BY);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "jobs users core-hours share gpu-hours wait-mean cpu-efficiency"),
                Preset.of("Amounts", "core-seconds core-hours node-hours gpu-hours memory-gib-hours"));
    }

    @Override
    public Table read(Request request) {
        Question question =
                new Question(METRICS, List.of(dimensionIn(request)), null, request.period(), request.zone());
        Table usage = largestFirst(
                history.answer(request.clusters(), new Discretion(documents, request.clusters()).over(question)),
                Metric.CORE_HOURS);
        int hours = usage.indexOf(Metric.CORE_HOURS.column().id());
        List<Integer> rows = IntStream.range(0, usage.size()).boxed().toList();
        double total = rows.stream()
                .mapToDouble(row -> usage.value(row, hours) instanceof Double used ? used : 0)
                .sum();

        List<Field<Integer>> fields = new ArrayList<>();
        for (Column column : usage.columns()) {
            int index = fields.size();
            fields.add(new Field<>(column, row -> usage.value(row, index)));
        }
        fields.add(
                hours + 1,
                Field.of(
                        "share",
                        "Share",
                        Unit.RATIO,
                        row -> total > 0 && usage.value(row, hours) instanceof Double used ? used / total : null));
        return Table.of(fields, rows).noting(usage.notices());
    }

    static Dimension dimensionIn(Request request) {
        return Words.choose("dimension", BY.in(request), Dimension.class);
    }

    static Table largestFirst(Table table, Metric metric) {
        return new Sorting(metric.column().id(), true).apply(table);
    }
}
