package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.model.Credential;
import org.jspecify.annotations.Nullable;

/**
 * One credential's place in the fair-share tree. Target and usage are fractions of the whole cluster, from 0 to 1.
 *
 * @param account the one above it; null at the top
 * @param shares what it was given, in the scheduler's own units
 * @param coreSeconds its usage as the scheduler counts it, after decay
 * @param factor what its jobs' priorities get from it
 * @param level Fair Tree's level value
 * @param windows its fraction of each window's usage, newest first; none where the scheduler keeps no windows
 */
public record Share(
        Credential.Ref holder,
        @Nullable String account,
        @Nullable Double shares,
        @Nullable Double target,
        @Nullable Double usage,
        @Nullable Double coreSeconds,
        @Nullable Double factor,
        @Nullable Double level,
        List<Double> windows) {}
