package org.batchdeck.connector.change;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationRhythm;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The running jobs and the reservations that stand in the way of a reservation. */
final class Collisions {

    private final Settings<ReservationSetting> wanted;
    private final Snapshot cluster;
    private final @Nullable String ownId;
    private final Instant horizon;
    private final List<ReservationSlot> slots;
    private final Set<String> hosts;
    private final Set<String> taken = new HashSet<>();

    /**
     * @param wanted with a start
     * @param ownId of the reservation, if it exists already
     */
    Collisions(Settings<ReservationSetting> wanted, Snapshot cluster, @Nullable String ownId) {
        this.wanted = wanted;
        this.cluster = cluster;
        this.ownId = ownId;
        ReservationSlot first = ReservationSlot.of(wanted);
        horizon = first.start().plus(ReservationRhythm.LOOK_AHEAD);
        slots = first.repeated(wanted, ZoneId.systemDefault(), horizon);
        hosts = new HashSet<>(wanted.text(ReservationSetting.HOSTS)
                .map(HostList::expand)
                .orElseGet(() -> suitable().map(Node::name).toList()));
    }

    List<String> sentences() {
        List<String> jobs = cluster.get(Part.JOBS).stream()
                .filter(job -> outlasts(job) && takes(job.hosts()))
                .map(Job::id)
                .sorted(NaturalOrder::compare)
                .toList();
        List<String> others = cluster.get(Part.RESERVATIONS).stream()
                .filter(other -> overlaps(other) && takes(other.hosts()))
                .map(other -> other.name().isEmpty() ? other.id() : other.name())
                .sorted(NaturalOrder::compare)
                .toList();
        String name = "Reservation "
                + Words.oneLine(wanted.text(ReservationSetting.NAME).orElse(String.valueOf(ownId)));
        List<String> sentences = new ArrayList<>();
        boolean picked = !wanted.has(ReservationSetting.HOSTS)
                && (wanted.has(ReservationSetting.NODES) || wanted.has(ReservationSetting.TASKS));
        if (picked) {
            Optional<String> shortage = shortage();
            if (shortage.isEmpty()) {
                return List.of();
            }
            sentences.add(name + " needs " + shortage.get() + ", which may not be free then.");
        }
        String collides = name + (picked ? " competes with " : " collides with ");
        if (!jobs.isEmpty()) {
            sentences.add(collides + Words.count(jobs.size(), "job") + " that may still be running then: "
                    + Words.some(jobs) + ".");
        }
        if (!others.isEmpty()) {
            sentences.add(collides + Words.count(others.size(), "reservation") + ": " + Words.some(others) + ".");
        }
        return sentences;
    }

    /** Where the scheduler picks the nodes, it avoids the taken ones, so those matter only if too few are left. */
    private Optional<String> shortage() {
        List<Node> free = suitable()
                .filter(node -> !taken.contains(node.name())
                        && Objects.equals(
                                node.coresInService(), node.installed().cores()))
                .toList();
        long nodes = wanted.number(ReservationSetting.NODES).orElse(0L);
        long cores = wanted.number(ReservationSetting.TASKS).orElse(0L)
                * wanted.number(ReservationSetting.TASK_CORES).orElse(1L);
        if (free.size() < nodes) {
            return Optional.of(Words.count(nodes, "node"));
        }
        Long freeCores = Totals.sum(free, node -> node.installed().cores());
        return freeCores != null && freeCores < cores ? Optional.of(Words.count(cores, "core")) : Optional.empty();
    }

    private Stream<Node> suitable() {
        return cluster.get(Part.NODES).stream()
                .filter(node -> node.features().containsAll(wanted.list(ReservationSetting.FEATURES))
                        && node.queues().containsAll(wanted.list(ReservationSetting.QUEUE)));
    }

    private boolean outlasts(Job job) {
        Instant started = job.times().start();
        if (started == null
                || (job.state() != JobState.RUNNING && job.state() != JobState.SUSPENDED)
                || (ownId != null && ownId.equals(job.details().asked().reservation()))) {
            return false;
        }
        return job.latestEnd().map(slots.getFirst().start()::isBefore).orElse(true);
    }

    private boolean overlaps(Reservation other) {
        Instant until = Objects.requireNonNullElse(slots.getLast().end(), horizon);
        return !other.id().equals(ownId)
                && other.state() != ReservationState.ENDED
                && ReservationSlot.of(other).repeated(other.settings(), ZoneId.systemDefault(), until).stream()
                        .anyMatch(slot -> slots.stream().anyMatch(slot::overlaps));
    }

    private boolean takes(@Nullable String hostList) {
        List<String> shared = hostList == null
                ? List.of()
                : HostList.expand(hostList).stream().filter(hosts::contains).toList();
        taken.addAll(shared);
        return !shared.isEmpty();
    }
}
