package org.batchdeck.simulator.priority;

import java.util.List;
import org.batchdeck.connector.policy.JobPriority.Term;
import org.batchdeck.connector.policy.JobPriority.Weighing;
import org.batchdeck.simulator.SimulatedJob;
import org.jspecify.annotations.Nullable;

/** One way to work out a job's priority. The highest goes first. */
interface Formula {
    /** What an administrator's priority adds. */
    double FAVOUR = 1e9;

    /** All are equal, and so go in submit order. */
    Formula NONE = (job, party, now, terms) -> 0;

    /** @param terms if given, gets what the priority is made of */
    double priority(SimulatedJob job, Party party, long now, @Nullable List<Term> terms);

    /** A job of a higher one goes first, whatever its priority. */
    default long tier(Party party) {
        return 0;
    }

    /** Points that no weight changes. They make a term unless they are 0. */
    static double adjustment(String name, double points, @Nullable List<Term> terms) {
        if (terms != null && points != 0) {
            terms.add(new Term("Adjustments", name, points, points, Weighing.NONE, Weighing.NONE));
        }
        return points;
    }
}
