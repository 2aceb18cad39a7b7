package org.batchdeck.statistics.internal.sampling;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.osgi.service.component.annotations.Component;

/** Samples the cluster as a whole, in which each node and job counts once. */
@Component(service = Sampler.class)
public final class ClusterSampler implements Sampler {
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES, Part.JOBS);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        Snapshot snapshot = cluster.snapshot(parts());
        Values values = Values.fresh(snapshot, Part.NODES)
                .map(nodes -> NodeGauges.ofAll(nodes, null))
                .orElseGet(Values::new);
        Values.fresh(snapshot, Part.JOBS)
                .ifPresent(jobs -> JobGauges.put(jobs, Values.timeOf(snapshot, Part.JOBS), values));
        boolean partial = parts().stream()
                .anyMatch(part -> snapshot.reading(part).map(Reading::partial).isPresent());
        return List.of(values.put(Gauge.PARTIAL, partial ? 1 : 0).of(Scope.CLUSTER, ""));
    }
}
