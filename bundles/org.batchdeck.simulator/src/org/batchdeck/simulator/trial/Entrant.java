package org.batchdeck.simulator.trial;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.jspecify.annotations.Nullable;

/** A recorded job in one run, over all the attempts that the run gives it. */
final class Entrant {
    final RecordedJob job;
    final JobSpec spec;
    final List<Quotas.Meter> meters;

    /** It really started before the period, and does so again, whatever the limits. */
    final boolean early;

    long submit;
    long arrival;
    /** The seconds after its end for which the scheduler takes its nodes to be busy still. */
    long unnoticed;
    /** In a forecast, the live job that it stands for. */
    @Nullable
    Candidate candidate;

    /** Of an early job: all nodes but those that it really had. Null when it may have any. */
    @Nullable
    BitSet pinned;

    Entrant(RecordedJob job, JobSpec spec, List<Quotas.Meter> meters, boolean early) {
        this.job = job;
        this.spec = spec;
        this.meters = meters;
        this.early = early;
    }

    static Entrant of(SimulatedJob job) {
        return (Entrant) Objects.requireNonNull(job.attachment());
    }

    boolean isOverLimit(boolean soft) {
        for (int at = 0; at < meters.size(); at++) {
            if (!early && meters.get(at).stops(spec, soft)) {
                return true;
            }
        }
        return false;
    }
}
