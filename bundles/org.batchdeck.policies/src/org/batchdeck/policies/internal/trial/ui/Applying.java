package org.batchdeck.policies.internal.trial.ui;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.trial.Knob;
import org.batchdeck.policies.internal.trial.Scenario;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.eclipse.swt.widgets.Shell;

/** Takes the edits that were tried to the change preview. */
final class Applying {
    private Applying() {}

    /** A setting that someone has changed since the replay is not overwritten. */
    static void open(Shell parent, Desk desk, Editors editors, Scenario scenario, List<Knob> edits) {
        Cluster cluster = desk.cluster();
        List<String> left =
                edits.stream().filter(knob -> !knob.own()).map(Knob::label).toList();
        Map<String, List<Knob>> byThing = edits.stream()
                .filter(Knob::own)
                .collect(Collectors.groupingBy(Knob::thing, TreeMap::new, Collectors.toList()));
        FormDialog.start(
                parent,
                desk,
                "Apply the edit",
                "On cluster " + cluster.name() + "."
                        + (left.isEmpty() ? "" : " Only for the replay, and so left out: " + Words.some(left) + "."),
                (none, progress) -> {
                    List<Action> actions = new ArrayList<>();
                    byThing.forEach((thing, knobs) -> {
                        String[] path = thing.split("/", 2);
                        PolicyKind kind = thing.isEmpty() ? PolicyKind.POLICY : new PolicyKind(path[0]);
                        actions.addAll(editors.of(cluster, kind, List.of())
                                .actions(
                                        EditAction.Verb.MODIFY,
                                        List.of(thing.isEmpty() ? kind.id() : path[1]),
                                        byId(knobs, knob -> scenario.typed().getOrDefault(knob.key(), "")),
                                        byId(knobs, Knob::was),
                                        ZonedDateTime.now(desk.zone())));
                    });
                    return new ChangeDialog(desk, editors.changes(), cluster).plan(actions, progress);
                });
    }

    private static Map<String, String> byId(List<Knob> knobs, Function<Knob, String> value) {
        return knobs.stream().collect(Collectors.toMap(knob -> knob.setting().id(), value));
    }
}
