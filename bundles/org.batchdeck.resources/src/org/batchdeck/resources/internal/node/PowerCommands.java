package org.batchdeck.resources.internal.node;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.TypedCommand;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;

/**
 * The commands that a site has configured to power or reboot the nodes of one cluster, in place of the scheduler's own
 * way. They are {@link Notes}, so a team shares them and a change to them is logged.
 *
 * @param values by the ids of {@link Line}
 */
public record PowerCommands(Map<String, String> values) {
    static final String ONE = "{node}";
    static final String ALL = "{nodes}";
    private static final String KIND = "power";
    private static final String ENTITY = "commands";

    /** What can be configured. */
    public enum Line implements Setting {
        POWER_ON(
                "Power on",
                ValueForm.LINE,
                "Such as ipmitool -H {node}-bmc power on. Empty is the scheduler's own way."),
        POWER_OFF("Power off", ValueForm.LINE, "{node} runs it once for each node, and {nodes} once with a host list."),
        REBOOT("Reboot", ValueForm.LINE, "It runs at once, without waiting for the node's jobs."),
        PRIVILEGED("Privileged", ValueForm.FLAG, "Run them behind the connection's privilege prefix.");

        private final Description description;

        Line(String label, ValueForm form, String help) {
            description = new Description("", label, form, help, List.of());
        }

        @Override
        public Description description() {
            return description;
        }

        @Override
        public String normal(String typed, ZonedDateTime now) {
            String normal = Setting.super.normal(typed.strip(), now);
            if (this != PRIVILEGED && !normal.isEmpty()) {
                call(normal, false);
            }
            return normal;
        }
    }

    public static PowerCommands of(Documents documents, Cluster cluster) {
        return new PowerCommands(Notes.document(documents, cluster, KIND).read().of(ENTITY));
    }

    /** Why none can be used there; empty when they can. */
    public static Optional<String> whyNot(Cluster cluster) {
        return cluster.machine().isPresent()
                ? Optional.empty()
                : Optional.of("Cluster " + cluster.name() + " has no machine on which a power command could run.");
    }

    /** @throws Fault as bad input */
    public static Action configuring(Documents documents, Cluster cluster, Map<Line, String> typed) {
        whyNot(cluster).ifPresent(why -> {
            throw Fault.badInput(why);
        });
        Map<String, String> wanted = new HashMap<>();
        typed.forEach((line, text) -> wanted.put(line.id(), line.normal(text, ZonedDateTime.now(ZoneOffset.UTC))));
        return NoteAction.of(documents, cluster, KIND, Map.of(ENTITY, wanted));
    }

    /** The command for a verb, with its placeholder still in it. */
    Optional<Call> callFor(NodeVerb verb) {
        return Optional.ofNullable(values.get(Words.id(verb.name())))
                .map(line -> call(line, ValueForm.YES.equals(values.get(Line.PRIVILEGED.id()))));
    }

    private static Call call(String line, boolean privileged) {
        Call call = TypedCommand.of(line, privileged).getFirst().call();
        if (line.contains(ONE) == line.contains(ALL) || call.program().contains("{node")) {
            throw Fault.badInput("A power command needs either " + ONE + " or " + ALL + " among its arguments.");
        }
        return call;
    }
}
