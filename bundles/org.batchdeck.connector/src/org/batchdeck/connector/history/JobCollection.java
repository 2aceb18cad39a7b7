package org.batchdeck.connector.history;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;

/** Brings one cluster's attempts from its scheduler into the store. Each slice is committed with the new position. */
public record JobCollection(Store store, Cluster cluster) {
    /** Read again each time, so that a record that reached the scheduler's accounting late is not lost. */
    public static final Duration OVERLAP = Duration.ofMinutes(10);

    /** A cluster that is looked at again within this time counts as observed in between. */
    private static final Duration OBSERVED = Duration.ofMinutes(11);

    /**
     * What was read.
     *
     * @param asking how long the scheduler took
     */
    public record Haul(long records, Duration asking, Session.Collected covered) {}

    /**
     * Reads on from a little before the position, slice by slice.
     *
     * @param budget after this long, no further new slice is begun
     */
    public Haul forward(Duration overlap, Duration budget) {
        long deadline = System.nanoTime() + budget.toNanos();
        Instant position = store.coverage(cluster.name()).collectedUntil();
        Haul haul = later(position == null ? null : position.minus(overlap), position);
        while (haul.covered.more()
                && (System.nanoTime() - deadline < 0
                        || (position != null && !haul.covered.until().isAfter(position)))) {
            Haul next = later(haul.covered.until(), position);
            if (next.covered.more() && !next.covered.until().isAfter(haul.covered.until())) {
                throw Fault.failed("The scheduler's history does not get beyond " + next.covered.until() + ".");
            }
            haul = new Haul(haul.records + next.records, haul.asking.plus(next.asking), next.covered);
        }
        return haul;
    }

    /** Reads the slice before the backfill's position; empty when none remains. */
    public Optional<Haul> backward() {
        return Optional.ofNullable(store.coverage(cluster.name()).missingBefore())
                .map(position -> slice(
                        sink -> cluster.session().earlierHistory(position, sink),
                        (batch, covered) -> batch.commitBackfill(position, covered)));
    }

    private Haul later(@Nullable Instant since, @Nullable Instant position) {
        boolean demo = cluster.can(Capability.DEMO);
        return slice(
                sink -> cluster.session().history(since, sink),
                (batch, covered) -> batch.commitCollection(demo ? covered : observed(covered, position), !demo));
    }

    /** Today's size says nothing of a time that nobody watched, and would give a wrong utilization. */
    private Session.Collected observed(Session.Collected covered, @Nullable Instant position) {
        Instant recently = Instant.now().minus(OBSERVED);
        if (position == null || covered.more() || covered.until().isAfter(position.plus(OBSERVED))) {
            return new Session.Collected(covered.from(), covered.until(), null, covered.more());
        }
        Integer cores = cluster.latest()
                .reading(Part.NODES)
                .filter(nodes -> nodes.failure() == null
                        && nodes.partial() == null
                        && nodes.time().isAfter(recently))
                .map(Reading::value)
                .map(nodes -> Totals.sum(nodes, node -> node.installed().cores()))
                .map(Long::intValue)
                .orElse(covered.installedCores());
        return new Session.Collected(position, covered.until(), cores, false);
    }

    private Haul slice(
            Function<Consumer<Attempt>, Session.Collected> read, BiConsumer<Store.Batch, Session.Collected> commit) {
        try (Store.Batch batch = store.begin(cluster.name())) {
            AtomicLong records = new AtomicLong();
            long began = System.nanoTime();
            Session.Collected covered = read.apply(attempt -> {
                records.incrementAndGet();
                batch.add(attempt);
            });
            Duration asking = Duration.ofNanos(System.nanoTime() - began);
            commit.accept(batch, covered);
            return new Haul(records.get(), asking, covered);
        }
    }
}
