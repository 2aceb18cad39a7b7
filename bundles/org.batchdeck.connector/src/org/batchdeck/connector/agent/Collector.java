package org.batchdeck.connector.agent;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.States;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Turns pictures of a cluster into observations, through every {@link Sampler}, and records them. */
@Component(service = Collector.class)
public final class Collector {
    /** A look that is a little late leaves no gap. */
    private static final Duration LASTS = Duration.ofSeconds(150);

    private static final Duration REPLAYED_FOR = Duration.ofMinutes(1);

    private final Recordings recordings;
    private final List<Sampler> samplers;
    private final Map<Cluster, AtomicReference<Instant>> replayed = Collections.synchronizedMap(new WeakHashMap<>());

    @Activate
    public Collector(
            @Reference Recordings recordings,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Sampler> samplers) {
        this.recordings = recordings;
        this.samplers = List.copyOf(samplers);
    }

    /**
     * Makes sure that the recordings are as up to date as they can be made: a cluster that can replay its past does so,
     * and a mirror is brought up to date. It is cheap to call before each question, and never asks a real scheduler.
     */
    public void catchUp(Cluster cluster) {
        cluster.upstream().catchUp();
        if (!cluster.can(Capability.REPLAY)) {
            return;
        }
        AtomicReference<Instant> last = replayed.computeIfAbsent(cluster, key -> new AtomicReference<>(Instant.EPOCH));
        synchronized (last) {
            Instant now = cluster.playback().map(Playback::collectable).orElseGet(Instant::now);
            if (last.get().equals(Instant.EPOCH)
                    || Duration.between(last.get(), now).abs().compareTo(REPLAYED_FOR) > 0) {
                recordings.record(cluster.name(), sink -> replay(cluster, sink));
                last.set(cluster.playback().isPresent() ? now : Instant.now());
            }
        }
    }

    /** What must be read for an observation. */
    Set<Part<?>> parts() {
        Set<Part<?>> parts = new HashSet<>(States.parts());
        samplers.forEach(sampler -> parts.addAll(sampler.parts()));
        return parts;
    }

    /** A sampler that fails costs only its own samples. */
    public List<Sample> samples(Cluster cluster, Snapshot snapshot, Consumer<Fault> failed) {
        List<Sample> samples = new ArrayList<>();
        Cluster moment = Frozen.showing(cluster, snapshot);
        for (Sampler sampler : samplers) {
            try {
                samples.addAll(sampler.sample(moment));
            } catch (RuntimeException e) {
                failed.accept(Fault.of(e));
            }
        }
        return samples;
    }

    void record(Cluster cluster, Instant time, Snapshot snapshot, List<Sample> samples) {
        recordings.record(
                cluster.name(),
                sink -> sink.accept(observation(time, LASTS, States.of(snapshot, new HashMap<>()), samples)));
    }

    /** Runs under the recordings' lock, so a second process replays only what the first has left. */
    private void replay(Cluster cluster, Consumer<Observation> sink) {
        Instant after =
                recordings.extent(cluster.name()).map(Recordings.Extent::last).orElse(null);
        Map<Record, String> texts = new HashMap<>();
        cluster.session().replay(after, (snapshot, lasts) -> {
            Instant time = snapshot.reading(Part.NODES).orElseThrow().time();
            sink.accept(observation(time, lasts, States.of(snapshot, texts), samples(cluster, snapshot, fault -> {
                throw fault;
            })));
        });
    }

    /** Several may sample one thing, such as a head node that also computes. Where they differ, the last holds. */
    private static Observation observation(
            Instant time, Duration lasts, Map<String, Map<String, String>> states, List<Sample> samples) {
        Map<List<Object>, Sample> bySubject = new LinkedHashMap<>();
        for (Sample sample : samples) {
            bySubject.merge(List.of(sample.scope(), sample.subject()), sample, (first, second) -> {
                Map<String, Double> values = new HashMap<>(first.values());
                values.putAll(second.values());
                return new Sample(first.scope(), first.subject(), values);
            });
        }
        return new Observation(time, lasts, List.copyOf(bySubject.values()), states);
    }
}
