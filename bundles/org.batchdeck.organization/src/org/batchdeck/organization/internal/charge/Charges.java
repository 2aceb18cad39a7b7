package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.Credential;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What accounts have spent, at the present rates and from the present history. Every method may wait for the store. */
@Component(service = Charges.class)
public final class Charges {
    private static final int DAYS_OF_HABIT = 30;
    private static final String NODE_TYPE = "type";
    private final Store store;
    private final History history;
    private final Documents documents;

    /**
     * One account's own jobs on one day of the tariff's zone, unrounded. Attempts that the rules make free are in no figure.
     *
     * @param amount of what is priced
     * @param coreHours allocated, of the attempts whose cores are known
     * @param unpriced whether there is further usage, with no rate or of an unknown quantity
     */
    public record Day(String account, LocalDate day, BigDecimal amount, BigDecimal coreHours, boolean unpriced) {
        private Day plus(Day other) {
            return new Day(
                    account, day, amount.add(other.amount), coreHours.add(other.coreHours), unpriced || other.unpriced);
        }
    }

    /**
     * What an allocated core-hour costs, all else that its jobs pay for included.
     *
     * @param perCoreHour above 0
     * @param source where that comes from, as a phrase
     */
    public record Conversion(BigDecimal perCoreHour, String source) {
        /** What some money buys, rounded down. */
        public long coreSeconds(BigDecimal money) {
            return money.multiply(BigDecimal.valueOf(3600))
                    .divide(perCoreHour, 0, RoundingMode.FLOOR)
                    .min(BigDecimal.valueOf(Long.MAX_VALUE))
                    .longValue();
        }
    }

    @Activate
    public Charges(@Reference Store store, @Reference History history, @Reference Documents documents) {
        this.store = store;
        this.history = history;
        this.documents = documents;
    }

    public Tariff tariff(Cluster cluster) {
        return Tariff.document(documents, cluster).read();
    }

    /** With the tariff and the node types as they are now. */
    public Pricing pricing(Cluster cluster) {
        Map<String, String> types = new HashMap<>();
        Notes.document(documents, cluster, Equipment.NODE.id())
                .read()
                .byName()
                .forEach((node, notes) ->
                        Optional.ofNullable(notes.get(NODE_TYPE)).ifPresent(type -> types.put(node, type)));
        return new Pricing(
                store,
                cluster.name(),
                tariff(cluster),
                types,
                StandIns.document(documents, cluster).read());
    }

    /** By day and then by account, with no row where nothing ran. {@link History#notices} says what the period lacks. */
    public List<Day> daily(Cluster cluster, Period period) {
        return daily(cluster, period, Credential.ACCOUNT);
    }

    /** As above, with each day's user, queue or delivered QoS in place of its account. */
    public List<Day> daily(Cluster cluster, Period period, String kind) {
        Pricing pricing = pricing(cluster);
        ZoneId zone = pricing.tariff().zone();
        // Whole months, where the period allows, make the same query from one reading to the next.
        return history.span(List.of(cluster), Period.ALL)
                .map(span -> new Period(
                        Step.MONTH
                                .startOf(Objects.requireNonNull(span.from()).atZone(zone))
                                .toInstant(),
                        Step.MONTH
                                .after(Step.MONTH.startOf(
                                        Objects.requireNonNull(span.to()).atZone(zone)))
                                .toInstant()))
                .flatMap(period::overlap)
                .map(within -> daily(pricing, within, kind))
                .orElse(List.of());
    }

    static List<Day> daily(Pricing pricing, Period period, String kind) {
        // These sums are by the second until the end.
        Map<Map.Entry<String, LocalDate>, Day> days = new HashMap<>();
        Consumer<Day> add = day -> days.merge(Map.entry(day.account, day.day), day, Day::plus);
        pricing.scan(period, true, kind.equals(Credential.USER), (prices, usage) -> {
            String owner = Objects.requireNonNullElse(usage.owner().of(kind), Charge.NO_ACCOUNT);
            add.accept(new Day(
                    owner,
                    prices.day(),
                    BigDecimal.ZERO,
                    usage.amounts().getOrDefault(Usage.Amount.CORES, BigDecimal.ZERO),
                    false));
            prices.charge(usage, charge -> {
                BigDecimal amount = charge.seconds() == null || charge.price() == null
                        ? null
                        : charge.seconds().multiply(charge.price());
                add.accept(new Day(
                        owner,
                        charge.day(),
                        amount == null ? BigDecimal.ZERO : amount,
                        BigDecimal.ZERO,
                        amount == null));
            });
        });
        return days.values().stream()
                .map(day -> new Day(
                        day.account, day.day, Charge.inHours(day.amount), Charge.inHours(day.coreHours), day.unpriced))
                .sorted(Comparator.comparing(Day::day).thenComparing(Day::account))
                .toList();
    }

    /** From the account's last 30 days, or else the cluster's, or else the general rate for cores. Empty if none gives a price above 0. */
    public Optional<Conversion> conversion(Cluster cluster, String account) {
        Tariff tariff = tariff(cluster);
        LocalDate today = LocalDate.now(tariff.zone());
        List<Day> days = daily(
                cluster, new Period(tariff.startOf(today.minusDays(DAYS_OF_HABIT)), tariff.startOf(today.plusDays(1))));
        PriceList prices = new PriceList(tariff, new StandIns(Map.of()), today);
        return mean(days.stream().filter(day -> day.account.equals(account)), "the account's mean over 30 days")
                .or(() -> mean(days.stream(), "the cluster's mean over 30 days"))
                .or(() -> prices.price(Resource.CORE_HOUR, null, null, Usage.NO_TYPE)
                        .filter(price ->
                                price.signum() > 0 && prices.rules().resources().contains(Resource.CORE_HOUR))
                        .map(price -> new Conversion(price, "the general rate")));
    }

    private static Optional<Conversion> mean(Stream<Day> days, String source) {
        return days.filter(day -> !day.unpriced)
                .reduce(Day::plus)
                .filter(all -> all.amount.signum() > 0 && all.coreHours.signum() > 0)
                .map(all -> new Conversion(
                        all.amount.divide(all.coreHours, MathContext.DECIMAL64).stripTrailingZeros(), source));
    }
}
