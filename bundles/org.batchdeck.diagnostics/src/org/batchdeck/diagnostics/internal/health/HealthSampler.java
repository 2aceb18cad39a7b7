package org.batchdeck.diagnostics.internal.health;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Vitals;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Samples the scheduler's figures. A counter is recorded as a rate, so that its resets leave no mark. */
@Component(service = Sampler.class)
public final class HealthSampler implements Sampler {
    static final String CALLS = "per-minute";

    private final Documents documents;

    @Activate
    public HealthSampler(@Reference Documents documents) {
        this.documents = documents;
    }

    static String gauge(Vitals.Figure figure) {
        return "scheduler-" + Words.id(figure.name()) + (figure.counts() ? "-per-minute" : "");
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.HEALTH, Part.JOBS);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        Snapshot snapshot = cluster.snapshot(parts());
        Map<String, Double> values = new HashMap<>();
        List<Sample> samples = new ArrayList<>();
        fresh(snapshot, Part.JOBS)
                .ifPresent(
                        jobs -> Stream.of(Depth.values()).forEach(depth -> values.put(depth.gauge(), depth.in(jobs))));
        fresh(snapshot, Part.HEALTH).ifPresent(health -> {
            health.figures().forEach((figure, value) -> {
                if (!figure.counts()) {
                    values.put(gauge(figure), value);
                }
            });
            Counts now = Counts.of(
                    health, snapshot.reading(Part.HEALTH).orElseThrow().time());
            exchange(cluster, now).ifPresent(earlier -> {
                values.putAll(now.figuresPerMinute(earlier));
                now.callsPerMinute(earlier)
                        .forEach((key, rate) -> samples.add(new Sample(Scope.CALLS, key, Map.of(CALLS, rate))));
            });
        });
        if (!values.isEmpty()) {
            samples.add(new Sample(Scope.CLUSTER, "", values));
        }
        return samples;
    }

    /** The last counts are kept in a file, so that a collection from cron has rates too. */
    private Optional<Counts> exchange(Cluster cluster, Counts now) {
        if (now.figures().isEmpty() && now.calls().isEmpty()) {
            return Optional.empty();
        }
        JsonFile<Counts> file =
                new JsonFile<>(documents.folder(cluster.name()).resolve("tasks/collect.health.json"), Counts.class, 1);
        try {
            return file.read();
        } finally {
            file.write(now);
        }
    }

    private static <T> Optional<T> fresh(Snapshot snapshot, Part<T> part) {
        return snapshot.reading(part)
                .filter(reading -> reading.failure() == null)
                .flatMap(reading -> snapshot.find(part));
    }
}
