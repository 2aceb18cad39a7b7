package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.batchdeck.organization.internal.charge.Charges;

/**
 * Usage in both units, unrounded.
 *
 * @param unpriced whether there is more, whose price is unknown
 */
record Spend(BigDecimal money, BigDecimal coreHours, boolean unpriced) {
    static final Spend NONE = new Spend(BigDecimal.ZERO, BigDecimal.ZERO, false);
    private static final int SCALE = 24;

    static Spend of(Charges.Day day) {
        return new Spend(day.amount(), day.coreHours(), day.unpriced());
    }

    BigDecimal in(Budget budget) {
        return budget.inMoney() ? money : coreHours;
    }

    Spend plus(Spend other) {
        return new Spend(money.add(other.money), coreHours.add(other.coreHours), unpriced || other.unpriced);
    }

    Spend negated() {
        return new Spend(money.negate(), coreHours.negate(), false);
    }

    Spend share(BigDecimal part, BigDecimal whole) {
        return part.compareTo(whole) == 0
                ? this
                : new Spend(
                        money.multiply(part).divide(whole, SCALE, RoundingMode.HALF_EVEN),
                        coreHours.multiply(part).divide(whole, SCALE, RoundingMode.HALF_EVEN),
                        unpriced);
    }
}
