package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/**
 * One line of a statement. An empty text is not said.
 *
 * @param month that the usage lies in, as 2026-03; a correction's is earlier than its statement's
 * @param resource a {@link Resource#id}
 * @param quantity in hours of the resource; null when unknown, or not about one
 * @param amount rounded; null when it is unpriced
 */
public record Line(
        Kind kind,
        String month,
        String account,
        String user,
        String queue,
        String qos,
        String resource,
        @Nullable BigDecimal quantity,
        @Nullable BigDecimal price,
        @Nullable BigDecimal amount,
        String note) {
    /** Where a line comes from. */
    public enum Kind {
        USAGE,
        /** A closed month's usage is no longer what was billed for it. */
        CORRECTION,
        /** Someone entered it. */
        ADJUSTMENT,
        /** Another account pays, or is paid for. */
        TRANSFER
    }

    /** A line that is only money. */
    public static Line of(Kind kind, YearMonth month, String account, BigDecimal amount, String note) {
        return new Line(kind, month.toString(), account, "", "", "", "", null, null, amount, note);
    }
}
