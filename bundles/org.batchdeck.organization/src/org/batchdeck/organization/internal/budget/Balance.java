package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.organization.internal.charge.Tariff;
import org.jspecify.annotations.Nullable;

/**
 * Where one budget stands, rounded. A null is unknown.
 *
 * @param counted the least that has been used
 * @param passed what other accounts paid in this period
 * @param rate for each day
 * @param runsOut null too when it lasts
 */
record Balance(
        Burn burn,
        String unit,
        State state,
        BigDecimal amount,
        BigDecimal counted,
        @Nullable BigDecimal used,
        BigDecimal passed,
        @Nullable BigDecimal rate,
        @Nullable LocalDate runsOut,
        String remark) {
    private static final BigDecimal NEARLY = new BigDecimal("0.9");

    enum State implements Status {
        SPENT(Tone.BAD),
        NEARLY_SPENT(Tone.WARNING),
        /** It runs out before its period ends. */
        RUNS_SHORT(Tone.WAITING),
        OK(Tone.GOOD),
        UNKNOWN(Tone.NEUTRAL),
        UPCOMING(Tone.NEUTRAL),
        ENDED(Tone.NEUTRAL);
        private final Tone tone;

        State(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    static Balance of(Burn burn, Tariff tariff) {
        Budget budget = burn.budget();
        Budget.Span window = burn.window();
        int decimals = Math.max(budget.amount().scale(), budget.inMoney() ? tariff.decimals() : 1);
        BigDecimal amount = Tariff.round(budget.amount(), decimals);
        BigDecimal counted = Tariff.round(burn.course().used().in(window), decimals);
        Optional<String> doubt = burn.doubtIn(window);
        Optional<BigDecimal> rate = burn.rate();
        boolean spent = counted.compareTo(amount) >= 0;
        boolean upcoming = burn.evidence().today().isBefore(budget.life().from());
        LocalDate runsOut = doubt.isPresent() || upcoming
                ? null
                : spent ? burn.spentOn() : rate.flatMap(burn::runsOut).orElse(null);
        State state = upcoming
                ? State.UPCOMING
                : !burn.holds()
                        ? State.ENDED
                        : spent
                                ? State.SPENT
                                : counted.compareTo(amount.multiply(NEARLY)) >= 0
                                        ? State.NEARLY_SPENT
                                        : doubt.isPresent()
                                                ? State.UNKNOWN
                                                : runsOut != null
                                                                && !window.until()
                                                                        .equals(LocalDate.MAX)
                                                        ? State.RUNS_SHORT
                                                        : State.OK;
        List<String> remarks = new ArrayList<>(doubt.stream().toList());
        if (doubt.isEmpty()
                && !upcoming
                && window.from().isBefore(burn.evidence().first())
                && burn.evidence().coverage().first() != null) {
            remarks.add("Counted from " + burn.evidence().first() + ", where the history starts.");
        }
        if (doubt.isEmpty() && burn.holds() && !spent && runsOut == null) {
            remarks.add(rate.isPresent() ? "It lasts at this rate." : "The last days give no burn rate.");
        }
        return new Balance(
                burn,
                budget.unitWords(tariff.currency()),
                state,
                amount,
                counted,
                doubt.isPresent() ? null : counted,
                Tariff.round(burn.course().passed().in(window), decimals),
                rate.map(some -> Tariff.round(some, decimals)).orElse(null),
                runsOut,
                String.join(" ", remarks));
    }

    Budget budget() {
        return burn.budget();
    }

    /** Below 0 when it is overdrawn. */
    @Nullable
    BigDecimal left() {
        return used == null ? null : amount.subtract(used);
    }

    @Nullable
    Double share() {
        return used == null ? null : amount.signum() == 0 ? 1.0 : used.doubleValue() / amount.doubleValue();
    }

    String words(BigDecimal number) {
        return Unit.DECIMAL.format(number, ZoneOffset.UTC) + " " + unit;
    }

    /** @throws Fault when there is none */
    static Balance named(String name, List<Balance> all) {
        return all.stream()
                .filter(one -> one.budget().name().equals(name))
                .findFirst()
                .orElseThrow(() -> BudgetBook.missing(name));
    }
}
