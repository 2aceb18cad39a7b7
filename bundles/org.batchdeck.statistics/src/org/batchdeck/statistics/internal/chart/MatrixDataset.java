package org.batchdeck.statistics.internal.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Bucket;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code matrix}: a row for every pair of a range of sizes and a range of run times. */
@Component(service = Dataset.class)
public final class MatrixDataset implements Dataset {
    public static final String ID = "matrix";
    public static final Parameter FIGURE =
            new Parameter("figure", "Figures, separated by commas; by default all.", "", List.of());
    private static final String ESTIMATES = "start-estimates";
    private static final List<Bucket> SIZES = Dimension.SIZE.buckets();
    private static final List<Bucket> DURATIONS = Dimension.DURATION.buckets();

    private final History history;
    private final Supplier<Optional<Dataset>> estimates;

    private record Cell(Bucket size, Bucket duration) {}

    /** {@link Datasets} holds this dataset, and so cannot be its reference. */
    @Activate
    public MatrixDataset(@Reference History history, BundleContext context) {
        this.history = history;
        estimates = () -> Optional.ofNullable(context.getServiceReference(Datasets.class))
                .map(context::getService)
                .flatMap(all -> all.find(ESTIMATES));
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Figures by job size and run time.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(FIGURE);
    }

    @Override
    public Table read(Request request) {
        List<MatrixFigure> chosen = Words.items(FIGURE.in(request)).stream()
                .map(id -> Words.choose("figure", id, MatrixFigure.class))
                .distinct()
                .toList();
        List<MatrixFigure> figures = chosen.isEmpty() ? List.of(MatrixFigure.values()) : chosen;
        List<Metric> metrics = figures.stream()
                .flatMap(figure -> Stream.ofNullable(figure.metric()))
                .toList();
        Table answer = metrics.isEmpty()
                ? Table.ofValues(List.of(), List.of())
                : history.answer(
                        request.clusters(),
                        new Question(
                                metrics,
                                List.of(Dimension.SIZE, Dimension.DURATION),
                                null,
                                request.period(),
                                request.zone()));
        List<Notice> notices = new ArrayList<>(answer.notices());
        List<Field<Cell>> fields = new ArrayList<>();
        fields.add(new Field<>(Dimension.SIZE.column(), cell -> cell.size().label()));
        fields.add(
                new Field<>(Dimension.DURATION.column(), cell -> cell.duration().label()));
        for (MatrixFigure figure : figures) {
            Metric metric = figure.metric();
            Field.Getter<Cell> value =
                    metric == null ? waits(request, notices)::get : recorded(answer, figure, metric, notices);
            fields.add(new Field<>(figure.column(), value));
        }
        fields.add(Field.of(
                "filter",
                "Filter of its jobs",
                Unit.TEXT,
                cell -> ChartRow.jobsOf(
                                request.period(),
                                Dimension.SIZE.filter(cell.size().label()) + " "
                                        + Dimension.DURATION.filter(
                                                cell.duration().label()),
                                request.zone())
                        .filter()));
        return Table.of(
                        fields,
                        SIZES.stream()
                                .flatMap(size -> DURATIONS.stream().map(duration -> new Cell(size, duration)))
                                .toList())
                .noting(notices);
    }

    /** An empty cell of an amount is 0, unless no cell is known. */
    private static Field.Getter<Cell> recorded(Table answer, MatrixFigure figure, Metric metric, List<Notice> notices) {
        Map<Cell, @Nullable Number> found = new HashMap<>();
        double sum = Double.NaN;
        for (int row = 0; row < answer.size(); row++) {
            Number value = (Number) answer.value(row, metric.column().id());
            if (answer.value(row, 0) instanceof String size && answer.value(row, 1) instanceof String duration) {
                found.put(new Cell(Dimension.SIZE.bucket(size), Dimension.DURATION.bucket(duration)), value);
            } else if (value != null && value.doubleValue() > 0) {
                notices.add(new Notice(
                        Notice.Kind.PARTIAL, "Some jobs are in no cell, since their size or run time is unknown."));
            }
            sum = ChartRow.sum(sum, value == null ? Double.NaN : value.doubleValue());
        }
        double total = sum;
        Number zero = metric.column().unit() == Unit.COUNT ? (Number) 0L : (Number) 0.0;
        Number empty = metric.addsUp() && found.values().stream().anyMatch(Objects::nonNull) ? zero : null;
        return cell -> {
            Number value = found.getOrDefault(cell, empty);
            if (value == null || !figure.isShare()) {
                return value;
            }
            return total > 0 ? value.doubleValue() / total : null;
        };
    }

    /** For a job submitted now that is as large and as long as a cell allows; in an open range, as its start. */
    private Map<Cell, Object> waits(Request request, List<Notice> notices) {
        Map<Cell, Object> waits = new HashMap<>();
        Set<String> reasons = new LinkedHashSet<>();
        String cores = SIZES.stream()
                .map(size -> Long.toString(Objects.requireNonNullElse(size.most(), size.least())))
                .collect(Collectors.joining(","));
        try {
            Dataset dataset = estimates.get().orElseThrow(() -> Fault.failed("The Workload area is not installed."));
            for (Bucket duration : DURATIONS) {
                long seconds = duration.most() == null ? duration.least() : duration.most() + 1;
                Table table = dataset.read(Request.of(request.onlyCluster(), request.zone())
                        .with(Map.of("cores", cores, "duration", seconds + "s")));
                notices.addAll(table.notices());
                for (int row = 0; row < table.size(); row++) {
                    if (table.value(row, "wait") instanceof Number wait) {
                        waits.put(new Cell(SIZES.get(row), duration), wait);
                    } else {
                        reasons.add(String.valueOf(table.value(row, "remark")));
                    }
                }
            }
        } catch (Fault fault) {
            notices.add(new Notice(Notice.Kind.PARTIAL, "No start can be estimated. " + fault.sentence()));
        }
        if (!reasons.isEmpty()) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL,
                    reasons.stream().limit(2).collect(Collectors.joining(" ", "Some cells have no estimate. ", ""))));
        }
        return waits;
    }
}
