package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rest of what a scheduler says of a node.
 *
 * @param consumables what jobs use up besides cores and memory, by the scheduler's own names, such as {@code gpu:a100}
 * @param settings in the form of its driver's {@code Schema}, by their ids
 */
public record NodeDetails(
        Hardware hardware,
        Space swap,
        Space disk,
        Map<String, Consumable> consumables,
        Set<Mark> marks,
        Times times,
        Map<String, String> settings) {
    public static final NodeDetails UNKNOWN = new NodeDetails(
            Hardware.UNKNOWN, Space.UNKNOWN, Space.UNKNOWN, Map.of(), Set.of(), Times.UNKNOWN, Map.of());

    public record Hardware(
            @Nullable String architecture,
            @Nullable String os,
            @Nullable Integer sockets,
            @Nullable Integer threadsPerCore,
            @Nullable Double processorMegahertz) {
        public static final Hardware UNKNOWN = new Hardware(null, null, null, null, null);
    }

    /** @param usedBytes as measured, or as allocated where that is all that the scheduler knows */
    public record Space(@Nullable Long totalBytes, @Nullable Long usedBytes) {
        public static final Space UNKNOWN = new Space(null, null);
    }

    public record Consumable(double total, @Nullable Double allocated) {}

    /**
     * @param lastBusy when its last job ended
     * @param withdrawn when it was given its {@link Node#reason}
     */
    public record Times(
            @Nullable Instant booted,
            @Nullable Instant lastBusy,
            @Nullable Instant withdrawn,
            @Nullable String withdrawnBy) {
        public static final Times UNKNOWN = new Times(null, null, null, null);
    }

    /** What lies behind a node's state. Several may hold at once. */
    public enum Mark {
        /** It was told to take no more jobs. */
        DRAIN,
        /** It stays down until it is resumed, even if it answers. */
        MARKED_DOWN,
        NOT_RESPONDING,
        /** It reboots once it is idle, or is doing so. */
        REBOOT,
        /** It is off, or will be once it is idle. */
        POWERED_OFF,
        /** It is in a maintenance reservation. */
        MAINTENANCE,
        /** It is configured, and has yet to arrive. */
        FUTURE
    }
}
