package org.batchdeck.organization.internal.charge;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.JobState;

/** Prices one cluster's stored usage under a tariff, cutting it wherever a rate or the rules change. */
public record Pricing(Store store, String cluster, Tariff tariff, Map<String, String> nodeTypes, StandIns standIns) {
    /** By user, in slices as long as the tariff allows. */
    public List<Charge> charges(YearMonth month) {
        List<Charge> charges = new ArrayList<>();
        scan(tariff.periodOf(month), false, true, (prices, usage) -> prices.charge(usage, charges::add));
        return charges;
    }

    /**
     * Shows the reader all usage that pays, with the prices of its time.
     *
     * @param period with both ends
     * @param daily by day, and with the allocated cores whatever is charged
     */
    void scan(Period period, boolean daily, boolean byUser, BiConsumer<PriceList, Usage> reader) {
        Instant from = Objects.requireNonNull(period.from());
        Instant to = Objects.requireNonNull(period.to());
        NavigableSet<Instant> edges =
                new TreeSet<>(daily ? Step.DAY.edges(from, to, tariff.zone()) : List.of(from, to));
        Stream.concat(
                        standIns.changes(),
                        tariff.allRates().stream()
                                .flatMap(rate -> Stream.concat(Stream.of(rate.from()), rate.until().stream())))
                .map(tariff::startOf)
                .filter(period::holds)
                .forEach(edges::add);
        // A query for each month lets the store remember the months that no longer change.
        NavigableSet<Instant> cuts = new TreeSet<>(Step.MONTH.edges(from, to, tariff.zone()));
        tariff.allRules().stream()
                .map(rules -> tariff.startOf(rules.from()))
                .filter(period::holds)
                .forEach(cuts::add);
        edges.addAll(cuts);
        for (Instant cut : cuts.headSet(to)) {
            scan(
                    List.copyOf(edges.subSet(cut, true, Objects.requireNonNull(cuts.higher(cut)), true)),
                    daily,
                    byUser,
                    reader);
        }
    }

    private void scan(List<Instant> edges, boolean daily, boolean byUser, BiConsumer<PriceList, Usage> reader) {
        List<PriceList> lists = edges.subList(0, edges.size() - 1).stream()
                .map(edge -> new PriceList(tariff, standIns, LocalDate.ofInstant(edge, tariff.zone())))
                .toList();
        Rules rules = lists.getFirst().rules();
        Set<Usage.Amount> amounts = lists.stream()
                .flatMap(PriceList::amounts)
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(Usage.Amount.class)));
        if (daily) {
            amounts.add(Usage.Amount.CORES);
        }
        Usage.Query query = new Usage.Query(
                edges,
                Stream.of(JobState.values()).filter(rules::charges).collect(Collectors.toSet()),
                amounts,
                rules.settings().number(RuleSetting.MEMORY_PER_CORE).orElse(1L),
                lists.stream().anyMatch(PriceList::goesByNodeType) ? nodeTypes : null,
                byUser);
        for (Usage usage : store.usage(cluster, query)) {
            reader.accept(lists.get(usage.slice()), usage);
        }
    }
}
