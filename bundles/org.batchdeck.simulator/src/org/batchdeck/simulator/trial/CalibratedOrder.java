package org.batchdeck.simulator.trial;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.batchdeck.simulator.Priority;
import org.batchdeck.simulator.SimulatedJob;

/** A policy's priority that begins in the scheduler's own order, which holds what no model knows, and drifts from there. */
final class CalibratedOrder implements Priority {
    private final Priority model;
    private final Function<SimulatedJob, Candidate> candidates;
    private long shortestPeriod;

    CalibratedOrder(Priority model, Function<SimulatedJob, Candidate> candidates) {
        this.model = model;
        this.candidates = candidates;
    }

    /** The job in the scheduler's nth place gets the model's nth rank, so the two need no common scale. */
    void calibrate(List<SimulatedJob> inSchedulersOrder, long now) {
        long[] own = inSchedulersOrder.stream()
                .mapToLong(job -> model.rank(job, now))
                .toArray();
        long[] sorted = Arrays.stream(own).sorted().toArray();
        for (int at = 0; at < own.length; at++) {
            candidates.apply(inSchedulersOrder.get(at)).offset = sorted[at] - own[at];
        }
    }

    void renewAtMostEvery(long seconds) {
        shortestPeriod = seconds;
    }

    @Override
    public long rank(SimulatedJob job, long now) {
        return model.rank(job, now) + (job.attachment() == null ? 0 : candidates.apply(job).offset);
    }

    @Override
    public long period() {
        return model.period() == 0 ? 0 : Math.max(shortestPeriod, model.period());
    }

    @Override
    public void renew(long now) {
        model.renew(now);
    }

    @Override
    public void runs(SimulatedJob job, long now) {
        model.runs(job, now);
    }

    @Override
    public void stops(SimulatedJob job, long now) {
        model.stops(job, now);
    }

    @Override
    public boolean countsBypasses() {
        return model.countsBypasses();
    }
}
