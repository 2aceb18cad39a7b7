package org.batchdeck.simulator.priority;

import org.batchdeck.connector.policy.FairShareSettings;
import org.batchdeck.connector.policy.PolicyModel;

/** The windows in which usage is counted. They begin at multiples of their length since 1970, as Moab's do. */
record Windows(long length, int depth, double decay) {
    static Windows of(PolicyModel policy) {
        return new Windows(
                (long) policy.number(FairShareSettings.WINDOW, 0),
                (int) policy.number(FairShareSettings.DEPTH, 0),
                policy.number(FairShareSettings.DECAY, 0));
    }

    /** Of the window that is so many older than the present one. */
    long start(int age, long now) {
        return (Math.floorDiv(now, length) - age) * length;
    }

    /** What a core-second in each window comes to after decay. */
    double weights() {
        double sum = 0;
        for (int age = 0; age < depth; age++) {
            sum = 1 + decay * sum;
        }
        return sum;
    }
}
