package org.batchdeck.simulator.trial;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationRhythm;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.simulator.Amounts;

/** A cluster as it is today, as the machine of a trial. Every node counts, whatever its state. */
public final class ClusterPlant {
    public static final Set<Part<?>> PARTS = Set.of(
            Part.NODES, Part.QUEUES, Part.CREDENTIALS, Part.SHARES, Part.LIMITS, Part.RESERVATIONS, Part.LICENSES);

    private static final Map<ReservationSetting, String> ACCESS = new TreeMap<>(Map.of(
            ReservationSetting.USERS,
            Credential.USER,
            ReservationSetting.GROUPS,
            Credential.GROUP,
            ReservationSetting.ACCOUNTS,
            Credential.ACCOUNT,
            ReservationSetting.QOS,
            Credential.QOS,
            ReservationSetting.QUEUES,
            Credential.QUEUE));

    private final Period period;
    private final ZoneId zone;
    private final List<String> unmodelled = new ArrayList<>();

    private ClusterPlant(Workload workload, ZoneId zone) {
        long last = workload.jobs().stream().mapToLong(RecordedJob::end).max().orElseThrow();
        period = new Period(
                Instant.ofEpochSecond(workload.from()), Instant.ofEpochSecond(Math.max(workload.from(), last) + 1));
        this.zone = zone;
    }

    /** @param zone in which reservations repeat */
    public static Plant of(Snapshot snapshot, Workload workload, ZoneId zone) {
        return of(snapshot, snapshot.find(Part.SHARES).orElse(List.of()), workload, zone);
    }

    /** With these shares in place of the snapshot's. */
    public static Plant of(Snapshot snapshot, List<Share> shares, Workload workload, ZoneId zone) {
        return new ClusterPlant(workload, zone).plant(snapshot, shares);
    }

    /** The times of a reservation that lie in a workload's period. */
    static List<ReservationSlot> slotsOf(Reservation reservation, Workload workload, ZoneId zone) {
        return new ClusterPlant(workload, zone).slotsWithin(reservation);
    }

    private List<ReservationSlot> slotsWithin(Reservation it) {
        return slots(it)
                .filter(slot ->
                        endOf(slot).isAfter(period.from()) && slot.start().isBefore(period.to()))
                .toList();
    }

    private Plant plant(Snapshot snapshot, List<Share> shares) {
        List<Plant.Host> hosts = snapshot.get(Part.NODES).stream()
                .filter(node -> !node.is(NodeDetails.Mark.FUTURE)
                        && !node.queues().isEmpty()
                        && Objects.requireNonNullElse(node.installed().cores(), 0) > 0)
                .map(ClusterPlant::host)
                .toList();
        if (hosts.isEmpty()) {
            throw Fault.failed("The cluster has no node with cores in a queue.");
        }
        snapshot.find(Part.LICENSES).orElse(List.of()).stream()
                .filter(it -> it.total() != null)
                .forEach(it -> unmodelled.add("Licence " + it.key()));
        Map<String, Map<String, String>> queues = new TreeMap<>();
        snapshot.find(Part.QUEUES).orElse(List.of()).forEach(queue -> queues.put(queue.name(), queue.settings()));
        Plant.Rules rules = new Plant.Rules(
                queues,
                snapshot.find(Part.CREDENTIALS).orElse(List.of()),
                shares.stream()
                        .map(it -> new Share(
                                it.holder(),
                                it.account(),
                                it.shares(),
                                it.target(),
                                null,
                                null,
                                null,
                                null,
                                Collections.nCopies(it.windows().size(), 0.0)))
                        .toList(),
                snapshot.find(Part.LIMITS).orElse(List.of()).stream()
                        .flatMap(this::limit)
                        .toList(),
                snapshot.find(Part.RESERVATIONS).orElse(List.of()).stream()
                        .flatMap(this::closures)
                        .toList());
        return new Plant(
                hosts,
                hosts.stream().allMatch(host -> host.size().memoryBytes() > 0),
                hosts.stream().anyMatch(host -> host.size().gpus() > 0),
                rules,
                List.of(),
                unmodelled.stream().distinct().toList());
    }

    private static Plant.Host host(Node node) {
        Resources has = node.installed();
        Map<String, String> settings = node.details().settings();
        return new Plant.Host(
                node.name(),
                new Amounts(
                        Objects.requireNonNull(has.cores()),
                        Objects.requireNonNullElse(has.memoryBytes(), 0L),
                        Objects.requireNonNullElse(has.gpus(), 0)),
                node.queues(),
                Long.parseLong(settings.getOrDefault(NodeSetting.WEIGHT.id(), "0")),
                String.join(",", node.queues()));
    }

    /** The recorded jobs have passed the limits on a single job, and on submitting. */
    private Stream<Limit> limit(Limit it) {
        if (it.scope() == Limit.Scope.PER_JOB || it.measure() == Limit.Measure.SUBMITTED_JOBS) {
            return Stream.empty();
        }
        if (!Quotas.enforces(it)) {
            unmodelled.add("Limit " + it.setting() + " of " + it.holder().words());
            return Stream.empty();
        }
        return Stream.of(new Limit(
                it.holder(),
                it.setting(),
                it.measure(),
                it.resource(),
                it.scope(),
                it.covers(),
                it.soft(),
                it.hard(),
                null));
    }

    private Stream<Plant.Closure> closures(Reservation it) {
        List<ReservationSlot> slots = slotsWithin(it);
        List<String> hosts = HostList.expand(Objects.requireNonNullElse(it.hosts(), ""));
        if (!slots.isEmpty() && (hosts.isEmpty() || it.settings().has(ReservationSetting.TASKS))) {
            unmodelled.add("Reservation " + it.name() + ", which holds no whole nodes");
            return Stream.empty();
        }
        List<Credential.Ref> admitted = ACCESS.entrySet().stream()
                .flatMap(kind -> it.settings().list(kind.getKey()).stream()
                        .map(name -> new Credential.Ref(kind.getValue(), name)))
                .toList();
        return slots.stream()
                .map(slot -> new Plant.Closure(
                        hosts, slot.start().getEpochSecond(), endOf(slot).getEpochSecond(), admitted));
    }

    /** One without end ends with the period. */
    private Instant endOf(ReservationSlot slot) {
        return Objects.requireNonNullElse(slot.end(), period.to());
    }

    /** One that repeats is taken to have done so all through the period. */
    private Stream<ReservationSlot> slots(Reservation it) {
        Instant from = Objects.requireNonNull(period.from());
        Instant to = Objects.requireNonNull(period.to());
        Instant end = it.end();
        Optional<String> repeat = it.settings().text(ReservationSetting.REPEAT);
        if (end == null || repeat.isEmpty()) {
            return Stream.of(new ReservationSlot(it.start(), end));
        }
        ZonedDateTime next = it.start().atZone(zone);
        ZonedDateTime first =
                next.minusWeeks(Math.max(0, Duration.between(from, it.start()).toDays() / 7 + 2));
        Duration length = Duration.between(it.start(), end);
        return new ReservationRhythm(first, length, ReservationRhythm.days(repeat.get(), next))
                .from(from.minus(length))
                .takeWhile(slot -> slot.start().isBefore(to));
    }
}
