package org.batchdeck.organization.internal.charge.statement;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.organization.internal.charge.Charge;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Pricing;
import org.batchdeck.organization.internal.charge.Tariff;
import org.jspecify.annotations.Nullable;

/** Makes a month's lines of its charges, and finds how they differ from what was billed. */
final class UsageLines {
    private static final int QUANTITY_DECIMALS = 6;
    private static final Comparator<Key> ORDER = Comparator.comparing(Key::account)
            .thenComparing(Key::user)
            .thenComparing(Key::queue)
            .thenComparing(Key::qos)
            .thenComparing(Key::resource)
            .thenComparing(Key::price, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(Key::unknown);

    private UsageLines() {}

    /** What tells a month's lines apart. */
    private record Key(
            String account,
            String user,
            String queue,
            String qos,
            String resource,
            @Nullable BigDecimal price,
            boolean unknown) {
        Line line(
                Line.Kind kind,
                YearMonth month,
                @Nullable BigDecimal quantity,
                @Nullable BigDecimal amount,
                String note) {
            return new Line(kind, month.toString(), account, user, queue, qos, resource, quantity, price, amount, note);
        }
    }

    private record Sum(BigDecimal quantity, BigDecimal amount) {
        Sum plus(Sum other) {
            return new Sum(quantity.add(other.quantity), amount.add(other.amount));
        }
    }

    /** Each is rounded once, from its exact quantity. */
    static List<Line> of(Pricing pricing, YearMonth month) {
        Map<Key, BigDecimal> seconds = new HashMap<>();
        for (Charge charge : pricing.charges(month)) {
            seconds.merge(
                    new Key(
                            charge.account(),
                            said(charge.user()),
                            said(charge.queue()),
                            said(charge.qos()),
                            charge.resource().id(),
                            charge.price(),
                            charge.seconds() == null),
                    Objects.requireNonNullElse(charge.seconds(), BigDecimal.ZERO),
                    BigDecimal::add);
        }
        return seconds.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(ORDER))
                .map(entry -> {
                    Key key = entry.getKey();
                    BigDecimal quantity = Tariff.round(Charge.inHours(entry.getValue()), QUANTITY_DECIMALS);
                    return key.unknown
                            ? key.line(Line.Kind.USAGE, month, null, null, "Unpriced: the records lack the quantity.")
                            : key.price == null
                                    ? key.line(
                                            Line.Kind.USAGE, month, quantity, null, "Unpriced: no rate gives a price.")
                                    : key.line(
                                            Line.Kind.USAGE,
                                            month,
                                            quantity,
                                            pricing.tariff()
                                                    .round(Charge.inHours(
                                                            entry.getValue().multiply(key.price))),
                                            "");
                })
                .toList();
    }

    /**
     * The lines that, added to those billed, make those that are due.
     *
     * @param billed the month's usage as it was closed, and all of its corrections since
     */
    static List<Line> corrections(YearMonth month, List<Line> due, List<Line> billed) {
        Map<Key, Sum> differences = new HashMap<>();
        List<Line> unpriced = new ArrayList<>();
        for (Line line : due) {
            if (line.amount() == null) {
                unpriced.add(key(line).line(Line.Kind.CORRECTION, month, line.quantity(), null, line.note()));
            } else {
                differences.merge(key(line), sum(line, BigDecimal.ONE), Sum::plus);
            }
        }
        billed.forEach(line -> differences.merge(key(line), sum(line, BigDecimal.ONE.negate()), Sum::plus));
        return Stream.concat(
                        differences.entrySet().stream()
                                .filter(entry -> entry.getValue().quantity.signum() != 0
                                        || entry.getValue().amount.signum() != 0)
                                .sorted(Map.Entry.comparingByKey(ORDER))
                                .map(entry -> entry.getKey()
                                        .line(
                                                Line.Kind.CORRECTION,
                                                month,
                                                entry.getValue().quantity,
                                                entry.getValue().amount,
                                                "Corrects " + month + ".")),
                        unpriced.stream())
                .toList();
    }

    private static Key key(Line line) {
        return new Key(line.account(), line.user(), line.queue(), line.qos(), line.resource(), line.price(), false);
    }

    private static Sum sum(Line priced, BigDecimal sign) {
        return new Sum(
                Objects.requireNonNull(priced.quantity()).multiply(sign),
                Objects.requireNonNull(priced.amount()).multiply(sign));
    }

    private static String said(@Nullable String name) {
        return name == null ? "" : name;
    }
}
