package org.batchdeck.resources.internal.node.ui;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.node.NodeChoice;
import org.batchdeck.resources.internal.node.NodeNote;
import org.batchdeck.resources.internal.node.NodeOrders;
import org.batchdeck.resources.internal.node.PowerCommands;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.EntityEditor;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;

/** The dialogs that act on the nodes of the cluster that a desk shows. */
public record NodeDialogs(Desk desk, Editors editors, Cluster cluster) {
    /** The verbs that people are offered, in order. */
    static final List<NodeVerb> VERBS = List.of(
            NodeVerb.DRAIN,
            NodeVerb.RESUME,
            NodeVerb.DOWN,
            NodeVerb.REBOOT,
            NodeVerb.CANCEL_REBOOT,
            NodeVerb.POWER_ON,
            NodeVerb.POWER_OFF);

    private static final String EDIT = "Edit";
    private static final String DELETE = "Delete";
    private static final FormField REASON = FormField.of(
                    FormField.Kind.TEXT, "reason", "Reason", "Why, for those who find the nodes so.")
            .mandatory()
            .checkedBy(NodeOrders::checkedReason);

    public NodeDialogs(Desk desk, Editors editors) {
        this(desk, editors, desk.cluster());
    }

    static String label(NodeVerb verb) {
        return switch (verb) {
            case DOWN -> "Mark Down";
            case CANCEL_REBOOT -> "Cancel Reboot";
            case POWER_ON -> "Power On";
            case POWER_OFF -> "Power Off";
            default -> verb.phrase();
        };
    }

    NodeOrders orders() {
        return new NodeOrders(editors.documents(), cluster);
    }

    EntityEditor editor() {
        return new EntityEditor(
                desk, editors.changes(), editors.of(cluster, Equipment.NODE, List.of(NodeNote.values())));
    }

    void order(Shell parent, NodeVerb verb, List<String> names) {
        String title = verb.phrase() + " " + Words.named("node", names);
        Errand errand =
                (values, progress) -> change().plan(orders().actions(verb, names, values.text(REASON.id())), progress);
        if (NodeOrders.takesReason(verb)) {
            FormDialog.open(
                    parent,
                    desk,
                    title,
                    place()
                            + (verb == NodeVerb.DRAIN
                                    ? " Running jobs finish, and no more start."
                                    : " Running jobs are killed; a drain would let them finish."),
                    List.of(REASON),
                    "Continue",
                    errand);
        } else {
            FormDialog.start(parent, desk, title, place(), errand);
        }
    }

    void create(Shell parent) {
        editor().create(parent, "One name, or a host list such as n[05-08].", NodeChoice::expand);
    }

    /** Any action, on nodes that are typed rather than selected. */
    void byHostList(Shell parent) {
        Map<String, NodeVerb> verbs = new LinkedHashMap<>();
        VERBS.forEach(verb -> verbs.put(label(verb), verb));
        List<FormField> fields = List.of(
                FormField.of(FormField.Kind.TEXT, "hosts", "Nodes", "A host list, such as n[01-04],gpu1.")
                        .mandatory()
                        .checkedBy(NodeChoice::expand),
                FormField.of(FormField.Kind.CHOICE, "verb", "Action", "Its preview comes next.")
                        .offering(Stream.concat(verbs.keySet().stream(), Stream.of(EDIT, DELETE))
                                .toList())
                        .checkedBy(label -> (verbs.get(label) instanceof NodeVerb verb
                                        ? orders().whyNot(verb)
                                        : editor().editing()
                                                .whyNot(
                                                        label.equals(EDIT)
                                                                ? EditAction.Verb.MODIFY
                                                                : EditAction.Verb.DELETE))
                                .ifPresent(why -> {
                                    throw Fault.badInput(why);
                                })),
                REASON.shownWhen(values ->
                        verbs.get(values.text("verb")) instanceof NodeVerb verb && NodeOrders.takesReason(verb)));
        FormDialog.open(parent, desk, "Act on Nodes", place(), fields, "Continue", (values, progress) -> {
            List<String> names = NodeChoice.expand(values.text("hosts"));
            String chosen = values.text("verb");
            if (verbs.get(chosen) instanceof NodeVerb verb) {
                return change().plan(orders().actions(verb, names, values.text(REASON.id())), progress);
            }
            editor().editing().entities(names);
            return Errand.Result.closing(
                    chosen.equals(EDIT) ? () -> editor().modify(parent, names) : () -> editor().delete(parent, names));
        });
    }

    void powerCommands(Shell parent) {
        String title = "Power Commands";
        FormDialog.start(parent, desk, title, place(), (none, reading) -> {
            PowerCommands.whyNot(cluster).or(() -> Changes.locked(cluster)).ifPresent(why -> {
                throw Fault.failed(why);
            });
            Map<String, String> present =
                    PowerCommands.of(editors.documents(), cluster).values();
            List<FormField> fields = Stream.of(PowerCommands.Line.values())
                    .map(line -> FormField.of(line, cluster, desk.zone())
                            .startingAs(present.getOrDefault(line.id(), "").replaceFirst("^no$", "")))
                    .toList();
            return Errand.Result.closing(() -> FormDialog.of(
                            parent,
                            desk,
                            title,
                            place() + " They run where the scheduler's commands do, and no shell reads them.",
                            fields)
                    .markingChanges()
                    .open(
                            "Continue",
                            Map.of(),
                            (values, progress) -> change().plan(
                                            List.of(PowerCommands.configuring(
                                                    editors.documents(),
                                                    cluster,
                                                    values.typed(PowerCommands.Line.class))),
                                            progress)));
        });
    }

    private ChangeDialog change() {
        return new ChangeDialog(desk, editors.changes(), cluster);
    }

    private String place() {
        return "On cluster " + cluster.name() + ".";
    }
}
