package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The nodes that sinfo lists, once for each of their partitions. */
final class Nodes {
    private static final List<NodeField> EXTRAS = List.of(
            NodeField.GRES,
            NodeField.GRES_USED,
            NodeField.SHAPE,
            NodeField.WEIGHT,
            NodeField.VERSION,
            NodeField.COMMENT);

    /** Slurm's "no value", divided by 100, can appear as a load. */
    private static final double IMPOSSIBLE_LOAD = 1e7;

    private Nodes() {}

    static List<Node> read(Commands commands) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        Map<String, List<String>> queues = new HashMap<>();
        Consumer<Listing<NodeField>> collect = row -> {
            String name = row.text(NodeField.NAME);
            // A partition with no nodes has a row too.
            if (!name.isEmpty()) {
                List<String> own = queues.computeIfAbsent(name, key -> new ArrayList<>(1));
                own.add(row.text(NodeField.PARTITION));
                nodes.computeIfAbsent(name, key -> node(row, Collections.unmodifiableList(own)));
            }
        };
        commands.list(NodeField.class, collect, "sinfo", "--Node");
        return List.copyOf(nodes.values());
    }

    /** @param complete the base state and its flags, such as {@code mixed+drain} */
    static NodeState state(String complete, boolean coresInUse) {
        List<String> words = List.of(complete.toLowerCase(Locale.ROOT).split("\\+"));
        boolean asleep = hasAny(words, "powered_down", "powering_down");
        if (hasAny(words, "down", "error", "invalid_reg", "reboot_issued")
                || (words.contains("not_responding") && !asleep && !words.contains("powering_up"))) {
            return NodeState.DOWN;
        }
        if (hasAny(words, "drain", "fail", "maintenance")) {
            return coresInUse || words.contains("completing") ? NodeState.DRAINING : NodeState.DRAINED;
        }
        return switch (words.getFirst()) {
            case "idle" -> asleep ? NodeState.ASLEEP : NodeState.IDLE;
            case "mixed" -> NodeState.MIXED;
            case "allocated" -> NodeState.ALLOCATED;
            default -> NodeState.UNKNOWN;
        };
    }

    private static Node node(Listing<NodeField> row, List<String> queues) {
        // Allocated, idle, other and total.
        Integer usedCores = row.parsed(NodeField.CPUS, all -> Amounts.count(all.split("/", -1)[0]));
        Integer cores = row.parsed(NodeField.CPUS, all -> Amounts.count(all.substring(all.lastIndexOf('/') + 1)));
        boolean busy = usedCores != null && usedCores > 0;
        NodeState state = state(row.text(NodeField.STATE), busy);
        Long configured = bytes(row, NodeField.MEMORY);
        // 1 MiB is Slurm's default for a node whose memory was never configured.
        Long memory = configured == null || configured <= Amounts.MIB ? null : configured;
        Long allocatedMemory = bytes(row, NodeField.ALLOCATED_MEMORY);
        boolean memoryUntracked = busy && allocatedMemory != null && allocatedMemory == 0;
        String reason = row.text(NodeField.REASON).equals("none") ? null : row.value(NodeField.REASON);
        return new Node(
                row.text(NodeField.NAME),
                state,
                row.text(NodeField.STATE),
                reason,
                queues,
                Words.items(Objects.requireNonNullElse(row.value(NodeField.FEATURES), "")),
                new Resources(cores, 1, Gres.gpus(row.text(NodeField.GRES)), memory),
                new Resources(
                        usedCores,
                        busy ? 1 : 0,
                        Gres.gpus(row.text(NodeField.GRES_USED)),
                        memoryUntracked ? null : allocatedMemory),
                // The controller keeps the last figures of a node that has stopped answering.
                state == NodeState.DOWN || state == NodeState.ASLEEP ? Node.Readings.UNKNOWN : readings(row, memory),
                extras(row, reason != null));
    }

    private static Node.Readings readings(Listing<NodeField> row, @Nullable Long memory) {
        Long free = bytes(row, NodeField.FREE_MEMORY);
        String load = row.text(NodeField.LOAD);
        double number = load.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(load) : IMPOSSIBLE_LOAD;
        return new Node.Readings(
                number < IMPOSSIBLE_LOAD ? number : null,
                memory == null || free == null || free > memory ? null : memory - free,
                null);
    }

    private static Map<String, String> extras(Listing<NodeField> row, boolean hasReason) {
        Map<String, String> extras = new HashMap<>(row.extras(EXTRAS));
        Instant since = row.time(NodeField.REASON_TIME);
        if (hasReason && since != null) {
            extras.put("ReasonTime", since.toString());
            extras.put("ReasonUser", row.text(NodeField.REASON_USER));
        }
        return Map.copyOf(extras);
    }

    private static @Nullable Long bytes(Listing<NodeField> row, NodeField field) {
        return row.parsed(field, text -> Amounts.bytes(text, Amounts.MIB));
    }

    private static boolean hasAny(List<String> words, String... wanted) {
        return Arrays.stream(wanted).anyMatch(words::contains);
    }
}
