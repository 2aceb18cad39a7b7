package org.batchdeck.policies.internal.trial.ui;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.trial.Experiment;
import org.batchdeck.policies.internal.trial.Knob;
import org.batchdeck.policies.internal.trial.Tradeoffs;
import org.batchdeck.simulator.trial.TrialSetting;
import org.batchdeck.ui.form.Aid;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;

/** Asks which settings a sweep varies, and over which values. */
final class VaryForm {
    private static final int MOST = 3;

    private VaryForm() {}

    /** @param varied the values so far, by their keys */
    static void open(ScenarioForms forms, Map<String, String> varied, Consumer<Map<String, String>> take) {
        Cluster cluster = forms.desk().cluster();
        FormDialog.start(
                forms.parent(), forms.desk(), "Vary settings", "Reading the present values…", (none, progress) -> {
                    Experiment experiment = forms.open(cluster, forms.scenario());
                    List<Knob> knobs = Stream.concat(experiment.edits().stream(), experiment.knobs().stream())
                            .filter(knob -> knob.setting() != TrialSetting.WARM_UP)
                            .distinct()
                            .sorted(Comparator.comparing((Knob knob) -> !knob.own())
                                    .thenComparing(knob -> !(knob.setting() instanceof TrialSetting)))
                            .toList();
                    return Errand.Result.closing(() -> show(forms, experiment, knobs, varied, take));
                });
    }

    private static void show(
            ScenarioForms forms,
            Experiment experiment,
            List<Knob> knobs,
            Map<String, String> varied,
            Consumer<Map<String, String>> take) {
        List<String> keys = List.copyOf(varied.keySet());
        List<FormField> fields = new ArrayList<>();
        for (int at = 0; at < MOST; at++) {
            String key = at < keys.size() ? keys.get(at) : "";
            String id = "setting" + at;
            FormField setting = FormField.of(
                            FormField.Kind.TEXT,
                            id,
                            at == 0 ? "Setting" : "And",
                            at == 0
                                    ? "The scheduler's own come first in the list, and only those can be applied."
                                    : "Optional.")
                    .startingAs(key)
                    .offeringOrNone(knobs.stream().map(Knob::key).toList());
            fields.add(at == 0 ? setting.mandatory() : setting);
            fields.add(FormField.of(
                            FormField.Kind.TEXT,
                            "values" + at,
                            "Values",
                            "A list such as 10,50,100, or a range such as 1d..7d:2d.")
                    .startingAs(varied.getOrDefault(key, ""))
                    .mandatory()
                    .shownWhen(values -> !values.text(id).isEmpty()));
        }
        FormDialog dialog = FormDialog.of(
                forms.parent(),
                forms.desk(),
                "Vary settings",
                "Each combination is replayed, up to 256 of them.",
                fields);
        ZoneId zone = forms.desk().zone();
        IntStream.range(0, MOST)
                .forEach(at -> dialog.whenSettled(
                        "setting" + at,
                        () -> knobs.stream()
                                .filter(knob ->
                                        knob.key().equals(dialog.values().text("setting" + at)))
                                .findFirst()
                                .ifPresent(knob -> dialog.take(new Aid.Advice(
                                        List.of(
                                                knob.label() + ". "
                                                        + knob.setting()
                                                                .description()
                                                                .help(),
                                                "Now: " + knob.current(zone) + "."),
                                        null,
                                        Map.of(),
                                        Map.of("values" + at, knob.suggestion(zone)))))));
        dialog.open("Sweep", Map.of(), (values, progress) -> {
            Map<String, String> chosen = new LinkedHashMap<>();
            IntStream.range(0, MOST)
                    .forEach(at -> values.optional("setting" + at).ifPresent(key -> {
                        if (chosen.put(key, values.text("values" + at)) != null) {
                            throw Fault.badInput(
                                    Words.quote(key) + " is named twice; give all of its values in one list.");
                        }
                    }));
            Tradeoffs.check(experiment, chosen);
            return Errand.Result.closing(() -> take.accept(chosen));
        });
    }
}
