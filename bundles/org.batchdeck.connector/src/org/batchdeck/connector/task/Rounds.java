package org.batchdeck.connector.task;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;

/** Starts tasks as they fall due, each on a thread of its own, so that a cluster that hangs holds up no other. */
public final class Rounds implements AutoCloseable {
    private static final Duration TICK = Duration.ofSeconds(2);
    /** A workbench first opens its views. */
    private static final Duration WORKBENCH_DELAY = Duration.ofSeconds(10);
    /** However rare a task is, its claim is looked at this often. */
    private static final Duration LOOK = Duration.ofMinutes(1);

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Tasks tasks;
    private final Role role;
    private final Supplier<List<Cluster>> clusters;
    private final Tasks.Log log;
    private final ThreadFactory threads =
            Thread.ofPlatform().daemon().name("task-", 1).factory();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(threads);
    private final ExecutorService workers = Executors.newCachedThreadPool(threads);
    private final Map<Cluster, Charge> charges = new ConcurrentHashMap<>();
    private String trouble = "";

    /** What is under way for one cluster. An edited profile is another cluster. */
    private static final class Charge {
        private final Map<String, Long> lookedAt = new HashMap<>();
        private final Map<String, Future<?>> running = new HashMap<>();
        private volatile Optional<Locks.Held> lock = Optional.empty();
    }

    Rounds(Tasks tasks, Role role, Supplier<List<Cluster>> clusters, Tasks.Log log) {
        this.tasks = tasks;
        this.role = role;
        this.clusters = clusters;
        this.log = log;
        long delay = role == Role.AGENT ? 0 : WORKBENCH_DELAY.toMillis();
        timer.scheduleWithFixedDelay(this::tick, delay, TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Interrupts what is running, and gives it a few seconds to note that. */
    @Override
    public void close() {
        timer.shutdownNow();
        tasks.interrupt(workers);
        try {
            workers.awaitTermination(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        keepOnly(List.of());
    }

    private void tick() {
        try {
            List<Cluster> present = clusters.get();
            keepOnly(present);
            for (Cluster cluster : present) {
                lookAfter(cluster, charges.computeIfAbsent(cluster, key -> new Charge()));
            }
            trouble = "";
        } catch (RejectedExecutionException e) {
            // It has just been closed.
        } catch (RuntimeException | OutOfMemoryError e) {
            String sentence = Fault.of(e).sentence();
            if (!sentence.equals(trouble)) {
                log.event("", sentence);
            }
            trouble = sentence;
        }
    }

    private void keepOnly(List<Cluster> present) {
        for (Cluster gone : charges.keySet()) {
            if (!present.contains(gone)) {
                Optional.ofNullable(charges.remove(gone))
                        .flatMap(charge -> charge.lock)
                        .ifPresent(Locks.Held::close);
            }
        }
    }

    private void lookAfter(Cluster cluster, Charge charge) {
        if (cluster.upstream().follows()) {
            start(charge, "mirror", LOOK, () -> tasks.follow(cluster, log));
            return;
        }
        for (Task task : tasks.all()) {
            start(charge, task.id(), Collections.min(List.of(task.every(), LOOK)), () -> {
                if (isOurs(cluster, charge)) {
                    tasks.attempt(task, cluster, role, false, log);
                }
            });
        }
    }

    /** An agent keeps the cluster's lock. A workbench only tries it, and stands back while an agent has it. */
    private boolean isOurs(Cluster cluster, Charge charge) {
        synchronized (charge) {
            try {
                if (charge.lock.isPresent()) {
                    return true;
                }
                Optional<Locks.Held> lock = tasks.takeCharge(cluster);
                if (role == Role.AGENT && charges.get(cluster) == charge) {
                    charge.lock = lock;
                    return true;
                }
                lock.ifPresent(Locks.Held::close);
                return lock.isPresent();
            } catch (Fault fault) {
                // The task will meet the same trouble, and say so.
                return true;
            }
        }
    }

    private void start(Charge charge, String id, Duration every, Runnable work) {
        Long look = Claim.occurrence(Instant.now(), every);
        Future<?> earlier = charge.running.get(id);
        if ((earlier == null || earlier.isDone()) && !look.equals(charge.lookedAt.put(id, look))) {
            charge.running.put(id, workers.submit(work));
        }
    }
}
