package org.batchdeck.connector.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.team.Bulletin;

/**
 * The last readings of the parts that a scheduler is slow to give, on disk, for a view to show until the first answer is in.
 * They never enter the poller, so nothing can take them for the present.
 */
final class KeptReadings {
    static final Set<Part<?>> PARTS = Set.of(Part.CREDENTIALS, Part.LIMITS);
    static final Duration SLOW = Duration.ofMillis(500);
    private static final String KEPT = "This is the last kept reading; the scheduler's answer is awaited.";
    private static final Duration REWRITTEN_AFTER = Duration.ofMinutes(10);

    private final Supplier<Optional<Path>> folder;
    private final Duration slow;
    private final Executor writer;
    /** For the writer's thread only. */
    private final Map<Part<?>, Reading<?>> written = new HashMap<>();

    private final Map<Part<?>, Snapshot> loaded = new ConcurrentHashMap<>();

    /**
     * @param folder empty while nothing is to be kept
     * @param writer runs one task at a time
     */
    KeptReadings(Supplier<Optional<Path>> folder, Duration slow, Executor writer) {
        this.folder = folder;
        this.slow = slow;
        this.writer = writer;
    }

    KeptReadings(Supplier<Optional<Path>> folder) {
        this(
                folder,
                SLOW,
                new ThreadPoolExecutor(
                        0,
                        1,
                        1,
                        TimeUnit.SECONDS,
                        new LinkedBlockingQueue<>(),
                        Thread.ofPlatform().daemon().name("keep-readings").factory()));
    }

    /** Of a scheduler that has always answered quickly, nothing is kept. */
    void offer(Set<Part<?>> read, Snapshot snapshot, Duration took) {
        for (Part<?> part : read) {
            if (PARTS.contains(part)) {
                loaded.remove(part);
                writer.execute(() -> write(part, snapshot, took));
            }
        }
    }

    /** The snapshot with these parts added as stale, all of the time of the oldest; empty unless each is kept. */
    Optional<Snapshot> addedTo(Snapshot snapshot, Set<Part<?>> parts) {
        Map<Part<?>, Snapshot> kept = new ConcurrentHashMap<>();
        folder().ifPresent(path -> parts.parallelStream()
                .forEach(part ->
                        kept.put(part, loaded.computeIfAbsent(part, key -> new Bulletin(path).last(Set.of(part))))));
        List<Instant> times = kept.entrySet().stream()
                .flatMap(one -> one.getValue().reading(one.getKey()).stream())
                .map(Reading::time)
                .toList();
        if (times.size() < parts.size()) {
            return Optional.empty();
        }
        Snapshot all = snapshot;
        for (Map.Entry<Part<?>, Snapshot> one : kept.entrySet()) {
            all = stale(one.getKey(), one.getValue(), Collections.min(times), all);
        }
        return Optional.of(all);
    }

    private static <T> Snapshot stale(Part<T> part, Snapshot from, Instant time, Snapshot into) {
        Reading<T> reading = from.reading(part).orElseThrow();
        return into.replacing(part, new Reading<>(reading.value(), time, KEPT, reading.partial()));
    }

    private <T> void write(Part<T> part, Snapshot snapshot, Duration took) {
        Reading<T> reading =
                snapshot.reading(part).filter(one -> one.failure() == null).orElse(null);
        if (reading == null
                || (written.get(part) instanceof Reading<?> last
                        && last.time().plus(REWRITTEN_AFTER).isAfter(reading.time())
                        && Objects.equals(last.value(), reading.value()))) {
            return;
        }
        try {
            folder().filter(path -> took.compareTo(slow) >= 0 || Files.exists(path))
                    .ifPresent(path -> {
                        new Bulletin(path).publish(Snapshot.EMPTY.with(part, reading));
                        written.put(part, reading);
                    });
        } catch (Fault unwritable) {
            // The next window waits for the scheduler, as it would have anyway.
            written.remove(part);
        }
    }

    private Optional<Path> folder() {
        try {
            return folder.get();
        } catch (Fault notOurs) {
            return Optional.empty();
        }
    }
}
