package org.batchdeck.connector.history;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.jspecify.annotations.Nullable;

/**
 * What some like attempts took in one slice of time. The amounts are exact, and so the same at every reading.
 *
 * @param slice the index of the edge at which it starts
 * @param owner with no group, and with no user unless the query asks for users
 * @param requestedQos the delivered one, where the record names no other
 * @param nodeTypes how many nodes of each type every one of the attempts had, with {@link #NO_TYPE} for nodes that have
 *     none; empty if their nodes are unknown or were not asked for
 * @param amounts each in its unit times seconds; one that is unknown of these attempts is missing
 */
public record Usage(
        int slice,
        Credentials owner,
        @Nullable String requestedQos,

        Map<String, Integer> nodeTypes,
        Map<Amount, BigDecimal> amounts) {
    public static final String NO_TYPE = "";

    /** What an attempt holds or uses while it runs. */
    public enum Amount {
        /** 1 for each attempt. */
        WALL,
        CORES,
        GPUS,
        MEMORY_GIB,
        PROCESSOR_EQUIVALENTS,
        BILLING_UNITS,
        /** By its CPU time. */
        USED_CORES,
        USED_GPUS,
        /** By its peak. */
        USED_MEMORY_GIB,
        USED_PROCESSOR_EQUIVALENTS
    }

    /**
     * Which usage to sum.
     *
     * @param edges at least two, ascending, in whole seconds. Usage is split at them as it is for any {@link Question}.
     * @param states of the attempts that count; at least one
     * @param bytesPerCore the memory that is one processor equivalent
     * @param nodeTypes by host name; null to leave the nodes aside
     */
    public record Query(
            List<Instant> edges,
            Set<JobState> states,
            Set<Amount> amounts,
            long bytesPerCore,
            @Nullable Map<String, String> nodeTypes,
            boolean byUser) {}
}
