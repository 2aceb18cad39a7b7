package org.batchdeck.statistics.internal.sampling;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.osgi.service.component.annotations.Component;

/** Samples each compute node. */
@Component(service = Sampler.class)
public final class HostSampler implements Sampler {
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES, Part.JOBS);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        Snapshot snapshot = cluster.snapshot(parts());
        Optional<List<Job>> jobs = Values.fresh(snapshot, Part.JOBS);
        Optional<Map<String, Integer>> running = jobs.map(all -> byHost(all, JobState.RUNNING));
        Optional<Map<String, Integer>> suspended = jobs.map(all -> byHost(all, JobState.SUSPENDED));
        return Values.fresh(snapshot, Part.NODES).orElse(List.of()).stream()
                .map(node -> NodeGauges.ofOne(node)
                        .put(
                                Gauge.JOBS_RUNNING,
                                running.map(on -> on.getOrDefault(node.name(), 0))
                                        .orElse(null))
                        .put(
                                Gauge.JOBS_SUSPENDED,
                                suspended
                                        .map(on -> on.getOrDefault(node.name(), 0))
                                        .orElse(null))
                        .of(Scope.HOST, node.name()))
                .toList();
    }

    private static Map<String, Integer> byHost(List<Job> jobs, JobState state) {
        Map<String, Integer> counts = new HashMap<>();
        for (Job job : jobs) {
            String hosts = job.hosts();
            if (job.state() == state && hosts != null) {
                HostList.expand(hosts).forEach(host -> counts.merge(host, 1, Integer::sum));
            }
        }
        return counts;
    }
}
