package org.batchdeck.policies.internal.trial.ui;

import java.io.File;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.trial.Experiment;
import org.batchdeck.policies.internal.trial.Knob;
import org.batchdeck.policies.internal.trial.Scenario;
import org.batchdeck.policies.internal.trial.TrialOrder;
import org.batchdeck.policies.internal.trial.Trials;
import org.batchdeck.simulator.trial.TrialSetting;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** What the two views share: a scenario with the means to change it, the work under way, and a pane for the result. */
final class Bench {
    private final Desk desk;
    private final Trials trials;
    private final Runnable changed;
    private final Runnable again;
    private final Composite frame;
    private final Chip source;
    private final Composite actions;
    private final Composite edits;
    private final Runner runner;
    private final Pane pane;
    private Scenario scenario;
    private String cluster;

    /**
     * @param changed hears of each new scenario
     * @param blank shows how to begin, at first and for each other cluster
     */
    Bench(Composite parent, Desk desk, Trials trials, Runnable changed, Runnable blank) {
        this.desk = desk;
        this.trials = trials;
        this.changed = changed;
        scenario = Scenario.usual(desk.cluster().origin());
        cluster = desk.cluster().origin().name();
        Look look = desk.look();
        frame = Grids.grid(parent, 1, 0, 0);
        Composite top = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 1, 5, 5)));
        Composite bar = Grids.wide(Grids.grid(top, 2, 0, 4));
        Composite left = row(bar);
        source = Chip.button(left, look, "", () -> forms().source());
        Chip.menu(
                left,
                look,
                "Policy",
                menu -> PolicySections.ALL.forEach(section -> menu.item(section + "…", () -> forms().policy(section))));
        Chip.button(
                left,
                look,
                "Nodes…",
                () -> forms().trial("Add or remove nodes", it -> it.isChange() && !isMaintenance(it)));
        Chip.button(left, look, "Maintenance…", () -> forms().trial("Maintenance window", Bench::isMaintenance));
        Chip.button(left, look, "Load…", () -> forms().trial("Load, use and machine", it -> !it.isChange()));
        actions = new Composite(bar, SWT.NONE);
        RowLayoutFactory.fillDefaults().spacing(4).wrap(false).applyTo(actions);
        edits = row(top);
        again = () -> take(scenario.renewed());
        runner = new Runner(frame, desk, () -> instead(Tone.NEUTRAL, "Cancelled", "The replay was stopped."));
        pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        list(List.of());
        desk.on(Desk.Change.CLUSTER, frame, () -> {
            if (!desk.cluster().origin().name().equals(cluster)) {
                cluster = desk.cluster().origin().name();
                runner.stop();
                scenario = Scenario.usual(desk.cluster().origin());
                list(List.of());
                blank.run();
            }
        });
    }

    Scenario scenario() {
        return scenario;
    }

    Pane pane() {
        return pane;
    }

    void focus() {
        source.setFocus();
    }

    ScenarioForms forms() {
        return new ScenarioForms(frame.getShell(), desk, trials, scenario, this::take);
    }

    Chip action(String label, Runnable action) {
        return Look.on(Ink.WINDOW, Chip.button(actions, desk.look(), label, action));
    }

    void take(Scenario next) {
        scenario = next;
        list(List.of());
        changed.run();
    }

    /** Replays in the background, in place of what is shown. */
    <T> void run(UnaryOperator<Request> asking, Function<Experiment, T> work, BiConsumer<T, List<Knob>> show) {
        Scenario tried = scenario;
        Cluster on = desk.cluster().origin();
        ZoneId zone = desk.zone();
        pane.instead()
                .say(
                        Tone.WAITING,
                        "Replaying",
                        "The jobs run again in the simulator. Nothing is changed on " + on.name() + ".");
        runner.start(
                () -> {
                    if (tried.source().log().isEmpty()) {
                        trials.catchUp(on);
                    }
                },
                progress -> {
                    Experiment experiment = trials.open(TrialOrder.of(asking.apply(tried.request(on, zone))), progress);
                    return Map.entry(experiment.edits(), work.apply(experiment));
                },
                result -> {
                    list(result.getKey());
                    show.accept(result.getValue(), result.getKey());
                },
                fault -> instead(Tone.BAD, "This cannot be replayed", fault.sentence()));
    }

    private void instead(Tone tone, String heading, String sentence) {
        pane.instead().say(tone, heading, sentence).offer("Run again", again);
    }

    /** @param knobs none while the present values are unknown */
    private void list(List<Knob> knobs) {
        Scenario.Source from = scenario.source();
        source.text((from.log().isEmpty()
                        ? PeriodChoice.Span.of(from.from(), from.to()).label()
                        : Words.oneLine(new File(from.log()).getName()))
                + "…");
        Grids.empty(edits);
        scenario.typed().forEach((key, typed) -> {
            String text = knobs.stream()
                    .filter(knob -> knob.key().equals(key))
                    .findFirst()
                    .map(knob -> knob.label() + "  "
                            + (knob.setting() instanceof TrialSetting ? "" : knob.current(desk.zone()) + " → ")
                            + knob.edited(typed) + (knob.isShared() ? " (both sides)" : ""))
                    .orElse(key + " = " + typed);
            Composite pill = Look.on(Ink.SELECTED, Grids.grid(edits, 2, 0, 0));
            Chip.button(pill, desk.look(), Words.oneLine(text), () -> forms().one(key))
                    .face(Face.SMALL);
            Chip.button(pill, desk.look(), "×", () -> desk.later(frame, () -> take(scenario.without(List.of(key)))))
                    .face(Face.SMALL);
        });
        Grids.show(edits, !scenario.typed().isEmpty());
        frame.layout(true, true);
    }

    private static boolean isMaintenance(TrialSetting setting) {
        return setting.id().startsWith("maintenance");
    }

    private static Composite row(Composite parent) {
        Composite row = Grids.wide(new Composite(parent, SWT.NONE));
        RowLayoutFactory.fillDefaults().spacing(4).applyTo(row);
        return row;
    }
}
