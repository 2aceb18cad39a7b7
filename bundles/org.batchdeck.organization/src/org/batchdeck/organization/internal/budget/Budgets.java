package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Charges;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Tariff;
import org.batchdeck.organization.internal.charge.Transfers;
import org.batchdeck.organization.internal.charge.statement.FrozenLines;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Holds budgets against what was charged. Every method may wait for the store and the scheduler. */
@Component(service = Budgets.class)
public final class Budgets {
    private final Documents documents;
    private final Charges charges;
    private final History history;
    private final Store store;
    private final FrozenLines frozen;
    private final Map<String, Reading> latest = new ConcurrentHashMap<>();

    private record Reading(List<Budget> budgets, Tariff tariff, Instant time, List<Balance> balances) {}

    @Activate
    public Budgets(
            @Reference Documents documents,
            @Reference Charges charges,
            @Reference History history,
            @Reference Store store) {
        this.documents = documents;
        this.charges = charges;
        this.history = history;
        this.store = store;
        frozen = new FrozenLines(documents);
    }

    public BudgetBook book(Cluster cluster) {
        return new BudgetBook(documents, cluster);
    }

    public Caps caps(Cluster cluster) {
        return new Caps(this, charges, documents, cluster);
    }

    /** In the order of the book. */
    List<Balance> balances(Cluster cluster) {
        BudgetBook book = book(cluster);
        List<Budget> all = book.all();
        if (all.isEmpty()) {
            return List.of();
        }
        Tariff tariff = book.tariff();
        Optional<Instant> past = Frozen.timeOf(cluster).map(time -> time.truncatedTo(ChronoUnit.SECONDS));
        Evidence evidence = new Evidence(
                history.coverage(Frozen.presentOf(cluster)),
                past.orElseGet(Instant::now).atZone(tariff.zone()));
        Map<String, Burn> burns = new HashMap<>();
        all.stream()
                .collect(Collectors.groupingBy(budget -> budget.holder().kind()))
                .forEach((kind, budgets) -> burns(
                                book,
                                kind,
                                budgets,
                                evidence,
                                new Period(evidence.startOf(firstNeeded(budgets, evidence)), past.orElse(null)))
                        .forEach(burn -> burns.put(burn.budget().name(), burn)));
        List<Balance> balances = all.stream()
                .map(budget -> Balance.of(Objects.requireNonNull(burns.get(budget.name())), tariff))
                .toList();
        if (past.isEmpty()) {
            latest.put(cluster.name(), new Reading(all, tariff, Instant.now(), balances));
        }
        return balances;
    }

    /**
     * For screens that are about something else: those in force, a few minutes old. There are none until something else has
     * collected history, and none when they cannot be read, which the budgets' own table explains.
     */
    List<Balance> lately(Cluster cluster) {
        try {
            return recent(cluster);
        } catch (Fault fault) {
            return List.of();
        }
    }

    /** As above, but it fails when they cannot be read. */
    List<Balance> recent(Cluster cluster) {
        BudgetBook book = book(cluster);
        List<Budget> all = book.all();
        if (all.isEmpty()
                || !Frozen.presentOf(cluster).equals(cluster)
                || store.coverage(cluster.name()).attempts() == 0) {
            return List.of();
        }
        Reading last = latest.get(cluster.name());
        boolean serves = last != null
                && last.budgets().equals(all)
                && last.tariff().equals(book.tariff())
                && last.time().plus(History.FRESH_FOR).isAfter(Instant.now());
        return (last != null && serves ? last.balances() : balances(cluster))
                .stream().filter(balance -> balance.burn().holds()).toList();
    }

    /** What the history lacks that is not said of each budget. */
    List<Notice> notices(Cluster cluster, ZoneId zone) {
        return history.notices(List.of(cluster), Period.ALL, zone).stream()
                .filter(notice -> notice.kind() != Notice.Kind.PARTIAL)
                .toList();
    }

    /** The accounts' own usage, and the adjustments, each on the first day of its month. */
    List<Charges.Day> spending(Cluster cluster, Period period) {
        Tariff tariff = charges.tariff(cluster);
        List<Charges.Day> days = new ArrayList<>(charges.daily(Frozen.presentOf(cluster), period));
        for (Line line : Books.document(documents, cluster).read().adjustments().values()) {
            LocalDate day = YearMonth.parse(line.month()).atDay(1);
            if (line.amount() instanceof BigDecimal amount
                    && period.holds(tariff.startOf(day))
                    && !tariff.startOf(day).isAfter(Instant.now())) {
                days.add(new Charges.Day(line.account(), day, amount, BigDecimal.ZERO, false));
            }
        }
        return days;
    }

    /** The transfers of the closed months that start in a period. A statement has each as a credit and then its debit. */
    Map<YearMonth, List<Transfers.Transfer>> frozen(Cluster cluster, Period period) {
        Tariff tariff = charges.tariff(cluster);
        Map<YearMonth, List<Transfers.Transfer>> all = new TreeMap<>();
        Books.document(documents, cluster).read().closings().forEach((name, closing) -> {
            YearMonth month = YearMonth.parse(name);
            if (period.holds(tariff.startOf(month.atDay(1)))) {
                List<Line> lines = frozen.read(cluster, month, closing).stream()
                        .filter(line -> line.kind() == Line.Kind.TRANSFER)
                        .toList();
                all.put(
                        month,
                        IntStream.range(0, lines.size() / 2)
                                .mapToObj(pair -> new Transfers.Transfer(
                                        lines.get(2 * pair).account(),
                                        lines.get(2 * pair + 1).account(),
                                        Objects.requireNonNull(
                                                lines.get(2 * pair + 1).amount()),
                                        ""))
                                .toList());
            }
        });
        return all;
    }

    private List<Burn> burns(BudgetBook book, String kind, List<Budget> budgets, Evidence evidence, Period period) {
        Cluster cluster = book.cluster();
        if (kind.equals(Credential.GROUP)) {
            return blind(budgets, evidence, "Usage is not charged by group.");
        }
        Settlement settlement;
        if (kind.equals(Credential.ACCOUNT)) {
            List<Charges.Day> days = spending(cluster, period);
            Map<YearMonth, List<Transfers.Transfer>> transfers = frozen(cluster, period);
            try {
                settlement =
                        new Settlement(budgets, book(Frozen.presentOf(cluster)).lineage(), days, transfers);
            } catch (Fault fault) {
                // The budgets stay listed, so that a circle can be mended.
                return blind(budgets, evidence, fault.sentence());
            }
        } else {
            settlement = new Settlement(
                    budgets, new Lineage(List.of()), charges.daily(Frozen.presentOf(cluster), period, kind), Map.of());
        }
        return budgets.stream()
                .map(budget -> new Burn(settlement.of(budget), evidence, null))
                .toList();
    }

    private static List<Burn> blind(List<Budget> budgets, Evidence evidence, String why) {
        return budgets.stream()
                .map(budget -> new Burn(new Settlement.Course(budget), evidence, why))
                .toList();
    }

    /** The first of a month. What a fallback pays, and what a rolling budget's chart shows, follow from all earlier days. */
    private static LocalDate firstNeeded(List<Budget> budgets, Evidence evidence) {
        LocalDate first = budgets.stream()
                .map(budget -> budget.fallback().isPresent() || budget.rhythm() == Budget.Rhythm.ROLLING
                        ? budget.life().from()
                        : new Burn(new Settlement.Course(budget), evidence, null)
                                .window()
                                .from())
                .reduce(evidence.today().minusDays(Burn.RATE_DAYS), Budget::earlier);
        return Budget.later(first, LocalDate.EPOCH).withDayOfMonth(1);
    }
}
