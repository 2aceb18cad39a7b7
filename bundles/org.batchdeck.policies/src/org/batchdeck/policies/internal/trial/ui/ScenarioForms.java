package org.batchdeck.policies.internal.trial.ui;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.policies.internal.trial.Experiment;
import org.batchdeck.policies.internal.trial.Knob;
import org.batchdeck.policies.internal.trial.Scenario;
import org.batchdeck.policies.internal.trial.TrialOrder;
import org.batchdeck.policies.internal.trial.Trials;
import org.batchdeck.simulator.trial.TrialSetting;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.batchdeck.ui.form.PeriodChoice;
import org.eclipse.swt.widgets.Shell;

/** The forms that change a scenario. Each checks what is typed, and then hands over the new scenario. */
record ScenarioForms(Shell parent, Desk desk, Trials trials, Scenario scenario, Consumer<Scenario> take) {
    private static final String LOG = "log";
    private static final String ON_CLUSTER = "on-cluster";
    private static final String VERB = "Try";

    /** Waits for nothing. */
    Experiment open(Cluster cluster, Scenario tried) {
        return trials.open(TrialOrder.of(tried.request(cluster, desk.zone())), share -> {});
    }

    void source() {
        Scenario.Source was = scenario.source();
        Cluster cluster = desk.cluster().origin();
        boolean isLog = !was.log().isEmpty();
        List<FormField> fields = new ArrayList<>();
        fields.add(FormField.of(
                        FormField.Kind.FILE_TO_READ,
                        LOG,
                        "Log",
                        "Any log that can be imported. Empty is the history of " + cluster.name() + ".")
                .startingAs(was.log()));
        fields.add(FormField.of(
                        FormField.Kind.FLAG,
                        ON_CLUSTER,
                        "On this cluster",
                        "On its nodes and from its policy; else on the log's machine, in submit order.")
                .startingAs(was.onCluster() ? ValueForm.YES : "")
                .shownWhen(values -> !values.text(LOG).isEmpty())
                .disabled(cluster.can(Capability.WATCH) ? null : "It has no scheduler."));
        // A log has a period of its own, since it seldom covers the cluster's last days.
        Scenario.Source history = isLog ? Scenario.usual(cluster).source() : was;
        PeriodChoice.Span.of(history.from(), history.to())
                .fields(desk.zone())
                .forEach(field ->
                        fields.add(field.shownWhen(values -> values.text(LOG).isEmpty())));
        PeriodChoice.Span.of(isLog ? was.from() : "", isLog ? was.to() : "")
                .fields(desk.zone())
                .forEach(field -> fields.add(FormField.of(
                                field.kind(), LOG + field.id(), field.label(), "A time in the log. Empty is no bound.")
                        .startingAs(field.initial())
                        .checkedBy(field.rules().check())
                        .shownWhen(values -> !values.text(LOG).isEmpty())));
        FormDialog.open(
                parent,
                desk,
                "Jobs to replay",
                "Times are in " + desk.zone().getId() + ".",
                fields,
                VERB,
                (values, progress) -> {
                    String prefix = values.text(LOG).isEmpty() ? "" : LOG;
                    return taking(
                            cluster,
                            scenario.on(new Scenario.Source(
                                    values.text(prefix + "from"),
                                    values.text(prefix + "to"),
                                    prefix.isEmpty()
                                            ? ""
                                            : values.path(LOG).toAbsolutePath().toString(),
                                    values.optional(ON_CLUSTER).isPresent())));
                });
    }

    /** @param section one of {@link PolicySections}; the scheduler's own settings if the replay starts from its policy */
    void policy(String section) {
        settings("Try: " + section, experiment -> {
            List<Knob> all = experiment.knobs().stream()
                    .filter(knob -> !(knob.setting() instanceof TrialSetting))
                    .toList();
            Predicate<Knob> within =
                    knob -> PolicySections.editorOf(knob.setting()).equals(section);
            boolean own = all.stream().filter(within).anyMatch(Knob::own);
            return all.stream().filter(within).filter(knob -> knob.own() == own).toList();
        });
    }

    void trial(String title, Predicate<TrialSetting> wanted) {
        show(
                desk.cluster().origin(),
                title,
                Stream.of(TrialSetting.values())
                        .filter(wanted)
                        .sorted(Comparator.comparing(
                                it -> it.description().section().equals("Machine")))
                        .map(it -> new Knob(it.id(), it, "", false))
                        .toList());
    }

    void one(String key) {
        settings(
                "Try another value",
                experiment -> experiment.edits().stream()
                        .filter(knob -> knob.key().equals(key))
                        .toList());
    }

    private void settings(String title, Function<Experiment, List<Knob>> chosen) {
        Cluster cluster = desk.cluster().origin();
        FormDialog.start(parent, desk, title, "Reading the present values…", (none, progress) -> {
            List<Knob> knobs = chosen.apply(open(cluster, scenario));
            return Errand.Result.closing(() -> show(cluster, title, knobs));
        });
    }

    private void show(Cluster cluster, String title, List<Knob> knobs) {
        String purpose = knobs.stream().allMatch(Knob::isShared)
                ? "These hold for both sides of the comparison."
                : knobs.stream().allMatch(Knob::own)
                        ? "For the edited side. Nothing is changed on " + cluster.name() + "."
                        : "For the edited side. These are the simulator's settings, and cannot be applied to "
                                + cluster.name() + ".";
        FormDialog dialog = FormDialog.of(
                        parent,
                        desk,
                        title,
                        purpose,
                        knobs.stream().map(knob -> field(cluster, knob)).toList())
                .markingChanges();
        FormValues first = dialog.values();
        dialog.open(VERB, Map.of(), (values, progress) -> {
            Scenario next = scenario;
            for (Knob knob : knobs) {
                String text = values.text(knob.setting().id());
                if (!text.equals(first.text(knob.setting().id()))) {
                    String typed =
                            text.isEmpty() && knob.setting().description().form() == ValueForm.FLAG
                                    ? ValueForm.NO
                                    : text;
                    String normal = knob.setting().normal(typed, ZonedDateTime.now(desk.zone()));
                    // A time such as -8d would be another in each run.
                    if (!normal.isEmpty() && knob.setting().description().form() == ValueForm.TIME) {
                        typed = ValueForm.TIME.typed(normal, desk.zone());
                    }
                    next = knob.setting().same(normal, knob.was())
                            ? next.without(List.of(knob.key()))
                            : next.with(Map.of(knob.key(), typed));
                }
            }
            return taking(cluster, next);
        });
    }

    private FormField field(Cluster cluster, Knob knob) {
        String value = scenario.typed().getOrDefault(knob.key(), knob.before(desk.zone()));
        FormField field = FormField.of(knob.setting(), cluster, desk.zone());
        FormField offered =
                field.kind() == FormField.Kind.CHOICE && !field.choices().contains(value)
                        ? field.offering(Stream.concat(field.choices().stream(), Stream.of(value))
                                .toList())
                        : field;
        return offered.on(field.page().replaceFirst(".*: ", ""))
                .startingAs(field.kind() == FormField.Kind.FLAG && value.equals(ValueForm.NO) ? "" : value);
    }

    private Errand.Result taking(Cluster cluster, Scenario next) {
        open(cluster, next);
        return Errand.Result.closing(() -> {
            if (desk.cluster().origin().name().equals(cluster.name())) {
                take.accept(next);
            }
        });
    }
}
