package org.batchdeck.simulator.internal.life;

import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;

/** What a credential's started jobs together may be limited in. */
enum Bound {
    JOBS("MaxJobs", Limit.Measure.JOBS, CredentialSetting.SOFT_JOBS, CredentialSetting.MAX_JOBS),
    CORES("MaxCores", Limit.Measure.CORES, CredentialSetting.SOFT_CORES, CredentialSetting.MAX_CORES),
    NODES("MaxNodes", Limit.Measure.NODES, CredentialSetting.SOFT_NODES, CredentialSetting.MAX_NODES_HELD),
    GPUS("MaxGPUs", Limit.Measure.GPUS, CredentialSetting.SOFT_GPUS, CredentialSetting.MAX_GPUS),
    CORE_TIME(
            "MaxCoreTime",
            Limit.Measure.OUTSTANDING_CORE_SECONDS,
            CredentialSetting.SOFT_CORE_TIME,
            CredentialSetting.MAX_CORE_TIME);

    private final String reason;
    private final Limit.Measure measure;
    private final CredentialSetting soft;
    private final CredentialSetting hard;

    Bound(String reason, Limit.Measure measure, CredentialSetting soft, CredentialSetting hard) {
        this.reason = reason;
        this.measure = measure;
        this.soft = soft;
        this.hard = hard;
    }

    /** The word for a job that waits because of it. */
    String reason() {
        return reason;
    }

    Limit.Measure measure() {
        return measure;
    }

    CredentialSetting soft() {
        return soft;
    }

    CredentialSetting hard() {
        return hard;
    }

    /** What a job counts for once it has started. */
    long of(SimulatedJob run, long now) {
        JobSpec spec = run.spec();
        return switch (this) {
            case JOBS -> 1;
            case CORES -> spec.cores();
            case NODES -> spec.nodes();
            case GPUS -> (long) spec.nodes() * spec.perNode().gpus();
            case CORE_TIME -> spec.cores() * Math.max(0, spec.limit() - run.runSeconds(now));
        };
    }
}
