package org.batchdeck.resources.internal.distribution;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.osgi.service.component.annotations.Component;

/** Records the distribution, so that its past is read from some fifty gauges however many nodes there are. */
@Component(service = Sampler.class)
public final class DistributionSampler implements Sampler {
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        List<Node> nodes = cluster.snapshot(parts())
                .reading(Part.NODES)
                .filter(reading -> reading.failure() == null)
                .map(Reading::value)
                .orElse(null);
        if (nodes == null) {
            return List.of();
        }
        Map<String, Double> values = new HashMap<>();
        for (DistributionDataset.Row row : DistributionDataset.rows(nodes)) {
            Distribution it = row.it();
            IntStream.range(0, Distribution.BUCKETS)
                    .forEach(bucket -> values.put(
                            gauge(it.measure(), "p" + bucket),
                            it.counts().get(bucket).doubleValue()));
            values.put(gauge(it.measure(), DistributionDataset.UNKNOWN), (double) it.unknown());
            Optional.ofNullable(it.deviation())
                    .ifPresent(points -> values.put(gauge(it.measure(), DistributionDataset.DEVIATION), points));
            Optional.ofNullable(row.stranded()).ifPresent(cores -> values.put(Stranding.COLUMN, cores.doubleValue()));
        }
        return List.of(new Sample(Scope.CLUSTER, "", values));
    }

    /** The gauge that holds a column of a measure's row. */
    static String gauge(Measure measure, String column) {
        return column.equals(Stranding.COLUMN) ? column : "nodes-" + measure.id() + "-" + column;
    }
}
