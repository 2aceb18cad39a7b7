package org.batchdeck.connector.slurm.internal.live;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.slurm.internal.notation.Amounts;

/** What a partition hands its jobs unasked. */
final class Grants {
    private Grants() {}

    /** The partition's default memory goes before the cluster's. With neither, a job gets all of a node's. */
    static Grant of(Config config, Queue queue, List<Node> nodes) {
        int threads = nodes.stream().mapToInt(Grants::threads).max().orElse(1);
        for (Map<String, String> settings : List.of(queue.extra(), config.settings())) {
            List<Long> perCore = bytes(settings.getOrDefault("DefMemPerCPU", ""));
            List<Long> perNode = bytes(settings.getOrDefault("DefMemPerNode", ""));
            if (!perCore.isEmpty() || !perNode.isEmpty()) {
                return new Grant(threads, perCore, perNode);
            }
        }
        return new Grant(
                threads,
                List.of(),
                nodes.stream()
                        .flatMap(node -> Stream.ofNullable(node.installed().memoryBytes()))
                        .distinct()
                        .toList());
    }

    /** A node may be set up with as many CPUs as it has physical cores, and then has no siblings to hand out. */
    private static int threads(Node node) {
        NodeDetails.Hardware hardware = node.details().hardware();
        String perSocket = node.extra().getOrDefault("CoresPerSocket", "");
        boolean physical = perSocket.matches("\\d{1,6}")
                && hardware.sockets() != null
                && Objects.equals(node.installed().cores(), hardware.sockets() * Integer.parseInt(perSocket));
        return physical ? 1 : Objects.requireNonNullElse(hardware.threadsPerCore(), 1);
    }

    private static List<Long> bytes(String megabytes) {
        return megabytes.matches("[1-9]\\d{0,9}") ? List.of(Long.parseLong(megabytes) * Amounts.MIB) : List.of();
    }
}
