package org.batchdeck.policies.internal.trial.ui;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.policies.internal.trial.Contrast;
import org.batchdeck.policies.internal.trial.Knob;
import org.batchdeck.policies.internal.trial.Scenario;
import org.batchdeck.policies.internal.trial.Trials;
import org.batchdeck.policies.internal.watch.Stages;
import org.batchdeck.policies.internal.watch.ui.WatchSimulation;
import org.batchdeck.reporting.Reports;
import org.batchdeck.reporting.ui.ExportReport;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** Replays past jobs under the current and an edited policy, side by side. Each change of the scenario runs it again. */
public final class WhatIfView implements RowView {
    private static final String REPORT = "policy-comparison";
    private final Desk desk;
    private final Bench bench;
    private final ContrastPages pages;
    private final Chip apply;
    private final Chip report;
    /** Of the comparison that is shown; null while none is. */
    private @Nullable List<Knob> edits;

    @Inject
    public WhatIfView(Composite parent, Desk desk, Trials trials, Editors editors, Reports reports, Stages stages) {
        this.desk = desk;
        bench = new Bench(parent, desk, trials, this::run, this::blank);
        pages = new ContrastPages(bench.pane().content(), desk);
        bench.action("Run", () -> bench.take(bench.scenario().renewed()));
        bench.action(
                        "Watch",
                        () -> WatchSimulation.open(
                                parent.getShell(),
                                desk,
                                trials,
                                stages,
                                bench.scenario().request(desk.cluster().origin(), desk.zone())))
                .setToolTipText("Open the edited side as a cluster");
        report = bench.action("Report…", () -> {
            refuse(whyNoReport());
            export(parent.getShell(), reports);
        });
        apply = bench.action("Apply…", () -> {
            refuse(whyNotApply());
            Applying.open(parent.getShell(), desk, editors, bench.scenario(), Objects.requireNonNull(edits));
        });
        blank();
        desk.on(Desk.Change.CLUSTER, parent, () -> offer(edits));
    }

    /** Brings the view to the front, and runs the scenario in it. */
    public static void open(Desk desk, Scenario scenario) {
        Optional.ofNullable(desk.follower(scenario.link()))
                .orElseThrow(() -> Fault.failed("This window has no What If view; use the main one."))
                .run();
    }

    /** @param filter a scenario, as its link carries it */
    @Override
    public void showRows(String filter) {
        if (filter.startsWith("@")) {
            pages.showSummary();
            bench.take(Scenario.parse(filter));
        }
    }

    @Focus
    public void focus() {
        bench.focus();
    }

    private void blank() {
        offer(null);
        bench.pane()
                .instead()
                .say(
                        Tone.NEUTRAL,
                        "Try a change on your own past jobs",
                        "Edit the policy, add or remove nodes, or place a maintenance window with the buttons above. The jobs are replayed without and with the edit, and nothing is changed on "
                                + desk.cluster().origin().name() + ".")
                .offer("See how close a replay comes to what happened", this::run);
    }

    private void run() {
        offer(null);
        bench.run(request -> request, Contrast::of, (contrast, knobs) -> {
            bench.pane().show(contrast.figures().notices());
            pages.show(contrast);
            offer(knobs);
        });
    }

    private void offer(@Nullable List<Knob> knobs) {
        edits = knobs;
        Map.of(apply, whyNotApply(), report, whyNoReport())
                .forEach((button, why) -> button.ink(why.isPresent() ? Ink.MUTED : null)
                        .setToolTipText(why.map(Look::literal).orElse(null)));
    }

    private Optional<String> whyNoReport() {
        if (desk.cluster().playback().isPresent()) {
            return Optional.of("Close the simulation that is being watched first.");
        }
        return edits == null || edits.stream().allMatch(Knob::isShared)
                ? Optional.of("Try an edit first.")
                : Optional.empty();
    }

    private Optional<String> whyNotApply() {
        return whyNoReport()
                .or(() -> edits != null && edits.stream().anyMatch(Knob::own)
                        ? Changes.locked(desk.cluster())
                        : Optional.of("None of the edits is a setting of this cluster's scheduler."));
    }

    private void export(Shell shell, Reports reports) {
        Request request = bench.scenario().request(desk.cluster().origin(), desk.zone());
        Function<@Nullable Instant, String> typed = time -> time == null ? "" : Moments.exactly(time, desk.zone());
        ExportReport.open(
                shell,
                desk,
                reports,
                List.of(REPORT),
                PeriodChoice.Span.of(
                        typed.apply(request.period().from()),
                        typed.apply(request.period().to())),
                request.settings());
    }

    private static void refuse(Optional<String> why) {
        why.ifPresent(sentence -> {
            throw Fault.failed(sentence);
        });
    }
}
