package org.batchdeck.workload.internal.site;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as it is today, by which its past jobs are judged.
 *
 * @param types by node, for those that were given one
 * @param grants by queue; none when the scheduler cannot be asked
 */
public record Site(List<Node> nodes, Map<String, String> types, Map<String, Grant> grants, List<Notice> notices) {
    public static final Site UNKNOWN = new Site(List.of(), Map.of(), Map.of(), List.of());

    /** It may wait for the scheduler. */
    static Site of(Cluster shown, Documents documents) {
        Cluster cluster = Frozen.presentOf(shown);
        Map<String, String> types = new HashMap<>();
        Notes.document(documents, cluster, Equipment.NODE.id())
                .read()
                .byName()
                .forEach((node, notes) ->
                        Optional.ofNullable(notes.get("type")).ifPresent(type -> types.put(node, type)));
        String why = "";
        if (cluster.can(Capability.WATCH)) {
            try {
                Snapshot now = cluster.snapshot(Set.of(Part.NODES, Part.QUEUES));
                List<Node> nodes = now.get(Part.NODES);
                Map<String, Grant> grants = new HashMap<>();
                for (Queue queue : now.get(Part.QUEUES)) {
                    grants.put(
                            queue.name(),
                            cluster.session()
                                    .grantOf(queue, serving(nodes, queue.name()).toList()));
                }
                return new Site(nodes, types, grants, List.of());
            } catch (Fault fault) {
                why = " " + fault.sentence();
            }
        }
        return new Site(
                List.of(),
                types,
                Map.of(),
                List.of(new Notice(
                        Notice.Kind.PARTIAL,
                        "The scheduler's default memory is unknown, so some idle memory may not have been asked for."
                                + why)));
    }

    public Grant grantOf(@Nullable String queue) {
        return queue == null ? Grant.NONE : grants.getOrDefault(queue, Grant.NONE);
    }

    /** Empty for a node that has none. */
    public String typeOf(String node) {
        return types.getOrDefault(node, "");
    }

    /** The type that all of a queue's nodes have; null if they differ or are unknown. */
    public @Nullable String typeOfQueue(@Nullable String queue) {
        return common(serving(nodes, Objects.toString(queue, "")).map(Node::name));
    }

    /** Likewise for the nodes that an attempt had. */
    public @Nullable String typeOfNodes(Attempt attempt) {
        return attempt.hosts() == null
                ? typeOfQueue(attempt.credentials().queue())
                : common(HostList.expand(attempt.hosts()).stream());
    }

    private @Nullable String common(Stream<String> names) {
        List<String> all = names.map(this::typeOf).distinct().limit(2).toList();
        return all.size() == 1 ? all.getFirst() : null;
    }

    private static Stream<Node> serving(List<Node> nodes, String queue) {
        return nodes.stream().filter(node -> node.queues().contains(queue));
    }
}
