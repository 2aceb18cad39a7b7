package org.batchdeck.connector.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's own word on a job that has not been submitted.
 *
 * @param start null when it does not say
 * @param hosts a {@link HostList}; null when it does not say
 * @param remark a sentence; when it is not accepted, why not
 */
public record Forecast(
        boolean accepted, @Nullable Instant start, @Nullable String hosts, String remark) {}
