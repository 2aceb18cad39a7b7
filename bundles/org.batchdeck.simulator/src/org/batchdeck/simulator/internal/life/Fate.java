package org.batchdeck.simulator.internal.life;

import org.batchdeck.connector.model.JobState;
import org.batchdeck.simulator.Use;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Habit;

/**
 * How one attempt goes if nothing interferes.
 *
 * @param cpuUse the share of its cores that it keeps busy
 * @param loadPerCore more than 1 when it starts more threads than it has cores
 * @param memoryUse its peak, as a share of its memory
 */
public record Fate(JobState state, long seconds, double cpuUse, double loadPerCore, double memoryUse) {

    static Fate draw(long seed, Submission submission, int index, int restarts, long limit, double speed) {
        Dice dice = Dice.of(seed, submission.firstId() + index, restarts);
        Habit habit = submission.habit();
        long seconds = (long) (submission.seconds() * dice.factor(0.3));
        double cpuUse = Math.min(0.995, habit.cpuUse() * dice.factor(0.04));
        double memoryUse = Math.min(0.97, habit.memoryUse() * dice.factor(0.15));
        boolean overloads =
                submission.nodes() == 1 && submission.queue() == DemoQueue.COMPUTE && cpuUse > 0.5 && dice.chance(0.2);
        double loadPerCore = overloads ? dice.between(1.6, 2.4) : cpuUse;
        JobState state = JobState.COMPLETED;
        if (submission.request().isOrdered()) {
            // Whoever tries the demo should not have to wonder what went wrong with a script that never ran.
            seconds = (long) (submission.seconds() * dice.between(0.6, 0.9));
            loadPerCore = cpuUse;
        } else if (dice.chance(habit.user().clumsiness())) {
            state = JobState.FAILED;
            // Most mistakes show at once.
            seconds = dice.chance(0.6) ? dice.whole(2, 90) : (long) (seconds * dice.fraction());
        } else if (dice.chance(0.03 * habit.memoryUse())) {
            state = JobState.OUT_OF_MEMORY;
            seconds = (long) (seconds * dice.between(0.05, 0.7));
            memoryUse = 1;
        } else if (dice.chance(0.025)) {
            state = JobState.CANCELLED;
            seconds = (long) (seconds * dice.between(0.02, 0.8));
        } else if (dice.chance(0.015)) {
            seconds = Long.MAX_VALUE;
        }
        seconds = (long) (seconds / speed);
        return seconds >= limit
                ? new Fate(JobState.TIMEOUT, limit, cpuUse, loadPerCore, memoryUse)
                : new Fate(state, Math.max(2, seconds), cpuUse, loadPerCore, memoryUse);
    }

    /** One that runs out of memory is over its swap too. One that fails late has filled its disk. */
    Use use() {
        boolean starved = state == JobState.OUT_OF_MEMORY;
        return new Use(
                loadPerCore,
                starved ? 1.1 : memoryUse,
                starved ? 1.1 : 1,
                state == JobState.FAILED && seconds > 3600 ? 1.1 : 1);
    }

    /** The share of the time that its GPUs, if it has any, are busy: they wait for the cores that feed them. */
    public double gpuUse() {
        return Math.min(0.98, 0.1 + cpuUse);
    }

    /** The share of its memory in use after running so long: it grows to the peak in the first part of the run. */
    public double memoryUseAfter(long runSeconds) {
        return memoryUse * Math.min(1, 0.3 + 0.7 * runSeconds / growth());
    }

    /** That share, summed over so long a run. */
    double memorySecondsAfter(long runSeconds) {
        double growing = Math.min(runSeconds, growth());
        return memoryUse * (growing * (0.3 + 0.35 * growing / growth()) + runSeconds - growing);
    }

    private double growth() {
        return state == JobState.OUT_OF_MEMORY ? seconds : seconds / 10.0;
    }
}
