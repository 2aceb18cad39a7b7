package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's rates and rules, as its team keeps them.
 *
 * @param currency a code such as EUR, or a word such as credits
 * @param timeZone of its days and months; empty, for this machine's, until it is first changed
 * @param rates each one's settings, by its id
 * @param rules each set's settings, by its first day
 */
public record Tariff(
        String currency,
        String timeZone,
        Map<String, Map<RateSetting, String>> rates,
        Map<String, Map<RuleSetting, String>> rules) {
    static final Tariff NONE = new Tariff("credits", "", Map.of(), Map.of());
    private static final int USUAL_DECIMALS = 2;
    /** Rounding to this first keeps a third of three from falling short of a whole. */
    private static final int EXACT_DECIMALS = 14;

    public static Document<Tariff> document(Documents documents, Cluster cluster) {
        return documents.open(
                cluster.name(),
                "rates",
                Tariff.class,
                1,
                Frozen.presentOf(cluster).can(Capability.DEMO)
                                && cluster.playback().isEmpty()
                        ? DemoTariff.make()
                        : NONE);
    }

    public ZoneId zone() {
        return timeZone.isEmpty() ? ZoneId.systemDefault() : ZoneId.of(timeZone);
    }

    /** Half up, to the currency's smallest unit. */
    public BigDecimal round(BigDecimal money) {
        return round(money, decimals());
    }

    public static BigDecimal round(BigDecimal number, int decimals) {
        return number.setScale(EXACT_DECIMALS, RoundingMode.HALF_UP).setScale(decimals, RoundingMode.HALF_UP);
    }

    public int decimals() {
        try {
            int digits = Currency.getInstance(currency).getDefaultFractionDigits();
            return digits < 0 ? USUAL_DECIMALS : digits;
        } catch (IllegalArgumentException ownWord) {
            return USUAL_DECIMALS;
        }
    }

    public Instant startOf(LocalDate day) {
        return day.atStartOfDay(zone()).toInstant();
    }

    public Period periodOf(YearMonth month) {
        return new Period(startOf(month.atDay(1)), startOf(month.plusMonths(1).atDay(1)));
    }

    /** In the order in which they win. */
    public List<Rate> allRates() {
        return rates.values().stream()
                .map(values -> new Rate(new Settings<>(values)))
                .sorted(Rate.PRECEDENCE.thenComparing(Rate::id))
                .toList();
    }

    /** Oldest first. */
    public List<Rules> allRules() {
        return rules.values().stream()
                .map(values -> new Rules(new Settings<>(values)))
                .sorted(Comparator.comparing(Rules::from))
                .toList();
    }

    public Rules rulesOn(LocalDate day) {
        return allRules().stream()
                .filter(one -> !one.from().isAfter(day))
                .reduce(Rules.DEFAULT, (earlier, later) -> later);
    }

    /** With the zone that it has here written down, so that it is the same for the whole team. */
    public Tariff pinned() {
        return new Tariff(currency, zone().getId(), rates, rules);
    }

    /** Such as "1,234.50 EUR". */
    public String words(BigDecimal money) {
        return Unit.DECIMAL.format(round(money), ZoneOffset.UTC) + " " + currency;
    }

    /** @param values null removes it */
    Tariff withRate(String id, @Nullable Map<RateSetting, String> values) {
        return new Tariff(currency, timeZone, with(rates, id, values), rules);
    }

    /** @param values null removes them */
    Tariff withRules(String day, @Nullable Map<RuleSetting, String> values) {
        return new Tariff(currency, timeZone, rates, with(rules, day, values));
    }

    private static <V> Map<String, V> with(Map<String, V> all, String key, @Nullable V value) {
        Map<String, V> next = new TreeMap<>(all);
        if (value == null) {
            next.remove(key);
        } else {
            next.put(key, value);
        }
        return next;
    }
}
