package org.batchdeck.statistics.internal.ui.builder;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.Bucket;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.chart.MatrixDataset;
import org.batchdeck.statistics.internal.chart.MatrixFigure;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.HeatMap;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;

/** A figure by job size and run time, as a heat map. */
public final class MatrixView {
    private final Desk desk;
    private final Datasets datasets;
    private final History history;
    private final JobsLink jobs;
    private final Choice figure;
    private final PeriodChoice period;
    private final Chart chart;
    private final Chip hint;
    private final Feed<Shown> feed;

    private record Shown(MatrixFigure figure, String scope, HeatMap map) {}

    @Inject
    public MatrixView(Composite parent, Desk desk, Datasets datasets, History history) {
        this.history = history;
        this.desk = desk;
        this.datasets = datasets;
        jobs = new JobsLink(desk);
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 2, 5, 4)));
        figure = new Choice(
                bar,
                desk,
                "matrix.figure",
                "",
                Stream.of(MatrixFigure.values())
                        .map(one -> one.column().label())
                        .toList(),
                this::reload);
        period = new PeriodChoice(bar, desk, "matrix.period", this::reload);
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        chart = new Chart(pane.content(), desk, new Zoom());
        hint = jobs.hintLine(frame);
        feed = pane.feed(Set.of(), reader(), shown -> shown.map().source().notices(), this::show);
    }

    @Focus
    public void focus() {
        chart.focus();
    }

    private void reload() {
        feed.setReader(reader());
    }

    private Function<Cluster, Shown> reader() {
        MatrixFigure wanted = Words.choose(
                "figure",
                figure.value(),
                List.of(MatrixFigure.values()),
                one -> one.column().label());
        PeriodChoice.Span span = period.span();
        return cluster -> {
            Period asked = span.period(cluster, desk.zone());
            String id = wanted.column().id();
            Table table = datasets.read(
                    MatrixDataset.ID,
                    new Request(List.of(cluster), asked, desk.zone(), Map.of(MatrixDataset.FIGURE.id(), id)));
            double[] values = IntStream.range(0, table.size())
                    .mapToDouble(row -> table.value(row, id) instanceof Number value ? value.doubleValue() : Double.NaN)
                    .toArray();
            String scope = wanted.metric() == null
                    ? "For a job sent now to the default queue, with the most cores and time of its cell, if every job ahead lasts to its limit."
                    : Timeframe.of(history, cluster, asked, desk.zone()) + ".";
            return new Shown(
                    wanted,
                    scope,
                    new HeatMap(table, wanted.column(), side(Dimension.SIZE), side(Dimension.DURATION), values));
        };
    }

    private void show(Shown shown) {
        chart.show(shown.figure().column().label() + " by size and run time", shown.map());
        chart.note(shown.scope());
        chart.onPick(pick -> jobs.open(
                new Link(Dimension.JOBS, String.valueOf(shown.map().source().value(pick.spot(), "filter")))));
        hint.text(jobs.hint("a cell", shown.figure().metric() instanceof Metric metric ? List.of(metric) : List.of()));
    }

    private static HeatMap.Side side(Dimension dimension) {
        return new HeatMap.Side(
                dimension.column().label(),
                dimension.buckets().stream().map(Bucket::label).toList());
    }
}
