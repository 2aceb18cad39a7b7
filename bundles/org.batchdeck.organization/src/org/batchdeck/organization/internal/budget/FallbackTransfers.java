package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Tariff;
import org.batchdeck.organization.internal.charge.Transfers;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Puts what fallback accounts pay on the statements. */
@Component
public final class FallbackTransfers implements Transfers {
    private final Budgets budgets;

    private record Route(String relieved, String payer, String budget) {
        Transfer of(BigDecimal amount) {
            return new Transfer(
                    relieved, payer, amount, payer + " pays for " + relieved + " beyond budget " + budget + ".");
        }
    }

    @Activate
    public FallbackTransfers(@Reference Budgets budgets) {
        this.budgets = budgets;
    }

    @Override
    public List<Transfer> in(Cluster cluster, YearMonth month, List<Line> lines) {
        BudgetBook book = budgets.book(cluster);
        Budget.Span days = new Budget.Span(month.atDay(1), month.plusMonths(1).atDay(1));
        List<Budget> passing = book.all().stream()
                .filter(budget ->
                        budget.fallback().isPresent() && budget.life().from().isBefore(days.until()))
                .toList();
        if (lines.isEmpty()
                || passing.stream().noneMatch(budget -> budget.life().meets(days))) {
            return List.of();
        }
        Tariff tariff = book.tariff();
        LocalDate first = passing.stream().map(budget -> budget.life().from()).reduce(days.from(), Budget::earlier);
        Period period = new Period(tariff.startOf(first.withDayOfMonth(1)), tariff.startOf(days.until()));
        List<Charges.Day> own = budgets.spending(cluster, period);
        Settlement settlement = new Settlement(passing, book.lineage(), own, budgets.frozen(cluster, period));
        return rounded(
                settlement.moves().stream()
                        .filter(move -> days.holds(move.day()))
                        .toList(),
                own.stream().filter(day -> days.holds(day.day())).toList(),
                lines,
                tariff);
    }

    /**
     * A statement's lines are rounded one by one. An account's last transfer takes up the difference, so that it pays exactly
     * what its budget had left.
     *
     * @param own of the same month as the moves and the lines
     */
    static List<Transfer> rounded(List<Settlement.Move> moves, List<Charges.Day> own, List<Line> lines, Tariff tariff) {
        Map<String, BigDecimal> due = new HashMap<>();
        Map<String, BigDecimal> billed = new HashMap<>();
        Map<Route, BigDecimal> routes = new LinkedHashMap<>();
        Map<String, Route> last = new TreeMap<>();
        own.forEach(day -> due.merge(day.account(), day.amount(), BigDecimal::add));
        for (Line line : lines) {
            if (line.kind() != Line.Kind.CORRECTION && line.amount() instanceof BigDecimal amount) {
                billed.merge(line.account(), amount, BigDecimal::add);
            }
        }
        for (Settlement.Move move : moves) {
            if (move.spend().money().signum() != 0) {
                Route route = new Route(move.relieved(), move.payer(), move.budget());
                // Each route stands where it was last taken, and so after those that feed it.
                routes.put(
                        route,
                        Objects.requireNonNullElse(routes.remove(route), BigDecimal.ZERO)
                                .add(move.spend().money()));
                last.put(move.relieved(), route);
                shift(due, route, move.spend().money());
            }
        }
        routes.replaceAll((route, amount) -> tariff.round(amount));
        routes.forEach((route, amount) -> shift(billed, route, amount));
        // What one account is spared changes the statement of the next, so a chain takes a pass for each link.
        boolean changed = true;
        for (int pass = 0; changed && pass < last.size(); pass++) {
            changed = false;
            for (Route route : last.values()) {
                BigDecimal residue = billed.getOrDefault(route.relieved(), BigDecimal.ZERO)
                        .subtract(tariff.round(due.getOrDefault(route.relieved(), BigDecimal.ZERO)))
                        .max(routes.getOrDefault(route, BigDecimal.ZERO).negate());
                routes.merge(route, residue, BigDecimal::add);
                shift(billed, route, residue);
                changed |= residue.signum() != 0;
            }
        }
        return routes.entrySet().stream()
                .filter(entry -> entry.getValue().signum() > 0)
                .map(entry -> entry.getKey().of(entry.getValue()))
                .toList();
    }

    private static void shift(Map<String, BigDecimal> totals, Route route, BigDecimal amount) {
        totals.merge(route.relieved(), amount.negate(), BigDecimal::add);
        totals.merge(route.payer(), amount, BigDecimal::add);
    }
}
