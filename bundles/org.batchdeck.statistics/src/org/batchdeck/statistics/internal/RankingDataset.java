package org.batchdeck.statistics.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.chart.Discretion;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code ranking}: credentials by one metric, largest first, each perhaps followed by its children. */
@Component
public final class RankingDataset implements Dataset {

    private static final List<String> CREDENTIALS = List.of("user", "account", "group", "queue", "qos");
    private static final Parameter BY = new Parameter("by", "What is ranked.", "user", CREDENTIALS);
    private static final Parameter CHILD = new Parameter(
            "child",
            "What is ranked under each.",
            "none",
            Stream.concat(CREDENTIALS.stream(), Stream.of("none")).toList());
    private static final Parameter METRIC = new Parameter(
            "metric",
            "What they are ranked by.",
            "core-hours",
            Stream.of(Metric.values()).map(metric -> metric.column().id()).toList());

    private final History history;
    private final Documents documents;

    /** @param whole what its share is of; null if the metric does not add up */
    private record Line(
            String rank,
            @Nullable Object name,
            long depth,
            @Nullable Number value,
            @Nullable Double whole,
            @Nullable Object jobs) {

        @Nullable
        Double partOf(@Nullable Double all) {
            return value == null || all == null || all <= 0 ? null : value.doubleValue() / all;
        }
    }

    @Activate
    public RankingDataset(@Reference History history, @Reference Documents documents) {
        this.documents = documents;
        this.history = history;
    }

    @Override
    public String id() {
        return "ranking";
    }

    @Override
    public String description() {
        return "Credentials by one metric of the history, largest first, with children under their parent.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(BY, CHILD, METRIC, StatsDataset.ONLY);
    }

    @Override
    public Table read(Request request) {
        Metric metric = Words.choose("metric", METRIC.in(request), Metric.class);
        Dimension parent = Words.choose("dimension", BY.in(request), Dimension.class);
        Dimension child = CHILD.in(request).equals(CHILD.fallback())
                ? null
                : Words.choose("dimension", CHILD.in(request), Dimension.class);
        if (child == parent) {
            throw Fault.badInput(
                    "The parent and the child are both " + parent.column().id() + "; choose two different ones.");
        }
        Table parents = ranked(request, metric, List.of(parent));
        Map<Optional<Object>, List<Line>> children =
                child == null ? Map.of() : children(ranked(request, metric, List.of(parent, child)), metric);
        List<Line> lines = new ArrayList<>();
        for (Line line :
                lines(parents, IntStream.range(0, parents.size()).boxed().toList(), 0, metric)) {
            lines.add(line);
            for (Line under : children.getOrDefault(Optional.ofNullable(line.name()), List.of())) {
                lines.add(new Line(
                        line.rank() + "." + under.rank(),
                        under.name(),
                        under.depth(),
                        under.value(),
                        under.whole(),
                        under.jobs()));
            }
        }
        String kinds = parent.column().label()
                + (child == null ? "" : " / " + child.column().label());
        return Table.of(
                        fields(
                                kinds,
                                metric,
                                amounts(lines.stream().map(Line::value)).max().orElse(0)),
                        lines)
                .noting(parents.notices());
    }

    private Table ranked(Request request, Metric metric, List<Dimension> by) {
        Question question = new Question(
                List.of(metric, Metric.JOBS), by, null, request.period(), request.zone(), StatsDataset.among(request));
        return UsageDataset.largestFirst(
                history.answer(request.clusters(), new Discretion(documents, request.clusters()).over(question)),
                metric);
    }

    private static Map<Optional<Object>, List<Line>> children(Table pairs, Metric metric) {
        return IntStream.range(0, pairs.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        row -> Optional.ofNullable(pairs.value(row, 0)),
                        Collectors.collectingAndThen(Collectors.toList(), rows -> lines(pairs, rows, 1, metric))));
    }

    /** The column of the names is that of their depth, and the metric and the jobs follow it. */
    private static List<Line> lines(Table table, List<Integer> rows, int depth, Metric metric) {
        Double whole = metric.addsUp()
                ? amounts(rows.stream().map(row -> table.value(row, depth + 1))).sum()
                : null;
        List<Line> lines = new ArrayList<>();
        for (int row : rows) {
            lines.add(new Line(
                    Integer.toString(lines.size() + 1),
                    table.value(row, depth),
                    depth,
                    (Number) table.value(row, depth + 1),
                    whole,
                    table.value(row, depth + 2)));
        }
        return lines;
    }

    private static DoubleStream amounts(Stream<?> values) {
        return values.mapToDouble(value -> value instanceof Number number ? number.doubleValue() : 0);
    }

    private static List<Field<Line>> fields(String kinds, Metric metric, double largest) {
        return List.of(
                Field.of("rank", "Rank", Unit.TEXT, Line::rank),
                Field.of("name", kinds, Unit.TEXT, Line::name),
                Field.of("value", metric.column().label(), metric.column().unit(), Line::value)
                        .notAdditive(),
                Field.of("share", "Share", Unit.RATIO, line -> line.partOf(line.whole())),
                Field.of("fraction", "Of the largest", Unit.RATIO, line -> line.partOf(largest)),
                Field.of("jobs", "Jobs", Unit.COUNT, Line::jobs).notAdditive(),
                Field.of("depth", "Depth", Unit.COUNT, Line::depth).notAdditive());
    }
}
