package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What like attempts owe for one resource in one slice of time, unrounded.
 *
 * @param day the first of the slice
 * @param account {@link #NO_ACCOUNT} for jobs that have none
 * @param qos the one that the rules go by
 * @param seconds of the resource; null when unknown
 * @param price null when no rate gives one
 */
public record Charge(
        LocalDate day,
        String account,
        @Nullable String user,
        @Nullable String queue,
        @Nullable String qos,
        Resource resource,
        @Nullable BigDecimal seconds,
        @Nullable BigDecimal price) {
    public static final String NO_ACCOUNT = "(none)";

    private static final int SCALE = 24;

    /** Sums are taken first, so that this is done once for each. */
    public static BigDecimal inHours(BigDecimal seconds) {
        return share(seconds, 1, 3600);
    }

    static BigDecimal share(BigDecimal amount, int part, int whole) {
        return part == whole
                ? amount
                : amount.multiply(BigDecimal.valueOf(part))
                        .divide(BigDecimal.valueOf(whole), SCALE, RoundingMode.HALF_EVEN);
    }
}
