package org.batchdeck.organization.internal.charge.statement;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Pricing;
import org.batchdeck.organization.internal.charge.Tariff;
import org.batchdeck.organization.internal.charge.Transfers;

/** One cluster's statements, from one reading of its tariff and its books. */
record Ledger(
        Cluster cluster,
        Pricing pricing,
        Books books,
        FrozenLines frozen,
        List<Transfers> transfers,
        KnownCorrections known) {
    Tariff tariff() {
        return pricing.tariff();
    }

    /** By account. */
    List<Statement> statements(YearMonth month) {
        return lines(month).stream()
                .collect(Collectors.groupingBy(Line::account, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(own -> new Statement(
                        month,
                        own.getKey(),
                        own.getValue(),
                        tariff(),
                        books.closing(month).orElse(null)))
                .toList();
    }

    List<Line> lines(YearMonth month) {
        return books.closing(month)
                .map(closing -> frozen.read(cluster, month, closing))
                .orElseGet(() -> open(month));
    }

    private List<Line> open(YearMonth month) {
        List<Line> lines = new ArrayList<>(UsageLines.of(pricing, month));
        if (books.nextOpen().equals(Optional.of(month))) {
            lines.addAll(corrections());
        }
        lines.addAll(books.adjustmentsIn(month));
        List<Line> own = List.copyOf(lines);
        for (Transfers source : transfers) {
            for (Transfers.Transfer transfer : source.in(cluster, month, own)) {
                BigDecimal amount = tariff().round(transfer.amount());
                if (amount.signum() != 0) {
                    lines.add(Line.of(
                            Line.Kind.TRANSFER, month, transfer.relieved(), amount.negate(), transfer.reason()));
                    lines.add(Line.of(Line.Kind.TRANSFER, month, transfer.payer(), amount, transfer.reason()));
                }
            }
        }
        return lines;
    }

    /** Closing freezes these among the month's lines, where they count as billed from then on. */
    private List<Line> corrections() {
        return books.closed().stream()
                .flatMap(month -> {
                    Pricing then = pricingOfClosed(month);
                    return known
                            .of(
                                    then,
                                    books,
                                    month,
                                    () -> UsageLines.corrections(month, UsageLines.of(then, month), billed(month)))
                            .stream();
                })
                .toList();
    }

    private List<Line> billed(YearMonth month) {
        String name = month.toString();
        return books.closed().tailSet(month).stream()
                .flatMap(one -> lines(one).stream())
                .filter(line -> line.month().equals(name)
                        && (line.kind() == Line.Kind.USAGE || line.kind() == Line.Kind.CORRECTION))
                .toList();
    }

    /** A node that is retired or put to other use keeps the type that it was billed as. */
    private Pricing pricingOfClosed(YearMonth month) {
        Map<String, String> types = new HashMap<>(pricing.nodeTypes());
        books.closing(month)
                .orElseThrow()
                .nodeTypes()
                .forEach((type, hosts) -> HostList.expand(hosts).forEach(host -> types.put(host, type)));
        return new Pricing(pricing.store(), pricing.cluster(), tariff(), types, pricing.standIns());
    }

    /** As a {@link Books.Closing} keeps them. */
    Map<String, String> nodeTypes() {
        Map<String, List<String>> hosts = new TreeMap<>();
        new TreeMap<>(pricing.nodeTypes())
                .forEach((host, type) ->
                        hosts.computeIfAbsent(type, key -> new ArrayList<>()).add(host));
        return hosts.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> HostList.compress(entry.getValue())));
    }
}
