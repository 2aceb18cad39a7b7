package org.batchdeck.resources.internal.node;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;

/**
 * Turns a verb on some nodes into the actions of one change: the scheduler's own or a configured command, and the
 * reason where Batchdeck has to keep it. Only {@link #whyNot} is for the UI thread.
 */
public record NodeOrders(Documents documents, Cluster cluster) {
    private static final Setting REASON = Property.of("REASON", "", "Reason", ValueForm.LINE, "");

    /** Whether a verb has to be given a reason. The others take none. */
    public static boolean takesReason(NodeVerb verb) {
        return verb == NodeVerb.DRAIN || verb == NodeVerb.DOWN;
    }

    /** Whether a configured command can stand in for the scheduler's own way. */
    public static boolean isConfigurable(NodeVerb verb) {
        return verb == NodeVerb.POWER_ON || verb == NodeVerb.POWER_OFF || verb == NodeVerb.REBOOT;
    }

    /** @throws Fault unless it is one line of text */
    public static String checkedReason(String typed) {
        return REASON.normal(typed.strip(), ZonedDateTime.now(ZoneOffset.UTC));
    }

    /** For a menu to say. It reads no file, so a verb for which a command may be configured passes. */
    public Optional<String> whyNot(NodeVerb verb) {
        return isConfigurable(verb) && PowerCommands.whyNot(cluster).isEmpty()
                ? Changes.locked(cluster)
                : Changes.whyNot(cluster, verb.kind());
    }

    /** Whether the verb runs a configured command here, which does not wait for jobs. */
    public boolean isConfigured(NodeVerb verb) {
        return configured(verb).isPresent();
    }

    /** @param reason ignored by a verb that takes none */
    public List<Action> actions(NodeVerb verb, List<String> names, String reason) {
        List<String> items = names.stream().distinct().toList();
        Optional<Call> configured = configured(verb);
        if (configured.isPresent()) {
            return List.of(new PowerAction(verb, configured.get(), items));
        }
        if (isConfigurable(verb) && PowerCommands.whyNot(cluster).isEmpty()) {
            cluster.driver().flatMap(driver -> driver.whyNot(verb.kind())).ifPresent(why -> {
                throw Fault.failed(
                        why
                                + " Configure a command for it under Resources > Power Commands, or with \"batchdeck node power-commands\".");
            });
        }
        String text = takesReason(verb) ? checkedReason(reason) : "";
        if (takesReason(verb) && text.isEmpty()) {
            throw Fault.badInput("Give a reason, so that others know why the node is out of service.");
        }
        boolean kept = KeptReason.isNeeded(cluster);
        Action order = new NodeAction(verb, items, kept ? "" : text);
        Map<String, Map<String, String>> notes = kept ? notesFor(verb, items, text) : Map.of();
        return notes.isEmpty()
                ? List.of(order)
                : List.of(order, NoteAction.of(documents, cluster, Equipment.NODE.id(), notes));
    }

    /** Lifts the drain of those of the nodes that still have this reason, so that someone else's later drain stays. */
    public List<Action> undraining(List<String> names, String reason) {
        if (!KeptReason.isNeeded(cluster)) {
            return List.of(new NodeAction(NodeVerb.UNDRAIN, names, "", reason));
        }
        Map<String, NodeRow> rows = rows();
        return actions(
                NodeVerb.UNDRAIN,
                names.stream()
                        .filter(name -> !(rows.get(name) instanceof NodeRow row)
                                || !KeptReason.lastsOn(row.node())
                                || hasReason(row, reason))
                        .toList(),
                "");
    }

    /**
     * Gives nodes that are out of service another reason.
     *
     * @throws Fault when one is in service
     */
    public List<Action> rewording(List<String> names, String reason) {
        Map<String, NodeRow> rows = rows();
        List<String> inService = names.stream()
                .filter(name -> rows.get(name) instanceof NodeRow row && NodeVerb.RESUME.holdsFor(row.node()))
                .toList();
        if (!inService.isEmpty()) {
            throw Fault.badInput("Only a node that is drained or marked down has a reason, which "
                    + Words.some(inService) + (inService.size() == 1 ? " is" : " are") + " not.");
        }
        if (KeptReason.isNeeded(cluster) && rows.keySet().containsAll(names)) {

            // The scheduler has nothing to do, and is asked only to say so when there is no note to change either.
            return List.of(actions(NodeVerb.DRAIN, names, reason).getLast());
        }
        return names.stream()
                .collect(Collectors.groupingBy(
                        name -> rows.get(name) instanceof NodeRow row && !NodeVerb.DRAIN.holdsFor(row.node())
                                ? NodeVerb.DOWN
                                : NodeVerb.DRAIN,
                        TreeMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .flatMap(alike -> actions(alike.getKey(), alike.getValue(), reason).stream())
                .toList();
    }

    private Optional<Call> configured(NodeVerb verb) {
        return isConfigurable(verb) && PowerCommands.whyNot(cluster).isEmpty()
                ? PowerCommands.of(documents, cluster).callFor(verb)
                : Optional.empty();
    }

    private Map<String, Map<String, String>> notesFor(NodeVerb verb, List<String> names, String reason) {
        Map<String, Map<String, String>> wanted = new LinkedHashMap<>();
        if (takesReason(verb)) {
            Map<String, NodeRow> rows = rows();
            Map<String, String> notes = new KeptReason(reason, Instant.now(), Home.person()).notes();
            names.stream()
                    .filter(name -> rows.get(name) instanceof NodeRow row && !hasReason(row, reason))
                    .forEach(name -> wanted.put(name, notes));
        } else if (verb == NodeVerb.RESUME || verb == NodeVerb.UNDRAIN) {
            Notes notes = notes();
            names.stream()
                    .filter(name -> KeptReason.in(notes.of(name)).isPresent())
                    .forEach(name -> wanted.put(name, KeptReason.NONE));
        }
        return wanted;
    }

    private static boolean hasReason(NodeRow row, String reason) {
        return row.kept() != null && row.kept().text().equals(reason);
    }

    private Map<String, NodeRow> rows() {
        Notes notes = notes();
        List<Node> nodes = cluster.fresh(Set.of(Part.NODES)).get(Part.NODES);
        Instant now = Instant.now();
        return nodes.stream()
                .collect(Collectors.toMap(
                        Node::name, node -> NodeRow.of(node, notes.of(node.name()), now), (first, second) -> first));
    }

    private Notes notes() {
        return Notes.document(documents, cluster, Equipment.NODE.id()).read();
    }
}
