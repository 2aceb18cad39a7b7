package org.batchdeck.simulator;

import java.util.HashMap;
import java.util.Map;

/**
 * Remembers what found no room in a pass, which spares the search for all that ask the same for no less time. Within a
 * pass, room only shrinks.
 */
final class Refusals {
    /** A shorter queue is quicker to try job by job. */
    private static final int LONG_QUEUE = 200;

    private static final int MOST_SHAPES = 1 << 14;

    /** What is known of the jobs that differ only in their time. */
    static final class Shape {
        private long pass;
        /** In that pass, none that is longer can start. */
        private long longest;
    }

    private record Ask(int queue, int nodes, Claim need) {}

    private final Pool pool;
    private final Promises promises;
    private final Sharing sharing;
    private final Map<Ask, Shape> shapes = new HashMap<>();
    private long pass;

    Refusals(Pool pool, Promises promises, Sharing sharing) {
        this.pool = pool;
        this.promises = promises;
        this.sharing = sharing;
    }

    /** A new pass begins. */
    void forget() {
        pass++;
    }

    boolean ruleOut(SimulatedJob job) {
        return job.shape instanceof Shape shape && job.span > shape.longest && shape.pass == pass;
    }

    boolean areKept() {
        return pool.waiting.size() >= LONG_QUEUE;
    }

    /** Of a job that could not start. */
    void note(SimulatedJob job) {
        if (areKept()) {
            Shape shape = job.shape == null ? shapeOf(job) : job.shape;
            job.shape = shape;
            long longest = promises.longest(job);
            shape.longest = shape.pass == pass ? Math.min(shape.longest, longest) : longest;
            shape.pass = pass;
        }
    }

    private Shape shapeOf(SimulatedJob job) {
        if (shapes.size() == MOST_SHAPES) {
            shapes.clear();
        }

        return shapes.computeIfAbsent(
                new Ask(job.spec.queue(), job.spec.nodes(), sharing.kind(job.need)), ask -> new Shape());
    }
}
