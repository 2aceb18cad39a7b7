package org.batchdeck.policies.internal.trial.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.trial.Scenario;
import org.batchdeck.policies.internal.trial.Tradeoffs;
import org.batchdeck.policies.internal.trial.TrialTable;
import org.batchdeck.policies.internal.trial.Trials;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Scatter;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Replays each combination of some settings' values, and marks the best trade-offs between two figures. */
public final class SweepView {
    private static final String BEST = "Best trade-off";
    private final Desk desk;
    private final Bench bench;
    private final Choice across;
    private final Choice up;
    private final Chart chart;
    private final Composite bottom;
    private @Nullable DataTable table;
    private Map<String, String> varied = Map.of();
    private @Nullable Tradeoffs shown;

    @Inject
    public SweepView(Composite parent, Desk desk, Trials trials) {
        this.desk = desk;
        bench = new Bench(parent, desk, trials, this::run, this::blank);
        bench.action("Vary…", this::vary);
        bench.action("Run", () -> {
            if (varied.isEmpty()) {
                vary();
            } else {
                bench.take(bench.scenario().renewed());
            }
        });
        SashForm sash = new SashForm(bench.pane().content(), SWT.VERTICAL);
        Composite top = Grids.grid(sash, 1, 0, 0);
        Composite bar = Grids.wide(Grids.grid(top, 3, 4, 4));
        List<String> goals = Tradeoffs.goals().stream().map(Column::label).toList();
        across = new Choice(bar, desk, "sweep.across", "Across: ", goals, this::draw);
        up = new Choice(
                bar,
                desk,
                "sweep.up",
                "Up: ",
                Stream.concat(Stream.of("Fairness"), goals.stream()).distinct().toList(),
                this::draw);
        Grids.wide(Chip.text(bar, desk.look(), "Click a dot, or open a row, to see it in What If.")
                .face(Face.SMALL)
                .ink(Ink.MUTED)
                .aligned(SWT.RIGHT));
        chart = new Chart(top, desk, new Zoom(), true);
        Grids.filling(chart.control());
        bottom = Grids.grid(sash, 1, 0, 0);
        sash.setWeights(3, 2);
        blank();
    }

    @Focus
    public void focus() {
        bench.focus();
    }

    private void blank() {
        varied = Map.of();
        shown = null;
        bench.pane()
                .instead()
                .say(
                        Tone.NEUTRAL,
                        "Find the best trade-offs",
                        "Choose a few settings and the values to try. Each combination is replayed on past jobs, and nothing is changed on "
                                + desk.cluster().origin().name() + ".")
                .offer("Choose the settings to vary", this::vary);
    }

    private void vary() {
        VaryForm.open(bench.forms(), varied, chosen -> {
            varied = chosen;
            run();
        });
    }

    private void run() {
        Map<String, String> values = varied;
        Scenario scenario = bench.scenario();
        if (!values.isEmpty()) {
            bench.run(request -> Tradeoffs.varying(request, values), TrialTable.SWEEP::of, (runs, knobs) -> {
                shown = new Tradeoffs(scenario, runs);
                Grids.empty(bottom);
                table = new DataTable(
                        bottom,
                        desk,
                        TrialTable.SWEEP.dataset(),
                        TrialTable.SWEEP.dataset(),
                        List.of(Tradeoffs.summary(values.keySet())));
                Grids.filling(table.control());
                bottom.layout(true, true);
                bench.pane().show(runs.notices());
                draw();
            });
        }
    }

    private void draw() {
        if (shown == null || table == null) {
            return;
        }
        Column x = goal(across);
        Column y = goal(up);
        Table rows = shown.between(x, y);
        List<Tradeoffs.Run> runs = IntStream.range(0, rows.size())
                .mapToObj(row -> (Tradeoffs.Run) rows.source(row))
                .toList();
        double[] xs = ContrastCharts.values(rows, x.id());
        double[] ys = ContrastCharts.values(rows, y.id());
        BiFunction<String, Predicate<Tradeoffs.Run>, Series> series = (name, within) -> new Series(
                name,
                runs.stream()
                        .mapToDouble(run -> within.test(run) ? ys[run.number()] : Double.NaN)
                        .toArray());
        chart.show(
                Words.count(runs.size(), "run") + "; better is " + (Tradeoffs.isMoreBetter(y) ? "up" : "down")
                        + " and to the " + (Tradeoffs.isMoreBetter(x) ? "right" : "left"),
                new Scatter(
                        rows,
                        x,
                        y,
                        runs.stream()
                                .map(run -> new Scatter.Dot(
                                        run.number() == 0 ? "current" : Integer.toString(run.number()),
                                        String.valueOf(rows.value(run.number(), "settings")),
                                        xs[run.number()]))
                                .toList(),
                        List.of(
                                series.apply("Current", run -> run.number() == 0)
                                        .in(Hue.of(Ink.TEXT)),
                                series.apply(BEST, Tradeoffs.Run::best).in(Hue.of(Tone.GOOD)),
                                series.apply("Others", run -> run.number() > 0 && !run.best())
                                        .in(Hue.of(Tone.NEUTRAL))),
                        BEST));
        chart.onPick(pick -> WhatIfView.open(desk, runs.get(pick.spot()).scenario()));
        table.show(rows);
    }

    private static Column goal(Choice choice) {
        return Words.choose("goal", choice.value(), Tradeoffs.goals(), Column::label);
    }
}
