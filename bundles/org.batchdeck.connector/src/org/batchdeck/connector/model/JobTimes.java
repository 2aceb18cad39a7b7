package org.batchdeck.connector.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When things happened to a job. What has not happened is null, never a forecast.
 *
 * @param runSeconds time spent running so far, without suspension; 0 for a job that ended without starting
 * @param limitSeconds the wall-time limit; null when there is none
 */
public record JobTimes(
        @Nullable Instant submit,
        @Nullable Instant eligible,
        @Nullable Instant start,
        @Nullable Instant end,
        @Nullable Long runSeconds,
        @Nullable Long limitSeconds) {}
