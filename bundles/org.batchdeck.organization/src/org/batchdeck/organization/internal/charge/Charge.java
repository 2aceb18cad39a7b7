package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What like attempts owe for one resource in one slice of time, unrounded.
 *
 * @param day the first of the slice
 * @param account {@link #NO_ACCOUNT} for jobs that have none
 * @param qos the one that the rules go by
 * @param hours of the resource; null when unknown
 * @param price null when no rate gives one
 */
public record Charge(
        LocalDate day,
        String account,
        @Nullable String user,
        @Nullable String queue,
        @Nullable String qos,
        Resource resource,
        @Nullable BigDecimal hours,
        @Nullable BigDecimal price) {
    public static final String NO_ACCOUNT = "(none)";

    /** Null when it is unpriced. */
    public @Nullable BigDecimal amount() {
        return hours == null || price == null ? null : hours.multiply(price);
    }
}
