package org.batchdeck.connector.slurm.internal.settings;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.text.Words;

/** What would happen if the controller read this configuration now. */
record Reconfiguring(Site site, SlurmConf conf, List<Node> nodes) {
    /** Why the controller would not survive it; empty if nothing is known against it. */
    Optional<String> hazard() {
        Set<String> differing = new HashSet<>(conf.nodes());
        nodes.stream()
                .filter(node -> !Site.isDynamic(node))
                .map(Node::name)
                .filter(name -> !differing.remove(name))
                .toList()
                .forEach(differing::add);
        // Slurm does not list cloud nodes that are off.
        conf.stanzas(SlurmConf.NODE).stream()
                .filter(line -> line.text("State").orElse("").equalsIgnoreCase("CLOUD"))
                .forEach(line -> HostList.expand(line.name()).forEach(differing::remove));
        if (!differing.isEmpty() && !nodes.isEmpty() && !site.restartsToReconfigure()) {
            return Optional.of("A reconfigure would stop the controller, since it and slurm.conf differ in node "
                    + PartitionLines.compressed(differing) + "; restart it instead.");
        }
        return new PartitionLines(conf, nodes).hazard().map(why -> "A reconfigure would stop the controller. " + why);
    }

    /**
     * Names the live values that the file does not have, whoever set them.
     *
     * @param meant the ids of the controller's settings that are being changed
     */
    List<String> warnings(Set<String> meant) {
        List<String> lost =
                new ArrayList<>(site.setting("ReconfigFlags").contains("KeepPartInfo") ? List.of() : ofPartitions());
        lost.addAll(ofNodes());
        Map<String, String> live = ControllerKeys.values(site.config());
        ControllerKeys.ALL.stream()
                .filter(key -> key.route() == Key.Route.LIVE && !meant.contains(key.id()))
                .filter(key -> !key.same(live.getOrDefault(key.id(), ""), key.read(conf.global(key.word()))))
                .forEach(key -> lost.add("the scheduler's " + key.id()));
        return lost.isEmpty()
                ? List.of()
                : List.of("The reconfigure discards the live values that slurm.conf does not have: "
                        + String.join("; ", lost) + ".");
    }

    private List<String> ofPartitions() {
        PartitionLines lines = new PartitionLines(conf, nodes);
        boolean keepsState = site.setting("ReconfigFlags").contains("KeepPartState");
        List<String> lost = new ArrayList<>();
        List<Queue> queues = site.queues().get();
        for (Queue queue : queues) {
            Stanza line = conf.partition(queue.name()).orElse(null);
            List<String> ids = PartitionKeys.ALL.stream()
                    .filter(key -> !(keepsState && key.equals(PartitionKeys.STATE)))
                    .filter(key -> line == null
                            || !(lines.has(line, key, queue.settings().getOrDefault(key.id(), ""))
                                    || follows(queue, line, key)))
                    .map(Key::id)
                    .toList();
            if (!ids.isEmpty()) {
                lost.add((line == null ? "all" : "the " + Words.some(ids)) + " of partition " + queue.name());
            }
        }
        conf.stanzas(SlurmConf.PARTITION).stream()
                .map(Stanza::name)
                .filter(name -> queues.stream().noneMatch(queue -> queue.name().equals(name)))
                .forEach(name -> lost.add("the absence of partition " + name));
        return lost;
    }

    /** Whether it only has the cluster's mode, which the file is about to change. */
    private boolean follows(Queue queue, Stanza line, Key key) {
        return key.equals(PartitionKeys.PREEMPT_MODE)
                && line.text(key.word()).isEmpty()
                && key.same(queue.settings().getOrDefault(key.id(), ""), key.read(site.setting(key.word())));
    }

    private List<String> ofNodes() {
        Map<String, Node> byName = nodes.stream().collect(Collectors.toMap(Node::name, node -> node));
        List<String> lost = new ArrayList<>();
        for (Key key : NodeKeys.FILED) {
            List<String> differing = conf.stanzas(SlurmConf.NODE).stream()
                    .flatMap(line -> HostList.expand(line.name()).stream()
                            .filter(name -> byName.get(name) instanceof Node node
                                    && !key.same(
                                            node.details().settings().getOrDefault(key.id(), ""), line.value(key, ""))))
                    .toList();
            if (!differing.isEmpty()
                    && (key.equals(NodeKeys.WEIGHT)
                            || site.setting("NodeFeaturesPlugins").isEmpty())) {
                lost.add("the " + key.id() + " of " + PartitionLines.compressed(differing));
            }
        }
        return lost;
    }
}
