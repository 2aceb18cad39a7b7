package org.batchdeck.simulator;

import java.util.SplittableRandom;

/** What may run on a node together. */
enum Sharing {
    SHARED,
    SINGLE_USER,
    SINGLE_JOB,
    SINGLE_TASK;

    long tenant(SimulatedJob job) {
        return switch (this) {
            case SHARED -> 0;
            case SINGLE_USER ->
                job.spec.owner().user().chars().asLongStream().reduce(1, (hash, letter) -> scatter(hash + letter));
            case SINGLE_JOB, SINGLE_TASK -> scatter(job.id + 1);
        };
    }

    /** The job as it has to be laid out. */
    JobSpec shape(JobSpec job) {
        int tasks = job.tasksPerNode();
        if (this != SINGLE_TASK || tasks == 1) {
            return job;
        }
        Amounts all = job.perNode();
        Amounts each = new Amounts(
                Math.ceilDiv(all.cores(), tasks),
                Math.ceilDiv(all.memoryBytes(), tasks),
                Math.ceilDiv(all.gpus(), tasks),
                Math.ceilDiv(all.swapBytes(), tasks),
                Math.ceilDiv(all.diskBytes(), tasks));
        return new JobSpec(
                job.queue(),
                job.nodes() * tasks,
                each,
                job.limit(),
                job.duration(),
                job.headStart(),
                job.owner(),
                job.use(),
                1);
    }

    private static long scatter(long value) {
        return new SplittableRandom(value).nextLong();
    }

    /** Waiting jobs whose needs are of one kind fit in the same places. */
    Claim kind(Claim need) {
        return this == SHARED || this == SINGLE_USER
                ? need
                : new Claim(need.cores(), need.memory(), need.gpus(), need.seats(), 0);
    }
}
