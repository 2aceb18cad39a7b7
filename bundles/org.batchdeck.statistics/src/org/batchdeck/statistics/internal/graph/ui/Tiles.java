package org.batchdeck.statistics.internal.graph.ui;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.StatsDataset;
import org.batchdeck.statistics.internal.graph.SamplesDataset;
import org.batchdeck.statistics.internal.sampling.Gauge;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Wall;

/**
 * Makes charts from datasets, in the background.
 *
 * @param notices gains those of each table that is read
 */
record Tiles(Datasets datasets, Request request, Set<Notice> notices) {
    /** The leaves' charts, from one reading of each scope. */
    List<Wall.Tile> of(List<Branch.Leaf> leaves) {
        Map<Scope, Table> tables = new EnumMap<>(Scope.class);
        List<Wall.Tile> tiles = new ArrayList<>();
        for (Branch.Leaf leaf : leaves) {
            Table table = tables.computeIfAbsent(leaf.scope(), scope -> {
                List<Branch.Leaf> alike =
                        leaves.stream().filter(other -> other.scope() == scope).toList();
                return samples(
                        scope,
                        alike.stream().map(Branch.Leaf::subject),
                        alike.stream()
                                .flatMap(other -> other.graph().panels().stream())
                                .flatMap(panel -> panel.lines().stream())
                                .map(Panel.Line::gauge));
            });
            String owner = Words.oneLine(
                    leaf.subject().isEmpty() ? request.onlyCluster().name() : leaf.subject());
            for (Panel panel : leaf.graph().panels()) {
                Optional<Plot> plot = panel.plot(table, leaf.subject());
                tiles.add(new Wall.Tile(
                        owner + ": " + panel.title(),
                        plot.map(panel::lacking).orElse(panel.absent()),
                        plot.orElse(null)));
            }
            if (leaf.graph().equals(Graph.EFFICIENCY)) {
                tiles.add(accountedEfficiency(owner));
            }
        }
        return tiles;
    }

    Table samples(Scope scope, Stream<String> subjects, Stream<Gauge> gauges) {
        return read(
                SamplesDataset.ID,
                Map.of(
                        SamplesDataset.SCOPE.id(), Words.id(scope.name()),
                        SamplesDataset.SUBJECT.id(), subjects.distinct().collect(Collectors.joining(",")),
                        SamplesDataset.GAUGE.id(),
                                gauges.distinct().map(Gauge::id).collect(Collectors.joining(","))));
    }

    Table read(String dataset, Map<String, String> settings) {
        Table table = datasets.read(dataset, request.with(settings));
        notices.addAll(table.notices());
        return table;
    }

    /** Accounting knows the CPU time even where the list of running jobs does not. */
    private Wall.Tile accountedEfficiency(String owner) {
        Instant from = Objects.requireNonNull(request.period().from());
        Instant to = Objects.requireNonNull(request.period().to());
        Step step = Step.fitting(Duration.between(from, to));
        String heading = owner + ": CPU efficiency in the accounting, per " + Words.id(step.name());
        Table table;
        try {
            table = datasets.read(
                    StatsDataset.ID, request.with(Map.of("metric", "cpu-efficiency", "every", Words.id(step.name()))));
        } catch (Fault fault) {
            return new Wall.Tile(heading, fault.sentence(), null);
        }
        IntFunction<ZonedDateTime> start = row ->
                ((Instant) Objects.requireNonNull(table.value(row, Question.PERIOD.id()))).atZone(request.zone());
        Plot plot = Plot.of(Table.of(
                        List.<Field<Integer>>of(
                                Field.of(
                                        "from",
                                        "From",
                                        Unit.TIME,
                                        row -> Collections.max(
                                                List.of(from, start.apply(row).toInstant()))),
                                Field.of(
                                        "to",
                                        "To",
                                        Unit.TIME,
                                        row -> Collections.min(List.of(
                                                to, step.after(start.apply(row)).toInstant()))),
                                Field.of("metric", "Metric", Unit.TEXT, row -> "cpu-efficiency"),
                                Field.of(
                                        "value",
                                        "CPU efficiency",
                                        Unit.RATIO,
                                        row -> table.value(row, "cpu-efficiency"))),
                        IntStream.range(0, table.size())
                                .filter(row -> table.value(row, "cpu-efficiency") != null)
                                .boxed()
                                .toList()))
                .as(Plot.Shape.LINES);
        return plot.isEmpty()
                ? new Wall.Tile(heading, "No job of this period has its CPU time recorded.", null)
                : new Wall.Tile(heading, "", plot);
    }
}
