package org.batchdeck.connector.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.source.Sources;
import org.jspecify.annotations.Nullable;

/** Reads one cluster for everyone in the process: only the parts in use, and less often when the scheduler is slow. */
final class Poller implements AutoCloseable {
    /** The scheduler spends at most about a tenth of its time on us. */
    private static final int REST_PER_READ = 10;

    private static final Duration LONGEST_REST = Duration.ofMinutes(10);

    private static final Duration SHORTEST_PATIENCE = Duration.ofSeconds(20);
    /** While an agent reads the rest for us, this is all that the scheduler is asked. */
    private static final Duration IDENTITY_KEPT = Duration.ofHours(1);

    private final String cluster;
    private final Session session;
    private final Sources sources;
    private final Upstream upstream;
    private final KeptReadings kept;
    private final Supplier<Duration> interval;
    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
    private final ScheduledThreadPoolExecutor timer;
    /** By the monotonic clock, so that a jump of the wall clock neither stops nor hurries polling. */
    private final Map<Part<?>, Long> dueAt = new ConcurrentHashMap<>();

    private volatile Snapshot latest = Snapshot.EMPTY;
    private @Nullable Future<?> nextPoll;

    private record Watcher(Set<Part<?>> parts, Runnable listener) {}

    Poller(
            String cluster,
            Session session,
            Sources sources,
            Upstream upstream,
            KeptReadings kept,
            Supplier<Duration> interval) {
        this.kept = kept;
        this.sources = sources;
        this.upstream = upstream;
        this.cluster = cluster;
        this.session = session;
        this.interval = interval;
        timer = new ScheduledThreadPoolExecutor(
                1,
                Thread.ofPlatform().daemon().name("poll-" + cluster).factory(),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    Snapshot latest() {
        return latest;
    }

    /** Watched parts are kept fresh by the timer, so only a first reading, or an unwatched one that is due, is waited for. */
    Snapshot snapshot(Set<Part<?>> parts) {
        Set<Part<?>> watched = watched();
        if (parts.stream().anyMatch(part -> !dueAt.containsKey(part) || (!watched.contains(part) && isDue(part)))) {
            read(parts, false, false);
        }
        return latest;
    }

    /** Those of these parts that could be shown from their kept readings, since they have not been read yet. */
    Set<Part<?>> awaited(Set<Part<?>> parts) {
        Snapshot now = latest;
        return parts.stream()
                .filter(part ->
                        KeptReadings.PARTS.contains(part) && now.reading(part).isEmpty())
                .collect(Collectors.toSet());
    }

    /** What there is to show without waiting; empty when nothing is awaited, or it was not kept. */
    Optional<Snapshot> meanwhile(Set<Part<?>> parts) {
        Set<Part<?>> awaited = awaited(parts);
        Snapshot known = latest;
        for (Part<?> part : parts) {
            if (known.reading(part).isEmpty() || isOverdue(part)) {
                known = take(part, Snapshot.EMPTY, "The " + part.name() + " are being read.", known);
            }
        }
        return awaited.isEmpty() ? Optional.empty() : kept.addedTo(known, awaited);
    }

    /** Reads now, however recent the last reading is. */
    Snapshot reread(Set<Part<?>> parts) {
        read(parts, true, true);
        return latest;
    }

    Watch watch(Set<Part<?>> parts, Runnable listener) {
        Watcher watcher = new Watcher(parts, listener);
        watchers.add(watcher);
        timer.execute(() -> poll(false));
        return () -> watchers.removeIf(other -> other == watcher);
    }

    void expire() {
        synchronized (this) {
            dueAt.replaceAll((part, due) -> System.nanoTime());
        }
        read(watched(), true, true);
    }

    void refresh() {
        timer.execute(() -> poll(true));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    /** Runs on the timer's thread only. Watched parts are read together, so that the views agree with each other. */
    private void poll(boolean forced) {
        if (nextPoll != null) {
            nextPoll.cancel(false);
        }
        Set<Part<?>> watched = watched();
        read(watched, forced || watched.stream().anyMatch(part -> dueAt.containsKey(part) && isDue(part)), forced);
        long now = System.nanoTime();
        watched.stream()
                .mapToLong(part -> dueAt.getOrDefault(part, now) - now)
                .min()
                .ifPresent(wait -> nextPoll = timer.schedule(() -> poll(false), wait, TimeUnit.NANOSECONDS));
    }

    /** @param firstHand whether an agent's snapshot will not do */
    private void read(Set<Part<?>> parts, boolean evenIfFresh, boolean firstHand) {
        Set<Part<?>> due;
        synchronized (this) {
            due = parts.stream().filter(part -> evenIfFresh || isDue(part)).collect(Collectors.toSet());
            if (due.isEmpty()) {
                return;
            }
            // Before the clock starts: a slow source is no reason to spare the scheduler.
            UnaryOperator<Snapshot> adding = sources.read(due, firstHand);
            long began = System.nanoTime();
            latest = fromAgentElseScheduler(due, firstHand, adding);
            long ended = System.nanoTime();
            kept.offer(due, latest, Duration.ofNanos(ended - began));
            // A time-out says nothing of how long an answer takes, and the scheduler's return should be seen soon.
            boolean failed = due.stream()
                    .anyMatch(part -> latest.reading(part).map(Reading::failure).isPresent());
            long rest = Math.max(
                    interval.get().toNanos(),
                    Math.min(LONGEST_REST.toNanos(), (ended - began) * (failed ? 1 : REST_PER_READ)));
            // A first reading pays for class loading and the like, which says nothing about the scheduler.
            due.forEach(part -> dueAt.put(
                    part,
                    ended + (dueAt.containsKey(part) ? rest : interval.get().toNanos())));
        }
        for (Watcher watcher : watchers) {
            if (!Collections.disjoint(watcher.parts(), due)) {
                watcher.listener().run();
            }
        }
    }

    /** Whoever has sources of their own reads their part. A follower with none would lose the agent's by doing so. */
    private Snapshot fromAgentElseScheduler(Set<Part<?>> parts, boolean firstHand, UnaryOperator<Snapshot> adding) {
        Set<Part<?>> shared = parts.stream()
                .filter(part -> sources.isFeedable(part)
                        ? !sources.addTo(part) && (!firstHand || upstream.follows())
                        : !firstHand)
                .collect(Collectors.toSet());
        Snapshot published = shared.isEmpty() ? Snapshot.EMPTY : upstream.published(shared);
        Snapshot merged = latest;
        Set<Part<?>> missing = new HashSet<>();
        for (Part<?> part : parts) {
            Optional<Instant> read = published.reading(part).map(Reading::time);
            if (read.isEmpty()) {
                missing.add(part);
            } else if (latest.reading(part)
                    .filter(own -> own.failure() == null && own.time().isAfter(read.get()))
                    .isEmpty()) {
                // What was read here after a change must not give way to a picture from before it.
                merged = take(part, published, "", merged);
            }
        }
        if (!firstHand
                && missing.size() < parts.size()
                && latest.reading(Part.IDENTITY)
                        .filter(own -> own.time().plus(IDENTITY_KEPT).isAfter(Instant.now()))
                        .isPresent()) {
            missing.remove(Part.IDENTITY);
        }
        return missing.isEmpty() ? merged : merge(missing, adding, merged);
    }

    private Snapshot merge(Set<Part<?>> parts, UnaryOperator<Snapshot> adding, Snapshot into) {
        Snapshot fresh = Snapshot.EMPTY;
        String failure = "The driver of " + cluster + " does not read this.";
        try {
            fresh = session.read(parts);
        } catch (RuntimeException e) {
            failure = Fault.of(e).sentence();
        }
        Snapshot whole = Snapshot.EMPTY;
        for (Part<?> part : parts) {
            whole = take(part, fresh, failure, whole);
        }
        whole = adding.apply(whole);
        Snapshot merged = into;
        for (Part<?> part : parts) {
            merged = take(part, whole, failure, merged);
        }
        return merged;
    }

    private static <T> Snapshot take(Part<T> part, Snapshot fresh, String failure, Snapshot into) {
        return into.with(part, fresh.reading(part).orElseGet(() -> Reading.failed(failure, Instant.now())));
    }

    /** Its next reading is a whole interval late: the scheduler hangs, or nobody has been watching. */
    boolean isOverdue(Part<?> part) {
        Long due = dueAt.get(part);
        return due != null && System.nanoTime() - due > Math.max(interval.get().toNanos(), SHORTEST_PATIENCE.toNanos());
    }

    private boolean isDue(Part<?> part) {
        Long due = dueAt.get(part);
        return due == null || System.nanoTime() - due >= 0;
    }

    private Set<Part<?>> watched() {
        return watchers.stream().flatMap(watcher -> watcher.parts().stream()).collect(Collectors.toSet());
    }
}
