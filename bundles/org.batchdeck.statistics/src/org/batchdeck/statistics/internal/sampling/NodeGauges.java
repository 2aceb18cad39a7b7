package org.batchdeck.statistics.internal.sampling;

import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;

/** The gauges that follow from nodes. */
final class NodeGauges {
    private NodeGauges() {}

    /** Of one node, whether or not it takes jobs. */
    static Values ofOne(Node node) {
        Node.Readings readings = node.readings();
        return new Values()
                .put(Gauge.CORES_INSTALLED, node.installed().cores())
                .put(Gauge.CORES_IN_SERVICE, node.coresInService())
                .put(Gauge.CORES_ALLOCATED, node.allocated().cores())
                .put(
                        Gauge.GPUS_ALLOCATED,
                        Objects.equals(node.installed().gpus(), 0)
                                ? null
                                : node.allocated().gpus())
                .put(
                        Gauge.CPU_UTILIZATION,
                        share(readings.busyCores(), node.installed().cores()))
                .put(Gauge.LOAD, readings.load())
                .put(Gauge.MEMORY_INSTALLED, node.installed().memoryBytes())
                .put(Gauge.MEMORY_USED, readings.usedMemoryBytes())
                .put(Gauge.MEMORY_AVAILABLE, memoryBeyond(readings.usedMemoryBytes(), node))
                .put(Gauge.PROCESSES, readings.processes())
                .put(Gauge.IO, readings.ioBytesPerSecond());
    }

    /** @param slots a queue's own counts, which then stand for its nodes' cores */
    static Values ofAll(List<Node> nodes, Queue.@Nullable SlotCounts slots) {
        Long installed =
                slots == null ? Totals.sum(nodes, node -> node.installed().cores()) : Long.valueOf(slots.total());
        Long inService = slots == null
                ? Totals.sum(nodes, Node::coresInService)
                : Long.valueOf(slots.used() + slots.available());
        Long allocated =
                slots == null ? Totals.sum(nodes, node -> node.allocated().cores()) : Long.valueOf(slots.used());
        return new Values()
                .put(Gauge.CORES_INSTALLED, installed)
                .put(Gauge.CORES_IN_SERVICE, inService)
                .put(Gauge.CORES_ALLOCATED, allocated)
                .put(Gauge.SLOT_UTILIZATION, Totals.ratio(allocated, inService))
                .put(Gauge.CPU_UTILIZATION, cpuUtilization(nodes))
                .put(Gauge.LOAD, Totals.mean(nodes, node -> node.readings().load()))
                .put(
                        Gauge.MEMORY_INSTALLED,
                        Totals.sum(nodes, node -> node.installed().memoryBytes()))
                .put(
                        Gauge.MEMORY_USED,
                        Totals.sum(nodes, node -> node.readings().usedMemoryBytes()))
                .put(Gauge.MEMORY_AVAILABLE, availableMemory(nodes))
                .put(Gauge.PROCESSES, Totals.sum(nodes, node -> node.readings().processes()))
                .put(Gauge.IO, Totals.sum(nodes, node -> node.readings().ioBytesPerSecond()));
    }

    /** A node that is not measured is left out of both sums, lest it pass for an idle one. */
    private static @Nullable Double cpuUtilization(List<Node> nodes) {
        double busy = 0;
        long inService = 0;
        for (Node node : nodes) {
            Double used = node.readings().busyCores();
            Integer cores = node.coresInService();
            if (used != null && cores != null) {
                busy += Math.min(used, cores);
                inService += cores;
            }
        }
        return Totals.ratio(busy, inService);
    }

    /**
     * What is free on a node that takes no jobs is not available. Where use is not measured, what is allocated stands
     * for it: those are often the emptiest nodes, and the sum would be far too low without them.
     */
    private static @Nullable Long availableMemory(List<Node> nodes) {
        return Totals.sum(
                nodes.stream().filter(NodeGauges::takesJobs).toList(),
                node -> memoryBeyond(
                        node.readings().usedMemoryBytes() != null
                                ? node.readings().usedMemoryBytes()
                                : node.allocated().memoryBytes(),
                        node));
    }

    private static boolean takesJobs(Node node) {
        return node.state() != NodeState.DRAINING && !Objects.equals(node.coresInService(), 0);
    }

    private static @Nullable Long memoryBeyond(@Nullable Long used, Node node) {
        Long installed = node.installed().memoryBytes();
        return installed == null || used == null ? null : Math.max(0, installed - used);
    }

    /** A scheduler may offer fewer cores than the node has, and the rest can be busy too. */
    private static @Nullable Double share(@Nullable Double busy, @Nullable Integer cores) {
        Double ratio = Totals.ratio(busy, cores);
        return ratio == null ? null : Math.min(1, ratio);
    }
}
