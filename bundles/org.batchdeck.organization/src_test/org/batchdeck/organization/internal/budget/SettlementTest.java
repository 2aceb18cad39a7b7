package org.batchdeck.organization.internal.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.organization.internal.budget.Cases.EUROS;
import static org.batchdeck.organization.internal.budget.Cases.MARCH;
import static org.batchdeck.organization.internal.budget.Cases.TREE;
import static org.batchdeck.organization.internal.budget.Cases.budget;
import static org.batchdeck.organization.internal.budget.Cases.day;
import static org.batchdeck.organization.internal.budget.Cases.spent;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.Transfers;
import org.junit.jupiter.api.Test;

class SettlementTest {
    @Test
    void subAccountsShareTheExcessOfTheDayOnWhichItRunsOut() {
        // 60, then 80 of which 40 fit, and then nothing fits.
        assertThat(moved(
                        List.of(budget("a", 100, "fallback=b")),
                        spent("a", 1, 60),
                        spent("a1", 2, 60),
                        spent("a2", 2, 20),
                        spent("a2", 3, 5),
                        spent("a", 0, 999)))
                .containsExactly("a1 b 30.00", "a2 b 15.00");
    }

    @Test
    void aChainPassesOnWhatTheFallbackCannotBear() {
        assertThat(moved(
                        List.of(budget("b", 50, "fallback=c"), budget("a", 100, "fallback=b")),
                        spent("a", 1, 170),
                        spent("b", 1, 10)))
                .containsExactly("a b 70.00", "b c 30.00");
        assertThat(moved(List.of(budget("a", 25, "fallback=b"), budget("a1", 10, "fallback=a")), spent("a1", 1, 40)))
                .containsExactly("a1 a 30.00", "a b 11.25", "a1 b 3.75");
    }

    @Test
    void aRollingBudgetGetsBackOnlyWhatItBore() {
        // It bears 6, 4, 0, 6 and 4.
        assertThat(moved(
                        List.of(budget("a", 10, "period=rolling", "days=3", "fallback=b")),
                        IntStream.rangeClosed(1, 5)
                                .mapToObj(day -> spent("a", day, 6))
                                .toArray(Charges.Day[]::new)))
                .containsExactly("a b 10.00");
    }

    @Test
    void coreHoursBeyondTheBudgetMoveAtWhatTheyCost() {
        assertThat(moved(List.of(budget("a", 100, "unit=core-hours", "fallback=b")), spent("a", 1, 80)))
                .containsExactly("a b 30.00");
    }

    @Test
    void theAccountPaysExactlyItsBudgetHoweverItsLinesAreRounded() {
        // Three lines of 3.34 make 10.02, while the usage is 10.005.
        assertThat(moved(
                        List.of(budget("a", 5, "fallback=b")),
                        spent("a", 1, "3.335"),
                        spent("a", 2, "3.335"),
                        spent("a", 3, "3.335")))
                .containsExactly("a b 5.02");
    }

    @Test
    void aClosedMonthKeepsItsTransfersWhenTheBudgetIsRaised() {
        Budget raised = budget("a", 130, "fallback=b");
        Budget payer = budget("b", 500);
        List<Charges.Day> days = List.of(spent("a", 5, 150), spent("a", 33, 40));
        Settlement settlement = new Settlement(
                List.of(raised, payer),
                TREE,
                days,
                Map.of(MARCH, List.of(new Transfers.Transfer("a", "b", new BigDecimal(50), ""))));
        assertThat(words(Cases.transfers(settlement, days, MARCH.plusMonths(1))))
                .containsExactly("a b 10.00");
        assertThat(settlement.of(raised).used().in(raised.life())).isEqualByComparingTo("130");
        assertThat(settlement.of(raised).passed().in(raised.life())).isEqualByComparingTo("60");
        assertThat(settlement.of(payer).used().in(payer.life())).isEqualByComparingTo("60");
    }

    @Test
    void aCircleIsRefusedByNameOnlyWhileItsBudgetsHoldTogether() {
        Budget first = budget("a", 1, "fallback=b", "until=2026-04-01");
        assertThatThrownBy(() -> Fallbacks.requireNoCircle(
                        first, List.of(budget("b", 1, "fallback=a1", "from=2026-03-31")), TREE))
                .hasMessageContaining("a falls back on b, b falls back on a1");
        assertThatThrownBy(() -> Fallbacks.requireNoCircle(budget("a", 1, "fallback=a2"), List.of(), TREE))
                .hasMessageContaining("a falls back on a2");
        Fallbacks.requireNoCircle(first, List.of(budget("b", 1, "fallback=a1", "from=2026-04-01")), TREE);
    }

    @Test
    void nothingIsLostNoBudgetIsPassedAndClosingChangesNothing() {
        List<String> accounts = List.of("a1", "a2", "a", "b", "c");
        List<List<String>> periods =
                List.of(List.of("period=fixed"), List.of("period=monthly"), List.of("period=rolling", "days=7"));
        Random random = new Random(6);
        for (int round = 0; round < 100; round++) {
            List<Budget> budgets = new ArrayList<>();
            for (int at = 0; at < 4; at++) {
                budgets.add(budget(
                        accounts.get(at),
                        random.nextInt(300),
                        Stream.concat(
                                        periods.get(random.nextInt(3)).stream(),
                                        Stream.of("fallback=" + accounts.get(random.nextInt(at + 1, 5))))
                                .toArray(String[]::new)));
            }
            Collections.shuffle(budgets, random);
            List<Charges.Day> days = Stream.generate(() -> spent(
                            accounts.get(random.nextInt(5)),
                            random.nextInt(1, 62),
                            BigDecimal.valueOf(random.nextInt(40_000), 3)))
                    .limit(80)
                    .toList();
            Budget last = budget("c", 0);
            Settlement open = new Settlement(
                    Stream.concat(budgets.stream(), Stream.of(last)).toList(), TREE, days, Map.of());
            for (Budget budget : budgets) {
                day(1).datesUntil(day(62))
                        .forEach(day -> assertThat(EUROS.round(open.of(budget)
                                        .used()
                                        .in(new Budget.Span(budget.windowOn(day).from(), day.plusDays(1)))))
                                .isLessThanOrEqualTo(budget.amount()));
            }
            assertThat(Stream.of("a", "b", "c")
                            .map(name -> open.of(budget(name, 0)).used().in(last.life()))
                            .reduce(BigDecimal::add)
                            .orElseThrow())
                    .isEqualByComparingTo(days.stream()
                            .map(Charges.Day::amount)
                            .reduce(BigDecimal::add)
                            .orElseThrow());
            List<Transfers.Transfer> march = Cases.transfers(open, days, MARCH);
            Settlement closed = new Settlement(budgets, TREE, days, Map.of(MARCH, march));
            Budget.Span month = new Budget.Span(day(1), day(32));
            for (Budget budget : budgets) {
                assertThat(closed.of(budget).used().in(month))
                        .isCloseTo(open.of(budget).used().in(month), Offset.offset(new BigDecimal("0.1")));
            }
            // The statement of b, to the cent.
            BigDecimal billed = Stream.concat(
                            days.stream()
                                    .filter(day -> day.account().equals("b") && month.holds(day.day()))
                                    .map(day -> EUROS.round(day.amount())),
                            march.stream()
                                    .map(one -> one.payer().equals("b")
                                            ? one.amount()
                                            : one.relieved().equals("b")
                                                    ? one.amount().negate()
                                                    : BigDecimal.ZERO))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            if (march.stream().anyMatch(one -> one.relieved().equals("b"))) {
                assertThat(billed)
                        .isEqualByComparingTo(
                                EUROS.round(open.of(budget("b", 0)).used().in(month)));
            }
        }
    }

    private static List<String> moved(List<Budget> budgets, Charges.Day... days) {
        return words(Cases.transfers(new Settlement(budgets, TREE, List.of(days), Map.of()), List.of(days), MARCH));
    }

    private static List<String> words(List<Transfers.Transfer> transfers) {
        return transfers.stream()
                .map(one -> one.relieved() + " " + one.payer() + " " + one.amount())
                .toList();
    }
}
