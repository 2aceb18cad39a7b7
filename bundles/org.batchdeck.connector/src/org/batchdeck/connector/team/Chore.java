package org.batchdeck.connector.team;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.batchdeck.connector.Fault;

/** Work that many ask for, and that is done now and then by whoever finds it due. The others do not wait for it. */
final class Chore {
    private static final Duration REST = Duration.ofSeconds(20);
    private static final int REST_PER_FAILURE = 5;

    private final Runnable work;
    private final ReentrantLock turn = new ReentrantLock();
    private long dueAt = System.nanoTime();
    private volatile Optional<String> trouble = Optional.of("It is being copied.");

    Chore(Runnable work) {
        this.work = work;
    }

    /** Gives the latest run's failure. */
    Optional<String> runIfDue() {
        if (turn.tryLock()) {
            try {
                if (System.nanoTime() - dueAt >= 0) {
                    run();
                }
            } finally {
                turn.unlock();
            }
        }
        return trouble;
    }

    private void run() {
        long began = System.nanoTime();
        try {
            work.run();
            trouble = Optional.empty();
            dueAt = System.nanoTime() + REST.toNanos();
        } catch (Fault fault) {
            if (!Thread.currentThread().isInterrupted()) {
                trouble = Optional.of(fault.sentence());
                long ended = System.nanoTime();
                dueAt = ended
                        + Math.clamp((ended - began) * REST_PER_FAILURE, REST.toNanos(), TimeUnit.MINUTES.toNanos(5));
            }
        }
    }
}
