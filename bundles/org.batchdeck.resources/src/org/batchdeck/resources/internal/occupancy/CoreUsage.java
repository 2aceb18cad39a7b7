package org.batchdeck.resources.internal.occupancy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Divides the cores of a cluster or a queue over time, so that each is counted once. */
final class CoreUsage {
    private final Occupancy all;
    private final @Nullable Queue queue;
    private final long[] edges;
    private final Levels jobs;
    private final Levels planned;
    private final Levels reserved;
    private final Levels maintenance;
    private final Levels inService;

    /** Means over a step; null is unknown. */
    record Step(
            Instant from,
            Instant to,
            boolean future,
            @Nullable Double inService,
            @Nullable Double jobs,
            double planned,
            @Nullable Double reservations,
            @Nullable Double maintenance) {
        @Nullable
        Double available() {
            return inService == null || jobs == null || reservations == null
                    ? null
                    : rounded(inService - jobs - planned - reservations);
        }
    }

    /**
     * @param queue null for the whole cluster
     * @param edges of the steps; the present is one, if it lies between them
     */
    CoreUsage(Occupancy all, @Nullable Queue queue, long[] edges) {
        this.all = all;
        this.queue = queue;
        this.edges = edges;
        jobs = new Levels(edges);
        planned = new Levels(edges);
        reserved = new Levels(edges);
        maintenance = new Levels(edges);
        inService = new Levels(edges);
        Map<String, List<Occupancy.Share>> shares = all.byNode();
        List<Occupancy.Share> unplaced = Objects.requireNonNullElse(shares.remove(""), List.of());
        unplaced.stream().filter(share -> isOfQueue(share.occupant())).forEach(share -> count(share, true));
        setAside(
                unplaced.stream().filter(share -> isOfQueue(share.occupant())).toList(),
                Double.POSITIVE_INFINITY,
                true);
        Map<String, List<Occupant>> awaited = unplaced.stream()
                .map(Occupancy.Share::occupant)
                .filter(one ->
                        one.source() instanceof Job job && job.details().asked().reservation() != null)
                .collect(Collectors.groupingBy(one ->
                        String.valueOf(((Job) one.source()).details().asked().reservation())));
        for (Node node : all.nodes()) {
            List<Occupancy.Share> own = Objects.requireNonNullElse(shares.remove(node.name()), List.of());
            if (queue == null || node.queues().contains(queue.name())) {
                count(node, own, awaited);
            }
        }
        // These ran on nodes that are no longer there.
        shares.values().stream()
                .flatMap(List::stream)
                .filter(share -> isOfQueue(share.occupant()))
                .forEach(share -> count(share, true));
        if (queue != null && queue.slots() != null) {
            inService.add(
                    all.now(),
                    Occupant.OPEN,
                    queue.slots().used() + queue.slots().available());
        }
    }

    /** @param recorded the cores in service, as they were sampled */
    List<Step> steps(List<Recordings.Point> recorded) {
        Levels sampled = new Levels(edges);
        Levels seen = new Levels(edges);
        for (Recordings.Point point : recorded) {
            sampled.add(point.from().getEpochSecond(), point.to().getEpochSecond(), point.mean());
            seen.add(point.from().getEpochSecond(), point.to().getEpochSecond(), 1);
        }
        double[] past = sampled.means();
        double[] weight = seen.means();
        double[] ahead = inService.means();
        double[] running = jobs.means();
        double[] expected = planned.means();
        double[] idle = reserved.means();
        double[] down = maintenance.means();
        return IntStream.range(0, past.length)
                .mapToObj(at -> {
                    boolean future = edges[at] >= all.now();
                    Double cores = future
                            ? Double.valueOf(rounded(ahead[at] - down[at]))
                            : weight[at] < 1e-6 ? null : Double.valueOf(rounded(past[at] / weight[at]));
                    return new Step(
                            Instant.ofEpochSecond(edges[at]),
                            Instant.ofEpochSecond(edges[at + 1]),
                            future,
                            cores,
                            edges[at + 1] <= all.knownFrom() ? null : rounded(running[at]),
                            rounded(expected[at]),
                            known(idle[at], cores),
                            known(down[at], cores));
                })
                .toList();
    }

    /** A queue with slots of its own counts its own jobs; any other, whatever is on its nodes. */
    private void count(Node node, List<Occupancy.Share> shares, Map<String, List<Occupant>> awaited) {
        boolean bySlots = queue != null && queue.slots() != null;
        boolean serves = serves(node, shares);
        if (serves && !bySlots) {
            inService.add(
                    all.now(),
                    Occupant.OPEN,
                    Objects.requireNonNullElse(node.installed().cores(), 0));
        }
        shares.stream()
                .filter(share -> !bySlots || isOfQueue(share.occupant()))
                .forEach(share -> count(share, serves || bySlots));
        if (shares.stream().anyMatch(share -> !share.occupant().isJob())) {
            // A job that waits for a reservation will run somewhere in it.
            List<Occupancy.Share> withAwaited = new ArrayList<>(shares);
            shares.stream()
                    .filter(share -> !share.occupant().isJob())
                    .forEach(held -> awaited.getOrDefault(held.occupant().id(), List.of()).stream()
                            .filter(job -> job.from() < held.occupant().to()
                                    && job.to() > held.occupant().from())
                            .forEach(job -> withAwaited.add(new Occupancy.Share(
                                    -1,
                                    job,
                                    held.cores()
                                            * Objects.requireNonNullElse(
                                                    Totals.ratio(
                                                            job.cores(),
                                                            held.occupant().cores()),
                                                    0.0)))));
            setAside(withAwaited, Occupancy.sizeOf(node), serves);
        }
    }

    /** @param serves if not, the cores are in service only while the job has them */
    private void count(Occupancy.Share share, boolean serves) {
        Occupant one = share.occupant();
        if (one.isJob() && one.cores() != null) {
            jobs.add(one.from(), Math.min(one.to(), all.now()), share.cores() * one.activity());
            if (one.state() != JobState.SUSPENDED) {
                long from = Math.max(one.from(), all.now());
                (one.kind() == Occupant.Kind.JOB ? jobs : planned).add(from, one.to(), share.cores());
                inService.add(from, one.to(), serves ? 0 : share.cores());
            }
        }
    }

    /** Counts the cores of one node that are reserved and have no job, from each change on it to the next. */
    private void setAside(List<Occupancy.Share> shares, double size, boolean serves) {
        List<Occupancy.Share> starting = shares.stream()
                .sorted(Comparator.comparingLong(share -> share.occupant().from()))
                .toList();
        long[] changes = LongStream.concat(
                        LongStream.of(all.now()),
                        shares.stream()
                                .flatMapToLong(share -> LongStream.of(
                                        share.occupant().from(),
                                        share.occupant().to())))
                .sorted()
                .toArray();
        List<Occupancy.Share> present = new ArrayList<>();
        int next = 0;
        for (int at = 0; at + 1 < changes.length && (serves || changes[at] < all.now()); at++) {
            long moment = changes[at];
            while (next < starting.size() && starting.get(next).occupant().from() <= moment) {
                present.add(starting.get(next++));
            }
            present.removeIf(share -> share.occupant().to() <= moment);
            if (moment < changes[at + 1]) {
                double free = Math.max(0, size - sum(present, Occupant::isJob));
                double down = Math.min(free, idle(present, Occupant.Kind.MAINTENANCE));
                maintenance.add(moment, changes[at + 1], down);
                reserved.add(moment, changes[at + 1], Math.min(free - down, idle(present, Occupant.Kind.RESERVATION)));
            }
        }
    }

    private static double idle(List<Occupancy.Share> present, Occupant.Kind kind) {
        double idle = 0;
        for (Occupancy.Share held : present) {
            if (held.occupant().kind() == kind) {
                idle += Math.max(0, held.cores() - sum(present, one -> one.isJob() && one.isInside(held.occupant())));
            }
        }
        return idle;
    }

    private static double sum(List<Occupancy.Share> shares, Predicate<Occupant> wanted) {
        double sum = 0;
        for (Occupancy.Share share : shares) {
            sum += wanted.test(share.occupant()) ? share.cores() : 0;
        }
        return sum;
    }

    /** A node that is out of service stays so, unless only a maintenance reservation keeps it out. */
    private boolean serves(Node node, List<Occupancy.Share> shares) {
        return switch (node.state()) {
            case IDLE, MIXED, ALLOCATED, ASLEEP -> true;
            case DOWN, UNKNOWN -> false;
            case DRAINING, DRAINED ->
                !node.is(NodeDetails.Mark.DRAIN)
                        && shares.stream()
                                .map(Occupancy.Share::occupant)
                                .anyMatch(one -> one.kind() == Occupant.Kind.MAINTENANCE
                                        && one.from() <= all.now()
                                        && one.to() > all.now());
        };
    }

    private boolean isOfQueue(Occupant one) {
        return queue == null
                || Words.items(Objects.toString(one.credentials().queue(), "")).stream()
                        .anyMatch(name -> name.split("@", 2)[0].equals(queue.name()));
    }

    /** Where nothing was recording, to know of no reservation does not mean that there was none. */
    private static @Nullable Double known(double reserved, @Nullable Double inService) {
        return inService == null && rounded(reserved) == 0 ? null : rounded(reserved);
    }

    /** Sums of shares leave crumbs. */
    private static double rounded(double cores) {
        return Math.max(0, Math.rint(cores * 1e4) / 1e4);
    }
}
