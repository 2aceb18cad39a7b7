package org.batchdeck.connector.change;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * One verb on some nodes.
 *
 * @param reason one line; empty for a verb that takes none, and where the scheduler holds none
 * @param onlyWith touches only nodes that still have this reason, so that someone else's later drain stays; empty for all
 */
public record NodeAction(NodeVerb verb, List<String> items, String reason, String onlyWith) implements Action {
    public NodeAction(NodeVerb verb, List<String> items, String reason) {
        this(verb, items, reason, "");
    }

    @Override
    public String kind() {
        return verb.kind();
    }

    @Override
    public String describe() {
        return verb.phrase() + " " + Words.named("node", items)
                + (reason.isEmpty() ? "" : " for " + Words.quote(reason));
    }

    @Override
    public NodeAction only(List<String> some) {
        return new NodeAction(verb, some, reason, onlyWith);
    }

    @Override
    public Set<Part<?>> parts() {
        return verb == NodeVerb.DOWN ? Set.of(Part.NODES, Part.JOBS) : Set.of(Part.NODES);
    }

    /** Its nodes as a snapshot has them, by name. Those that are not there are left out. */
    public Map<String, Node> nodesIn(Snapshot snapshot) {
        Set<String> wanted = new HashSet<>(items);
        Map<String, Node> found = new LinkedHashMap<>();
        snapshot.get(Part.NODES).stream()
                .filter(node -> wanted.contains(node.name()))
                .forEach(node -> found.put(node.name(), node));
        return found;
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Map<String, Node> nodes = nodesIn(before);
        Map<String, Result> results = new LinkedHashMap<>();
        for (String name : items) {
            Node node = nodes.get(name);
            if (node == null) {
                results.put(name, new Result(Result.Verdict.FAILED, "There is no such node."));
            } else if (isSo(node)) {
                results.put(name, new Result(Result.Verdict.UNCHANGED, "It is so already."));
            } else if (!onlyWith.isEmpty() && node.reason() != null && !onlyWith.equals(node.reason())) {
                results.put(name, new Result(Result.Verdict.FAILED, "It has been given another reason since."));
            }
        }
        return results;
    }

    @Override
    public List<String> warnings(Snapshot before) {
        List<String> warnings = new ArrayList<>();
        Collection<Node> nodes = nodesIn(before).values();
        List<String> killed = killed(before);
        if (!killed.isEmpty()) {
            warnings.add("This kills " + Words.count(killed.size(), "job") + ": " + Words.some(killed) + ".");
        }
        List<String> explained = nodes.stream()
                .filter(node -> node.reason() != null)
                .map(Node::name)
                .toList();
        if (!reason.isEmpty() && onlyWith.isEmpty() && !explained.isEmpty()) {
            warnings.add("This replaces the earlier reason of " + Words.some(explained) + ".");
        }
        List<String> down =
                nodes.stream().filter(NodeVerb.DOWN::holdsFor).map(Node::name).toList();
        if (verb == NodeVerb.RESUME && !down.isEmpty()) {
            warnings.add("This brings nodes that are marked down back into service: " + Words.some(down) + ".");
        }
        return warnings;
    }

    @Override
    public boolean isGrave(Snapshot before) {
        return !killed(before).isEmpty();
    }

    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        Map<String, Node> earlier = nodesIn(before);
        return Optional.of(nodesIn(after).values().stream()
                .filter(node -> isSo(node) || (verb == NodeVerb.REBOOT && hasBooted(earlier.get(node.name()), node)))
                .map(Node::name)
                .collect(Collectors.toSet()));
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        Map<NodeAction, List<String>> alike = new LinkedHashMap<>();
        for (Node node : nodesIn(before).values()) {
            for (NodeVerb back : waysBack(node)) {
                String earlier =
                        back == NodeVerb.DRAIN || back == NodeVerb.DOWN ? Objects.toString(node.reason(), "") : "";
                alike.computeIfAbsent(new NodeAction(back, List.of(), earlier, reason), key -> new ArrayList<>())
                        .add(node.name());
            }
        }
        return alike.entrySet().stream()
                .<Action>map(entry -> entry.getKey().only(entry.getValue()))
                .toList();
    }

    /** A drain and the mark of being down share one reason, so the one that stays gets its own back. */
    private List<NodeVerb> waysBack(Node earlier) {
        List<NodeVerb> had = Stream.of(NodeVerb.DRAIN, NodeVerb.DOWN)
                .filter(one -> one.holdsFor(earlier))
                .toList();
        return switch (verb) {
            case DRAIN, DOWN ->
                had.contains(verb)
                        ? List.of(verb)
                        : Stream.concat(
                                        Stream.of(verb == NodeVerb.DRAIN ? NodeVerb.UNDRAIN : NodeVerb.REVIVE),
                                        had.stream())
                                .toList();
            case RESUME -> had;
            case UNDRAIN -> List.of(NodeVerb.DRAIN);
            case REVIVE -> List.of(NodeVerb.DOWN);
            case REBOOT -> List.of(NodeVerb.CANCEL_REBOOT);
            case CANCEL_REBOOT -> List.of(NodeVerb.REBOOT);
            case POWER_ON -> List.of(NodeVerb.POWER_OFF);
            case POWER_OFF -> List.of(NodeVerb.POWER_ON);
        };
    }

    private boolean isSo(Node node) {
        return verb.holdsFor(node)
                && (reason.isEmpty()
                        || reason.equals(node.reason())
                        || (verb != NodeVerb.DRAIN && verb != NodeVerb.DOWN));
    }

    private static boolean hasBooted(@Nullable Node earlier, Node now) {
        Instant first = earlier == null ? null : earlier.details().times().booted();
        Instant last = now.details().times().booted();
        return first != null && last != null && last.isAfter(first);
    }

    private List<String> killed(Snapshot before) {
        return verb == NodeVerb.DOWN
                ? Job.startedOn(items, before.get(Part.JOBS)).stream()
                        .map(Job::id)
                        .toList()
                : List.of();
    }
}
