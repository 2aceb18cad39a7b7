package org.batchdeck.connector.agent;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.JobCollection;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads a new connection's past, latest first, resting between slices. */
@Component(service = Task.class)
public final class Backfill implements Task {
    private static final Duration BUDGET = Duration.ofSeconds(20);
    private static final int REST_PER_SLICE = 2;

    private final Store store;

    @Activate
    public Backfill(@Reference Store store) {
        this.store = store;
    }

    @Override
    public String id() {
        return "backfill";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    @Override
    public int rank() {
        return 10;
    }

    @Override
    public boolean suits(Cluster cluster, Role role) {
        return cluster.can(Capability.HISTORY) && store.coverage(cluster.name()).missingBefore() != null;
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    /** Only a slow slice, or one that timed out, overruns the budget. */
    @Override
    public Duration restAfter(Duration took) {
        return took.compareTo(BUDGET) > 0 ? took.minus(BUDGET).multipliedBy(9) : Duration.ZERO;
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        long deadline = System.nanoTime() + BUDGET.toNanos();
        JobCollection jobs = new JobCollection(store, cluster);
        long records = 0;
        for (Optional<JobCollection.Haul> haul = jobs.backward(); haul.isPresent(); haul = jobs.backward()) {
            records += haul.get().records();
            Duration rest = haul.get().asking().multipliedBy(REST_PER_SLICE);
            if (!haul.get().covered().more() || System.nanoTime() + rest.toNanos() - deadline > 0 || !slept(rest)) {
                break;
            }
        }
        Instant position = store.coverage(cluster.name()).missingBefore();
        return new Done(
                records,
                "Read " + Words.count(records, "job record")
                        + (position == null ? "; the past is complete." : ", back to " + position + "."),
                List.of());
    }

    private static boolean slept(Duration rest) {
        try {
            Thread.sleep(rest);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
