package org.batchdeck.resources.internal.queue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;

/**
 * A queue with its nodes and jobs. A node in several queues counts in each.
 *
 * @param nodes null when the nodes are unknown
 * @param jobs null when the jobs are unknown
 */
record QueueUse(
        Queue queue, @Nullable List<Node> nodes, @Nullable List<Job> jobs) {
    static final Set<Part<?>> PARTS = Set.of(Part.QUEUES, Part.NODES, Part.JOBS);

    static List<QueueUse> of(List<Queue> queues, Snapshot snapshot) {
        Optional<Map<String, List<Node>>> nodes = snapshot.find(Part.NODES).map(all -> byQueue(all, Node::queues));
        Optional<Map<String, List<Job>>> jobs = snapshot.find(Part.JOBS).map(all -> byQueue(all, Job::queues));
        return queues.stream()
                .map(queue -> new QueueUse(
                        queue,
                        nodes.map(known -> known.getOrDefault(queue.name(), List.of()))
                                .orElse(null),
                        jobs.map(known -> known.getOrDefault(queue.name(), List.of()))
                                .orElse(null)))
                .toList();
    }

    boolean startsJobs() {
        return queue.state() != QueueState.STOPPED && queue.state() != QueueState.CLOSED;
    }

    @Nullable
    Long overNodes(Totals.Amount<Node> amount) {
        return nodes == null ? null : Totals.sum(nodes, amount);
    }

    @Nullable
    Long overJobs(JobState state, Totals.Amount<Job> amount) {
        return jobs == null
                ? null
                : Totals.sum(jobs.stream().filter(job -> job.state() == state).toList(), amount);
    }

    private static <T> Map<String, List<T>> byQueue(List<T> items, Function<T, List<String>> queuesOf) {
        Map<String, List<T>> byQueue = new HashMap<>();
        for (T item : items) {
            queuesOf.apply(item)
                    .forEach(name -> byQueue.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(item));
        }
        return byQueue;
    }
}
