package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.Transfers;

/** Who bears each day's usage, once every spent budget has passed its excess to its fallback. */
final class Settlement {
    private final Lineage lineage;
    private final Map<String, List<Course>> byAccount = new HashMap<>();
    private final Map<String, Course> byName = new HashMap<>();
    private final Map<String, Set<String>> below = new HashMap<>();
    private final NavigableMap<LocalDate, Map<String, Spend>> borne = new TreeMap<>();
    private final List<Move> moves = new ArrayList<>();
    private final Set<YearMonth> closed;

    /**
     * One budget's usage, in its own unit.
     *
     * @param used what its accounts bear
     * @param passed what went to other accounts instead
     */
    record Course(Budget budget, DayTotals used, DayTotals passed) {
        Course(Budget budget) {
            this(budget, new DayTotals(), new DayTotals());
        }
    }

    /** @param budget the name of the one that was spent; empty in a closed month */
    record Move(LocalDate day, String relieved, String payer, Spend spend, String budget) {}

    /**
     * @param budgets of accounts
     * @param days each account's own usage
     * @param frozen every closed month's transfers, which stand whatever the budgets now say
     * @throws Fault when fallbacks go round in a circle
     */
    Settlement(
            List<Budget> budgets,
            Lineage lineage,
            List<Charges.Day> days,
            Map<YearMonth, List<Transfers.Transfer>> frozen) {
        this.lineage = lineage;
        closed = frozen.keySet();
        for (Budget budget : budgets) {
            Course course = new Course(budget);
            byName.put(budget.name(), course);
            byAccount
                    .computeIfAbsent(budget.holder().name(), key -> new ArrayList<>())
                    .add(course);
        }
        days.forEach(day -> bear(day.day(), day.account(), Spend.of(day)));
        Stream.concat(
                        days.stream().map(Charges.Day::account),
                        budgets.stream().flatMap(budget -> budget.fallback().stream()))
                .distinct()
                .forEach(account -> lineage.upFrom(account)
                        .forEach(above -> below.computeIfAbsent(above, key -> new TreeSet<>())
                                .add(account)));
        new TreeMap<>(frozen).forEach((month, transfers) -> transfers.forEach(transfer -> replay(month, transfer)));
        settle(budgets.stream().filter(budget -> budget.fallback().isPresent()).toList());
    }

    Course of(Budget budget) {
        return Objects.requireNonNull(byName.get(budget.name()));
    }

    /** By day, and each after those that led to it. */
    List<Move> moves() {
        return moves;
    }

    private void settle(List<Budget> passing) {
        List<Budget> holding = List.of();
        List<Budget> order = List.of();
        for (LocalDate day : List.copyOf(borne.keySet())) {
            if (!closed.contains(YearMonth.from(day))) {
                List<Budget> now = passing.stream()
                        .filter(budget -> budget.life().holds(day))
                        .toList();
                if (!now.equals(holding)) {
                    holding = now;
                    order = Fallbacks.inOrder(now, lineage);
                }
                order.forEach(budget -> pass(budget, day));
            }
            on(day).forEach((account, spend) ->
                    covering(account).forEach(course -> course.used().add(day, spend, course.budget())));
        }
        moves.sort(Comparator.comparing(Move::day));
        for (Move move : moves) {
            List<String> abovePayer = lineage.upFrom(move.payer());
            covering(move.relieved())
                    .filter(course ->
                            !abovePayer.contains(course.budget().holder().name()))
                    .forEach(course -> course.passed().add(move.day(), move.spend(), course.budget()));
        }
    }

    /** The accounts that spent on that day share the excess in proportion. */
    private void pass(Budget budget, LocalDate day) {
        Map<String, Spend> spenders = new LinkedHashMap<>();
        BigDecimal over = of(budget)
                .used()
                .in(new Budget.Span(budget.windowOn(day).from(), day))
                .subtract(budget.amount());
        BigDecimal whole = BigDecimal.ZERO;
        for (String account : below.getOrDefault(budget.holder().name(), Set.of())) {
            if (on(day).get(account) instanceof Spend spend) {
                over = over.add(spend.in(budget));
                if (spend.in(budget).signum() >= 0) {
                    spenders.put(account, spend);
                    whole = whole.add(spend.in(budget));
                }
            }
        }
        if (over.signum() > 0 || (over.signum() == 0 && whole.signum() == 0)) {
            for (Map.Entry<String, Spend> spender : spenders.entrySet()) {
                move(new Move(
                        day,
                        spender.getKey(),
                        budget.fallback().orElseThrow(),
                        spender.getValue().share(over.min(whole), whole),
                        budget.name()));
            }
        }
    }

    /** A statement names no days, and the excess is what was spent last. */
    private void replay(YearMonth month, Transfers.Transfer transfer) {
        BigDecimal rest = transfer.amount();
        for (int date = month.lengthOfMonth(); date >= 1 && rest.signum() > 0; date--) {
            LocalDate day = month.atDay(date);
            Spend spend = on(day).getOrDefault(transfer.relieved(), Spend.NONE);
            BigDecimal part = spend.money().min(rest);
            if (part.signum() > 0) {
                move(new Move(day, transfer.relieved(), transfer.payer(), spend.share(part, spend.money()), ""));
                rest = rest.subtract(part);
            }
        }
        if (rest.signum() > 0) {
            move(new Move(
                    month.atEndOfMonth(),
                    transfer.relieved(),
                    transfer.payer(),
                    new Spend(rest, BigDecimal.ZERO, false),
                    ""));
        }
    }

    private void move(Move move) {
        bear(move.day(), move.relieved(), move.spend().negated());
        bear(move.day(), move.payer(), move.spend());
        moves.add(move);
    }

    private void bear(LocalDate day, String account, Spend spend) {
        on(day).merge(account, spend, Spend::plus);
    }

    private Map<String, Spend> on(LocalDate day) {
        return borne.computeIfAbsent(day, key -> new HashMap<>());
    }

    private Stream<Course> covering(String account) {
        return lineage.upFrom(account).stream().flatMap(above -> byAccount.getOrDefault(above, List.of()).stream());
    }
}
