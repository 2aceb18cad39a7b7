package org.batchdeck.diagnostics.internal.rule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Some nodes, by queue and by size, to tell whether jobs would fit on them. For one pass over the jobs. */
public final class Fleet {
    /** So many are gone through sooner than an answer is looked up. */
    private static final int FEW_SIZES = 8;

    private final Map<String, Map<Resources, Integer>> byQueue = new HashMap<>();
    private final Map<Resources, Integer> all = new HashMap<>();
    private final Map<Need, Boolean> answers = new HashMap<>();

    /** What a job needs at least, however it is spread. */
    private record Need(List<String> queues, int nodes, int cores, int nodeCores, int nodeGpus, long nodeMemory) {
        static Need of(Job job) {
            JobDetails.Asked asked = job.details().asked();
            Resources whole = job.resources();
            int most = Objects.requireNonNullElse(asked.nodes().most(), 0);
            return new Need(
                    job.queues(),
                    Objects.requireNonNullElse(asked.nodes().least(), 1),
                    Objects.requireNonNullElse(whole.cores(), 1),
                    (int) onOneNode(asked.perNode().cores(), asked.perTask().cores(), whole.cores(), most),
                    (int) onOneNode(asked.perNode().gpus(), asked.perTask().gpus(), whole.gpus(), most),
                    onOneNode(asked.perNode().memoryBytes(), asked.perTask().memoryBytes(), whole.memoryBytes(), most));
        }

        private static long onOneNode(
                @Nullable Number perNode, @Nullable Number perTask, @Nullable Number whole, int mostNodes) {
            return Math.max(
                    Math.max(perNode == null ? 0 : perNode.longValue(), perTask == null ? 0 : perTask.longValue()),
                    whole == null || mostNodes == 0 ? 0 : whole.longValue() / mostNodes);
        }

        /** What is unknown of a node is taken to be enough. */
        boolean fitsOn(Resources node) {
            return isEnough(node.cores(), nodeCores)
                    && isEnough(node.gpus(), nodeGpus)
                    && isEnough(node.memoryBytes(), nodeMemory);
        }

        private static boolean isEnough(@Nullable Number has, long needed) {
            return has == null || has.longValue() >= needed;
        }
    }

    public Fleet(List<Node> nodes) {
        for (Node node : nodes) {
            all.merge(node.installed(), 1, Integer::sum);
            node.queues()
                    .forEach(queue -> byQueue.computeIfAbsent(queue, key -> new HashMap<>())
                            .merge(node.installed(), 1, Integer::sum));
        }
    }

    /** Whether one of its queues, or the whole if it names none, has enough nodes of its size. */
    public boolean holds(Job job) {
        return all.size() <= FEW_SIZES ? holds(Need.of(job)) : answers.computeIfAbsent(Need.of(job), this::holds);
    }

    /** Whether the job's queues are known here, which a pattern such as {@code *.q} is not. */
    public boolean knows(Job job) {
        return !all.isEmpty() && byQueue.keySet().containsAll(job.queues());
    }

    /** Such as "2 nodes and 256 cores, with 128 cores on one node". */
    public static String needOf(Job job) {
        Need need = Need.of(job);
        List<String> onOne = new ArrayList<>();
        if (need.nodeCores > 1) {
            onOne.add(Words.count(need.nodeCores, "core"));
        }
        if (need.nodeGpus > 0) {
            onOne.add(Words.count(need.nodeGpus, "GPU"));
        }
        if (need.nodeMemory > 0) {
            onOne.add(Sizes.format(need.nodeMemory));
        }
        return Words.count(need.nodes, "node") + " and " + Words.count(need.cores, "core")
                + (onOne.isEmpty() ? "" : ", with " + String.join(" and ", onOne) + " on one node");
    }

    private boolean holds(Need need) {
        for (String queue : need.queues) {
            if (holds(need, byQueue.getOrDefault(queue, Map.of()))) {
                return true;
            }
        }
        return need.queues.isEmpty() && holds(need, all);
    }

    private static boolean holds(Need need, Map<Resources, Integer> sizes) {
        long nodes = 0;
        long cores = 0;
        for (Map.Entry<Resources, Integer> size : sizes.entrySet()) {
            if (need.fitsOn(size.getKey())) {
                nodes += size.getValue();
                cores += (long) size.getValue()
                        * Objects.requireNonNullElse(size.getKey().cores(), need.cores);
            }
        }
        return nodes >= need.nodes && cores >= need.cores;
    }
}
