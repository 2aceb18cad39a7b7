package org.batchdeck.statistics.internal.sampling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** Samples each queue. A node in several queues, or a job that waits in several, counts in each. */
@Component(service = Sampler.class)
public final class QueueSampler implements Sampler {
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.QUEUES, Part.NODES, Part.JOBS);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        Snapshot snapshot = cluster.snapshot(parts());
        Optional<List<Node>> nodes = Values.fresh(snapshot, Part.NODES);
        Optional<Map<String, List<Job>>> jobs =
                Values.fresh(snapshot, Part.JOBS).map(QueueSampler::byQueue);
        List<Sample> samples = new ArrayList<>();
        for (Queue queue : Values.fresh(snapshot, Part.QUEUES).orElse(List.of())) {
            Values values = nodes.map(all -> NodeGauges.ofAll(
                            all.stream()
                                    .filter(node -> node.queues().contains(queue.name()))
                                    .toList(),
                            queue.slots()))
                    .orElseGet(Values::new);
            jobs.ifPresent(all -> JobGauges.put(
                    all.getOrDefault(queue.name(), List.of()), Values.timeOf(snapshot, Part.JOBS), values));
            samples.add(values.of(Scope.QUEUE, queue.name()));
        }
        return samples;
    }

    /** A million jobs name only a few choices of queues, so each is taken apart once. */
    private static Map<String, List<Job>> byQueue(List<Job> jobs) {
        Map<String, List<Job>> byQueue = new HashMap<>();
        jobs.stream()
                .collect(Collectors.groupingBy(
                        job -> Objects.toString(job.credentials().queue(), "")))
                .forEach((choice, alike) -> Words.items(choice).stream()
                        .map(instance -> instance.replaceFirst("@.*", ""))
                        .distinct()
                        .forEach(name -> byQueue.computeIfAbsent(name, key -> new ArrayList<>())
                                .addAll(alike)));
        return byQueue;
    }
}
