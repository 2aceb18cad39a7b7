package org.batchdeck.simulator;

import java.util.HashSet;
import java.util.Set;

/** Defers the jobs that a failure has kept from their reserved start for too long. */
final class Retry {
    private final Pool pool;
    private final long seconds;
    private final Set<SimulatedJob> noted = new HashSet<>();

    Retry(Pool pool, long seconds) {
        this.pool = pool;
        this.seconds = seconds;
    }

    boolean applies() {
        return seconds != Simulation.NEVER;
    }

    /** Of the start that a pass can offer a job. */
    void note(SimulatedJob job, long time) {
        if (applies()) {
            noted.add(job);
            job.letDown = time > job.promised && (job.letDown || pool.disturbed);
            if (!job.letDown) {
                job.promised = time;
            }
        }
    }

    /** After a pass. */
    void review(long now) {
        if (!applies()) {
            return;
        }
        for (SimulatedJob job : pool.waiting.list()) {
            if (!noted.contains(job)) {
                job.promised = Simulation.NEVER;
                job.letDown = false;
            } else if (job.letDown && job.promised + seconds > now) {
                pool.lookAgainAt(job.promised + seconds);
            } else if (job.letDown) {
                pool.scheduler.refile(job, () -> pool.scheduler.rules.jobs().defer(job, now));
            }
        }
        noted.clear();
    }
}
