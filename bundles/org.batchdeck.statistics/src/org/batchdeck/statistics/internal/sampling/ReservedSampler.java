package org.batchdeck.statistics.internal.sampling;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Counts the cores that reservations hold and no job uses. Slurm's own reports charge these to the reservations' accounts. */
@Component(service = Sampler.class)
public final class ReservedSampler implements Sampler {
    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS, Part.RESERVATIONS);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        Snapshot snapshot = cluster.snapshot(parts());
        return Values.fresh(snapshot, Part.RESERVATIONS)
                .flatMap(all -> Values.fresh(snapshot, Part.JOBS)
                        .map(jobs -> idle(all, jobs, Values.timeOf(snapshot, Part.RESERVATIONS))))
                .map(cores -> new Values().put(Gauge.CORES_RESERVED_IDLE, cores).of(Scope.CLUSTER, ""))
                .stream()
                .toList();
    }

    /** Maintenance is downtime, and nobody's to pay for. */
    static @Nullable Long idle(List<Reservation> reservations, List<Job> jobs, Instant now) {
        Map<String, List<Job>> inside = jobs.stream()
                .filter(job ->
                        job.state() == JobState.RUNNING && job.details().asked().reservation() != null)
                .collect(Collectors.groupingBy(
                        job -> String.valueOf(job.details().asked().reservation())));
        List<Reservation> current = reservations.stream()
                .filter(one -> !one.start().isAfter(now)
                        && ReservationSlot.of(one).endsAfter(now)
                        && !one.settings().is(ReservationSetting.MAINTENANCE))
                .toList();
        return Totals.sum(
                current,
                one -> one.resources().cores() == null
                        ? null
                        : Math.max(
                                0,
                                one.resources().cores()
                                        - inside.getOrDefault(one.id(), List.of()).stream()
                                                .mapToLong(job -> Objects.requireNonNullElse(one.coresHeldBy(job), 0))
                                                .sum()));
    }
}
