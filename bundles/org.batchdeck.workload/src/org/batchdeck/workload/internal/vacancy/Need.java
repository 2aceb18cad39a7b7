package org.batchdeck.workload.internal.vacancy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is looked for. With neither a number of nodes nor of tasks, it is each node of the list, or else one task.
 *
 * @param nodes how many the tasks are spread evenly over; 0 for any number
 * @param tasks 0 if it names none
 * @param gpus on each node, as is {@code memoryBytes}
 * @param queues all nodes come from one of these; with none, from anywhere
 * @param hosts the nodes to choose from; empty for all
 * @param whole whether its nodes must be empty
 * @param seconds null for without end
 */
public record Need(
        int nodes,
        int tasks,
        Task task,
        int gpus,
        long memoryBytes,
        List<String> features,
        List<String> queues,
        List<String> hosts,
        boolean whole,
        @Nullable Long seconds) {

    /** What must lie on one node. */
    public record Task(int cores, long memoryBytes) {
        public static final Task CORE = new Task(1, 0);
    }

    /** @param seconds null for without end */
    public static Need lasting(@Nullable Long seconds) {
        return new Need(0, 0, Task.CORE, 0, 0, List.of(), List.of(), List.of(), false, seconds);
    }

    public Need nodes(int count) {
        return new Need(count, tasks, task, gpus, memoryBytes, features, queues, hosts, whole, seconds);
    }

    public Need cores(int count) {
        return tasks(count, Task.CORE);
    }

    public Need tasks(int count, Task shape) {
        return new Need(nodes, count, shape, gpus, memoryBytes, features, queues, hosts, whole, seconds);
    }

    public Need onEachNode(int nodeGpus, long nodeMemoryBytes) {
        return new Need(nodes, tasks, task, nodeGpus, nodeMemoryBytes, features, queues, hosts, whole, seconds);
    }

    public Need features(List<String> all) {
        return new Need(nodes, tasks, task, gpus, memoryBytes, all, queues, hosts, whole, seconds);
    }

    public Need queues(List<String> any) {
        return new Need(nodes, tasks, task, gpus, memoryBytes, features, any, hosts, whole, seconds);
    }

    public Need hosts(List<String> names) {
        return new Need(nodes, tasks, task, gpus, memoryBytes, features, queues, names, whole, seconds);
    }

    public Need wholeNodes() {
        return new Need(nodes, tasks, task, gpus, memoryBytes, features, queues, hosts, true, seconds);
    }

    /** 0 when the tasks decide it. */
    int nodeCount() {
        return nodes == 0 && tasks == 0 ? Math.max(1, hosts.size()) : nodes;
    }

    /** The fewest tasks that a node is of use with. */
    int tasksPerNode() {
        return nodeCount() == 0 ? 1 : Math.max(1, Math.ceilDiv(tasks, nodeCount()));
    }

    /** How many of its tasks fit into this much of a node. */
    int tasksIn(Amount free) {
        if (free.cores() <= 0 || (gpus > 0 && free.gpus() < gpus) || (memoryBytes > 0 && free.memory() < memoryBytes)) {
            return 0;
        }
        long fitting = free.cores() / task.cores;
        return (int)
                (task.memoryBytes == 0
                        ? fitting
                        : Math.clamp((free.memory() - memoryBytes) / task.memoryBytes, 0, fitting));
    }

    /** What so many of its tasks take of one node. */
    Amount takenBy(int count) {
        return new Amount((long) count * task.cores, gpus, memoryBytes + count * task.memoryBytes);
    }
}
