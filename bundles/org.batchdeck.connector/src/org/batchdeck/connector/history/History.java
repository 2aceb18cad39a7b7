package org.batchdeck.connector.history;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.model.Attempt;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Answers questions about clusters' past. Where nobody has collected lately, it first reads what is new. It never waits
 * for a backfill, and when the scheduler fails it answers from the store, and says so.
 */
@Component(service = History.class)
public final class History {
    /** History that is older than this is stale. */
    public static final Duration FRESH_FOR = Duration.ofMinutes(5);

    private static final Duration CATCHING_UP = Duration.ofSeconds(5);
    private static final Duration SHORTEST_REST = Duration.ofMinutes(1);
    private static final int REST_PER_TRY = 10;

    private final Store store;
    private final Map<Cluster, Tries> tries = Collections.synchronizedMap(new WeakHashMap<>());

    /** This process's collections from one cluster. */
    private static final class Tries {
        private final ReentrantLock turn = new ReentrantLock();
        private volatile long restsUntil = System.nanoTime();
        private volatile @Nullable String failure;
    }

    @Activate
    public History(@Reference Store store) {
        this.store = store;
    }

    /** See {@link Store#answer}. */
    public Table answer(List<Cluster> clusters, Question question) {
        List<Notice> notices = notices(clusters, question.period(), question.zone());
        return store.answer(clusters.stream().map(Cluster::name).toList(), question)
                .noting(notices);
    }

    /** See {@link Store#attempts}. */
    public List<Attempt> attempts(Cluster cluster, AttemptSearch search) {
        coverage(cluster);
        return store.attempts(cluster.name(), search);
    }

    /** What must be said of these clusters' history over a period. */
    public List<Notice> notices(List<Cluster> clusters, Period period, ZoneId zone) {
        List<Notice> notices = new ArrayList<>();
        for (Cluster cluster : clusters) {
            notices.addAll(cluster.notices());
            Coverage coverage = coverage(cluster);
            String trouble = cluster.upstream().catchUp().orElse(triesOf(cluster).failure);
            for (Notice notice : new Gaps(cluster, coverage, trouble).in(period, zone)) {
                notices.add(
                        clusters.size() == 1
                                ? notice
                                : new Notice(notice.kind(), cluster.name() + ": " + notice.sentence()));
            }
        }
        return notices;
    }

    /** The part of a period that these clusters' history covers, with both ends set; empty when there is none. */
    public Optional<Period> span(List<Cluster> clusters, Period period) {
        return Coverage.span(clusters.stream().map(this::coverage).toList(), period);
    }

    /** What the store holds, after collecting if that is due. */
    public Coverage coverage(Cluster cluster) {
        cluster.upstream().catchUp();
        Coverage coverage = store.coverage(cluster.name());
        if (!cluster.can(Capability.HISTORY) || cluster.upstream().follows() || isFresh(cluster, coverage)) {
            return coverage;
        }
        Tries own = triesOf(cluster);
        // Another thread's collection is worth waiting for only if there is nothing to answer from, or it is the
        // demo's.
        if (cluster.can(Capability.DEMO) || (coverage.collectedUntil() == null && own.failure == null)) {
            own.turn.lock();
        } else if (!own.turn.tryLock()) {
            return coverage;
        }
        try {
            if ((cluster.playback().isPresent() || System.nanoTime() - own.restsUntil >= 0)
                    && !isFresh(cluster, store.coverage(cluster.name()))) {
                collect(cluster, JobCollection.OVERLAP, CATCHING_UP);
            }
        } catch (Fault fault) {
            // Nobody's wait was given up but this caller's, so the next question may try again.
            if (Thread.currentThread().isInterrupted() || cluster.can(Capability.DEMO)) {
                own.restsUntil = System.nanoTime();
                throw fault;
            }
        } finally {
            own.turn.unlock();
        }
        return store.coverage(cluster.name());
    }

    /** See {@link JobCollection#forward}. Questions then leave the scheduler alone for a while, and tell of a failure. */
    public JobCollection.Haul collect(Cluster cluster, Duration overlap, Duration budget) {
        Tries own = triesOf(cluster);
        own.turn.lock();
        long began = System.nanoTime();
        try {
            JobCollection.Haul haul = new JobCollection(store, cluster).forward(overlap, budget);
            own.failure = null;
            return haul;
        } catch (Fault fault) {
            own.failure = fault.sentence();
            throw fault;
        } finally {
            long ended = System.nanoTime();
            own.restsUntil = ended + Math.max(SHORTEST_REST.toNanos(), (ended - began) * REST_PER_TRY);
            own.turn.unlock();
        }
    }

    static boolean isFresh(Cluster cluster, Coverage coverage) {
        Instant until = coverage.collectedUntil();
        if (until != null && cluster.playback().orElse(null) instanceof Playback run) {
            return !until.isBefore(run.collectable());
        }
        return until != null && until.plus(FRESH_FOR).isAfter(Instant.now());
    }

    private Tries triesOf(Cluster cluster) {
        return tries.computeIfAbsent(cluster, key -> new Tries());
    }
}
