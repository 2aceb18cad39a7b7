package org.batchdeck.connector.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a waiting job's priority is made up. Each term's value is free of weights, so other weights can be tried on it.
 *
 * @param queue for a job that waits in several, the one that this is for
 * @param total as the scheduler has it
 */
public record JobPriority(String job, @Nullable String queue, double total, List<Term> terms) {
    /**
     * One subcomponent: {@code min(componentCap, sum of weight * min(cap, value)) * componentWeight} over a component's terms.
     *
     * @param component such as "Service"
     * @param name such as "Minutes queued"
     * @param value null when the scheduler does not say, as while its weight is 0
     * @param points what it adds to the total now
     */
    public record Term(
            String component, String name, @Nullable Double value, double points, Weighing own, Weighing ofComponent) {}

    /** The ids of the policy's settings that weigh and cap something; null for a weight of 1, and for no cap. */
    public record Weighing(
            @Nullable String weight, @Nullable String cap) {
        public static final Weighing NONE = new Weighing(null, null);
    }
}
