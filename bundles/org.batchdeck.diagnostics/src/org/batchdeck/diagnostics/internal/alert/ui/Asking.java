package org.batchdeck.diagnostics.internal.alert.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.alert.Alerts;
import org.batchdeck.diagnostics.internal.alert.Handling;
import org.batchdeck.diagnostics.internal.alert.SilenceSetting;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** The ways from a button to the preview of a change to alerts or rules. */
record Asking(Alerts alerts, Changes changes, Desk desk) {
    RowActions.Offer direct(String label, @Nullable String whyNot, Function<Handling, List<Action>> actions) {
        Cluster cluster = desk.cluster();
        return offer(
                label,
                whyNot,
                shell -> new ChangeDialog(desk, changes, cluster)
                        .open(
                                shell,
                                label.replace("…", ""),
                                () -> List.of(changes.preview(
                                        cluster, actions.apply(new Handling(alerts, cluster, desk.zone()))))));
    }

    RowActions.Offer form(
            String label,
            @Nullable String whyNot,
            String title,
            List<FormField> fields,
            BiFunction<Handling, FormValues, Action> action) {
        Cluster cluster = desk.cluster();
        return offer(
                label,
                whyNot,
                shell -> FormDialog.open(
                        shell,
                        desk,
                        title,
                        "On cluster " + cluster.name() + ", for the whole team.",
                        fields,
                        "Continue",
                        (values, progress) -> new ChangeDialog(desk, changes, cluster)
                                .plan(
                                        List.of(action.apply(new Handling(alerts, cluster, desk.zone()), values)),
                                        progress)));
    }

    /** @param ids none for a silence of a rule, nodes or all */
    RowActions.Offer silencing(String label, List<String> ids) {
        List<FormField> fields = new ArrayList<>();
        for (SilenceSetting setting : SilenceSetting.values()) {
            if (setting == SilenceSetting.RULE && ids.isEmpty()) {
                fields.add(field(setting)
                        .offering(alerts.rules().stream().map(Rule::id).toList()));
            } else if (ids.isEmpty() || (setting != SilenceSetting.RULE && setting != SilenceSetting.HOSTS)) {
                fields.add(field(setting));
            }
        }
        if (ids.isEmpty()) {
            fields.add(FormField.of(FormField.Kind.FLAG, "all", "All alerts", "In place of a rule or nodes."));
        }
        return form(
                label,
                null,
                ids.isEmpty() ? "New Silence" : "Silence " + Words.named("alert", ids),
                fields,
                (handling, values) -> handling.silencing(
                        ids,
                        Stream.of(SilenceSetting.values())
                                .collect(Collectors.toMap(
                                        setting -> setting,
                                        setting -> values.optional(setting.id()).orElse(""))),
                        values.optional("all").isPresent()));
    }

    FormField field(Setting setting) {
        return FormField.of(setting, desk.cluster(), desk.zone());
    }

    private RowActions.Offer offer(String label, @Nullable String whyNot, Consumer<Shell> action) {
        return new RowActions.Offer(label, Changes.locked(desk.cluster()).orElse(whyNot), action);
    }
}
