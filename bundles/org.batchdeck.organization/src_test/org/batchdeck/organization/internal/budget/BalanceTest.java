package org.batchdeck.organization.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.organization.internal.budget.Cases.EUROS;
import static org.batchdeck.organization.internal.budget.Cases.TREE;
import static org.batchdeck.organization.internal.budget.Cases.budget;
import static org.batchdeck.organization.internal.budget.Cases.day;
import static org.batchdeck.organization.internal.budget.Cases.spent;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.organization.internal.charge.Charges;
import org.junit.jupiter.api.Test;

class BalanceTest {
    private static final Instant NOW = Instant.parse("2026-03-21T12:00:00Z");
    private static final Instant FIRST = Instant.parse("2026-01-01T00:00:00Z");
    private static final Coverage WHOLE = new Coverage(9, FIRST, NOW, NOW);
    /** 6 times 30, then 14 times 10, and 5 so far today: 325. */
    private static final List<Charges.Day> DAYS = IntStream.rangeClosed(1, 21)
            .mapToObj(day -> spent("a1", day, day <= 6 ? 30 : day <= 20 ? 10 : 5))
            .toList();

    @Test
    void aFixedBudgetRunsOutAtTheMeanOfTheLastFourteenDays() {
        // 75 are left at noon: 70 tonight, and none on the evening of the 28th.
        Balance balance = balance(budget("a", 400, "until=2026-04-10"), WHOLE, DAYS);
        assertThat(words(balance)).isEqualTo("RUNS_SHORT 325.00 75.00 10.00 2026-03-28");
        Table days = BurnDown.of(balance).days();
        assertThat(days.size()).isEqualTo(40);
        assertThat(IntStream.of(0, 20, 27, 39)
                        .mapToObj(row -> BurnDown.SERIES.stream()
                                .limit(3)
                                .map(id -> String.valueOf(days.value(row, id)))
                                .collect(Collectors.joining(" "))))
                .containsExactly("370.00 390.00 null", "75.00 190.00 70.00", "null 120.00 0.00", "null 0.00 null");
        assertThat(words(balance(budget("a", 400, "until=2026-03-28"), WHOLE, DAYS)))
                .isEqualTo("OK 325.00 75.00 10.00 null");
        assertThat(words(balance(budget("a", 200), WHOLE, DAYS))).isEqualTo("SPENT 325.00 -125.00 10.00 2026-03-08");
        assertThat(words(balance(budget("a", 700, "unit=core-hours"), WHOLE, DAYS)))
                .isEqualTo("NEARLY_SPENT 650.0 50.0 20.0 2026-03-23");
        assertThat(words(balance(budget("a", 400, "until=2026-03-03"), WHOLE, DAYS)))
                .isEqualTo("ENDED 60.00 340.00 null null");
        assertThat(words(balance(budget("a", 400, "from=2026-04-01"), WHOLE, DAYS)))
                .isEqualTo("UPCOMING 0.00 400.00 null null");
    }

    @Test
    void aRollingBudgetLastsIfItsDaysDropOutFastEnough() {
        assertThat(words(balance(budget("a", 110, "period=rolling", "days=10"), WHOLE, DAYS)))
                .isEqualTo("OK 95.00 15.00 10.00 null");
        assertThat(words(balance(budget("a", 90, "period=rolling", "days=10"), WHOLE, DAYS)))
                .isEqualTo("SPENT 95.00 -5.00 10.00 2026-03-03");
        assertThat(words(balance(budget("a", 380, "period=rolling", "days=30"), WHOLE, DAYS)))
                .isEqualTo("RUNS_SHORT 325.00 55.00 10.00 2026-03-26");
    }

    @Test
    void gapsAndUnpricedUsageLeaveItUnknown() {
        Period hole = new Period(Instant.parse("2026-03-10T00:00:00Z"), Instant.parse("2026-03-11T00:00:00Z"));
        for (Coverage lacking : List.of(
                new Coverage(9, FIRST, NOW, NOW, null, List.of(hole)),
                new Coverage(9, FIRST, NOW, NOW, hole.to(), List.of()),
                new Coverage(9, FIRST, hole.to(), null),
                new Coverage(0, null, null, null))) {
            assertThat(words(balance(budget("a", 400), lacking, DAYS))).isEqualTo("UNKNOWN null null null null");
            assertThat(words(balance(budget("a", 200), lacking, DAYS))).isEqualTo("SPENT null null null null");
        }
        List<Charges.Day> unpriced = List.of(new Charges.Day("a", day(2), BigDecimal.ONE, BigDecimal.TEN, true));
        assertThat(words(balance(budget("a", 400), WHOLE, unpriced))).isEqualTo("UNKNOWN null null 0.00 null");
        assertThat(words(balance(budget("a", 400, "unit=core-hours"), WHOLE, unpriced)))
                .isEqualTo("OK 10.0 390.0 0.0 null");
    }

    @Test
    void periodsRenewFromTheFirstDay() {
        Budget monthly = budget("a", 1, "period=monthly", "from=2026-01-31");
        assertThat(monthly.windowOn(day(30))).isEqualTo(new Budget.Span(day(0), day(31)));
        assertThat(monthly.windowOn(day(31))).isEqualTo(new Budget.Span(day(31), day(61)));
        assertThat(budget("a", 1, "period=yearly", "from=2024-04-01").windowOn(day(31)))
                .isEqualTo(new Budget.Span(LocalDate.of(2025, 4, 1), day(32)));
        assertThat(budget("a", 1, "period=quarterly", "from=").life().from()).isEqualTo("2026-01-01");
        assertThatThrownBy(() -> budget("a", 1, "period=rolling")).hasMessageStartingWith("Days:");
        assertThatThrownBy(() -> budget("a", 1, "until=2026-03-01")).hasMessageStartingWith("Until:");
    }

    @Test
    void aCapHasDriftedBeyondTwoPercentOfTheAmountAndAnHour() {
        assertThat(Caps.Cap.of(110_800, 100_000, 360_000).fit()).isEqualTo(Caps.Fit.IN_STEP);
        assertThat(Caps.Cap.of(89_199, 100_000, 360_000)).isEqualTo(new Caps.Cap(89_199, -10_801L, Caps.Fit.DRIFTED));
    }

    private static Balance balance(Budget budget, Coverage coverage, List<Charges.Day> days) {
        return Balance.of(
                new Burn(
                        new Settlement(List.of(budget), TREE, days, Map.of()).of(budget),
                        new Evidence(coverage, NOW.atZone(ZoneOffset.UTC)),
                        null),
                EUROS);
    }

    private static String words(Balance one) {
        return one.state() + " " + one.used() + " " + one.left() + " " + one.rate() + " " + one.runsOut();
    }
}
