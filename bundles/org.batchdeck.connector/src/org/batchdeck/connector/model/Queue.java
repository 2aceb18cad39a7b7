package org.batchdeck.connector.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's partition, Moab's class. Its nodes name it.
 *
 * @param preferred whether jobs that name no queue go here
 * @param limitSeconds the longest wall time allowed; null when there is no limit
 * @param extra what only this scheduler has, by its own names
 * @param slots the scheduler's own counts; null where a slot is simply a core of one of the queue's nodes
 * @param defaultSeconds the time limit of a job that names none; null when that is the longest allowed
 * @param settings in the form of its driver's {@code Schema}, by their ids
 */
public record Queue(
        String name,
        QueueState state,
        String nativeState,
        boolean preferred,
        @Nullable Long limitSeconds,
        Map<String, String> extra,
        @Nullable SlotCounts slots,
        @Nullable Long defaultSeconds,
        Map<String, String> settings) {
    /**
     * The slots of a queue that has its own on each node, with their own state. The last four count all the slots in
     * such a state, used or not, and may overlap.
     *
     * @param error broken, or on a node that does not answer
     */
    public record SlotCounts(
            long total, long used, long available, long alarm, long disabled, long suspended, long error) {}

    public Queue(
            String name,
            QueueState state,
            String nativeState,
            boolean preferred,
            @Nullable Long limitSeconds,
            Map<String, String> extra) {
        this(name, state, nativeState, preferred, limitSeconds, extra, null, null, Map.of());
    }

    public Queue(
            String name,
            QueueState state,
            String nativeState,
            boolean preferred,
            @Nullable Long limitSeconds,
            Map<String, String> extra,
            @Nullable SlotCounts slots,
            @Nullable Long defaultSeconds) {
        this(name, state, nativeState, preferred, limitSeconds, extra, slots, defaultSeconds, Map.of());
    }
}
