package org.batchdeck.simulator;

import org.batchdeck.connector.policy.JobSettings;
import org.jspecify.annotations.Nullable;

/** The system's limits on every job, deferral, and how a job's time is counted. */
record JobRules(
        long wallTime,
        int cores,
        long coreTime,
        int starts,
        long overrun,
        long deferTime,
        int deferStarts,
        int deferrals,
        Accrual accrual,
        boolean scalesBySpeed) {
    /** Which waiting counts for a job's priority. */
    enum Accrual {
        ALWAYS,
        ELIGIBLE,
        WITHIN_LIMITS
    }

    static JobRules of(Reading model) {
        return new JobRules(
                model.whole(JobSettings.JOB_MAX_WALL_TIME, Long.MAX_VALUE),
                model.most(JobSettings.JOB_MAX_CORES),
                model.whole(JobSettings.JOB_MAX_CORE_TIME, Long.MAX_VALUE),
                model.most(JobSettings.JOB_MAX_STARTS),
                model.whole(JobSettings.JOB_OVERRUN, 0),
                Math.max(1, model.whole(JobSettings.DEFER_TIME, 1)),
                model.most(JobSettings.DEFER_STARTS),
                model.most(JobSettings.DEFER_COUNT),
                model.choice(JobSettings.PRIORITY_ACCRUAL, Accrual.class),
                model.flag(JobSettings.SCALE_BY_SPEED));
    }

    /** The word for the limit that the job passes; else null. */
    @Nullable
    String objection(JobSpec job) {
        if (job.limit() > wallTime) {
            return "SystemMaxWallTime";
        }
        if (job.cores() > cores) {
            return "SystemMaxCores";
        }
        return (double) job.cores() * job.limit() > coreTime ? "SystemMaxCoreTime" : null;
    }

    /** Counts a failed start against the job's next attempt, which is not filed. */
    void failed(SimulatedJob next, long now) {
        if (++next.career.failures >= deferStarts) {
            defer(next, now);
        }
    }

    /** Leaves out a job that is not filed: for a while, or, once that has happened too often, for good. */
    void defer(SimulatedJob job, long now) {
        job.career.failures = 0;
        job.notBefore = job.career.deferrals++ < deferrals ? now + deferTime : Simulation.NEVER;
        job.forgetPromise();
    }
}
