package org.batchdeck.workload.internal.site;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * What an hour of each resource costs. GPUs and memory that have no price are free, as they are on a statement.
 *
 * @param currency empty if none is named
 */
public record Prices(double core, double gpu, double memoryGib, String currency) {
    public static final double GIB = 1 << 30;

    /** For an hour. */
    public double of(double cores, double gpus, double memoryBytes) {
        return cores * core + gpus * gpu + memoryBytes / GIB * memoryGib;
    }

    /** In cents, or for less than 1 in hundredths of them. */
    public static @Nullable BigDecimal money(@Nullable Double amount) {
        return amount == null
                ? null
                : BigDecimal.valueOf(amount)
                        .setScale(Math.abs(amount) < 1 && amount != 0 ? 4 : 2, RoundingMode.HALF_EVEN);
    }

    /** Such as "Cost (EUR)". */
    public static String titled(String label, String currency) {
        return currency.isEmpty() ? label : label + " (" + currency + ")";
    }
}
