package org.batchdeck.resources.internal.node;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.OwnAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;

/** Powers or reboots nodes by a configured command. The scheduler is not told, so only the exit status judges it. */
record PowerAction(NodeVerb verb, Call template, List<String> items) implements OwnAction {
    @Override
    public String kind() {
        return verb.kind();
    }

    @Override
    public String describe() {
        return verb.phrase() + " " + Words.named("node", items) + " by the configured command";
    }

    @Override
    public PowerAction only(List<String> some) {
        return new PowerAction(verb, template, some);
    }

    @Override
    public Set<Part<?>> parts() {
        return verb == NodeVerb.POWER_ON ? Set.of(Part.NODES) : Set.of(Part.NODES, Part.JOBS);
    }

    /** Only the scheduler's own names ever reach the command. */
    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Map<String, Node> known = nodesIn(before);
        Map<String, Result> results = new LinkedHashMap<>();
        items.stream()
                .filter(name -> !known.containsKey(name) || name.startsWith("-"))
                .forEach(name -> results.put(name, new Result(Result.Verdict.FAILED, "There is no such node.")));
        return results;
    }

    @Override
    public Plan plan(Snapshot before) {
        return new Plan(
                template.arguments().stream().anyMatch(word -> word.contains(PowerCommands.ALL))
                        ? Plan.inBulk(items, some -> filled(PowerCommands.ALL, HostList.compress(some)))
                        : items.stream()
                                .map(name -> new Plan.Step(filled(PowerCommands.ONE, name), List.of(name)))
                                .toList(),
                List.of());
    }

    @Override
    public List<String> warnings(Snapshot before) {
        if (items.isEmpty()) {
            return List.of();
        }
        List<String> warnings = new ArrayList<>();
        List<String> killed = killed(before);
        if (!killed.isEmpty()) {
            warnings.add("This kills " + Words.count(killed.size(), "job") + ": " + Words.some(killed) + ".");
        }
        List<String> inService = nodesIn(before).values().stream()
                .filter(NodeVerb.RESUME::holdsFor)
                .map(Node::name)
                .toList();
        if (verb != NodeVerb.POWER_ON && !inService.isEmpty()) {
            warnings.add("Jobs may still be sent to " + Words.some(inService) + "; drain first to prevent that.");
        }
        // Also keeps a direct connection from running, unseen, what someone else in the team has configured.
        warnings.add("This is the site's own command: it runs at once, and is neither read back nor undone.");
        return warnings;
    }

    @Override
    public boolean isGrave(Snapshot before) {
        return !killed(before).isEmpty();
    }

    private Map<String, Node> nodesIn(Snapshot snapshot) {
        return new NodeAction(verb, items, "").nodesIn(snapshot);
    }

    private List<String> killed(Snapshot before) {
        return verb == NodeVerb.POWER_ON
                ? List.of()
                : Job.startedOn(items, before.get(Part.JOBS)).stream()
                        .map(Job::id)
                        .toList();
    }

    private Call filled(String placeholder, String value) {
        return new Call(
                template.arguments().stream()
                        .map(word -> word.replace(placeholder, value))
                        .toList(),
                template.environment(),
                template.cleared(),
                template.limit(),
                template.privileged());
    }
}
