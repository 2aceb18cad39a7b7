package org.batchdeck.simulator.internal.life;

import org.batchdeck.simulator.internal.site.Feature;

/** Counts the licences that jobs hold and wait for. A suspended job keeps its own. */
final class Licences {
    /** Users hold back once this much of a feature is in use or waited for. */
    private static final double TOLERANCE = 1.2;

    private final int[] held = new int[Feature.values().length];
    private final int[] wanted = new int[held.length];

    /** Of a new job, or one from a checkpoint. */
    void enter(DemoJob job) {
        if (job.feature() instanceof Feature feature) {
            wanted[feature.ordinal()] += feature.perJob();
            if (job.run().started()) {
                take(job);
            }
        }
    }

    void take(DemoJob job) {
        if (job.feature() instanceof Feature feature) {
            held[feature.ordinal()] += feature.perJob();
        }
    }

    /** @return whether this ends a shortage */
    boolean leave(DemoJob job) {
        if (!(job.feature() instanceof Feature feature)) {
            return false;
        }
        boolean lacked = lack(job);
        wanted[feature.ordinal()] -= feature.perJob();
        held[feature.ordinal()] -= job.run().started() ? feature.perJob() : 0;
        return lacked && !lack(job);
    }

    boolean lack(DemoJob job) {
        return job.feature() instanceof Feature feature && held[feature.ordinal()] + feature.perJob() > feature.total();
    }

    boolean deter(Submission submission) {
        return submission.feature() instanceof Feature feature
                && wanted[feature.ordinal()] >= TOLERANCE * feature.total();
    }
}
