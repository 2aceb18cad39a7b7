package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.organization.internal.charge.Tariff;
import org.jspecify.annotations.Nullable;

/**
 * What is left of one budget at the end of each day.
 *
 * @param outlook where it stands and how that is known, in sentences
 */
public record BurnDown(String heading, String outlook, Instant now, Table days) {
    public static final List<String> SERIES = List.of("left", "even-pace", "projection", "amount");
    public static final String EVEN_PACE = "Even pace";
    public static final String AMOUNT = "Amount";
    public static final String PROJECTION = "Projection";
    private static final int LEAST_DAYS = 30;
    private static final int OPEN_DAYS = 365;

    static BurnDown of(Balance balance) {
        String standing = balance.left() instanceof BigDecimal left
                ? balance.words(left) + " of " + balance.words(balance.amount()) + " left. "
                : "";
        String end = balance.runsOut() == null
                ? ""
                : (balance.left() instanceof BigDecimal left && left.signum() <= 0
                                ? "It ran out on "
                                : "It runs out on ")
                        + balance.runsOut() + ". ";
        String rate = balance.rate() instanceof BigDecimal daily
                ? "It burns " + balance.words(daily) + " a day, the mean of the last " + Burn.RATE_DAYS
                        + " whole days at most. "
                : "";
        return new BurnDown(
                "Left of budget " + balance.budget().name() + ", in " + balance.unit(),
                (standing + rate + end + balance.remark()).strip(),
                balance.burn().evidence().now().toInstant(),
                daysOf(balance));
    }

    private static Table daysOf(Balance balance) {
        Burn burn = balance.burn();
        Evidence evidence = burn.evidence();
        Budget.Span window = burn.window();
        boolean paced = balance.budget().rhythm() != Budget.Rhythm.ROLLING
                && !window.until().equals(LocalDate.MAX);
        Optional<BigDecimal> rate =
                burn.rate().filter(known -> balance.used() != null && balance.state() != Balance.State.SPENT);
        LocalDate zero = Objects.requireNonNullElse(balance.runsOut(), LocalDate.MAX);
        Function<BigDecimal, BigDecimal> left = used ->
                Tariff.round(balance.amount().subtract(used), balance.amount().scale());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Budget.Span days = shown(balance);
        days.from()
                .datesUntil(days.until())
                .forEach(day -> rows.add(Arrays.asList(
                        evidence.startOf(day),
                        evidence.startOf(day.plusDays(1)),
                        day.isAfter(evidence.today())
                                        || burn.doubtIn(burn.upTo(day)).isPresent()
                                ? null
                                : left.apply(burn.usedBy(day)),
                        paced
                                ? left.apply(balance.amount()
                                        .multiply(BigDecimal.valueOf(ChronoUnit.DAYS.between(window.from(), day) + 1))
                                        .divide(
                                                BigDecimal.valueOf(
                                                        ChronoUnit.DAYS.between(window.from(), window.until())),
                                                MathContext.DECIMAL128))
                                : null,
                        rate.filter(known -> !day.isBefore(evidence.today()) && !day.isAfter(zero))
                                .map(known ->
                                        left.apply(burn.projectedBy(day, known).min(balance.amount())))
                                .orElse(null),
                        paced ? null : balance.amount())));
        return Table.ofValues(
                List.of(
                        new Column("from", "From", Unit.TIME),
                        new Column("to", "To", Unit.TIME),
                        new Column(SERIES.get(0), "Left", Unit.DECIMAL),
                        new Column(SERIES.get(1), EVEN_PACE, Unit.DECIMAL),
                        new Column(SERIES.get(2), PROJECTION, Unit.DECIMAL),
                        new Column(SERIES.get(3), AMOUNT, Unit.DECIMAL)),
                rows);
    }

    private static Budget.Span shown(Balance balance) {
        Burn burn = balance.burn();
        Budget budget = balance.budget();
        Budget.Span window = burn.window();
        LocalDate day = Budget.later(
                window.from(),
                Budget.earlier(burn.evidence().today(), window.until().minusDays(1)));
        boolean rolls = budget.rhythm() == Budget.Rhythm.ROLLING;
        long reach = Math.max(LEAST_DAYS, budget.days());
        LocalDate from = rolls
                ? Budget.later(
                        budget.life().from(),
                        Budget.earlier(
                                day,
                                Budget.later(
                                        day.minusDays(reach), burn.evidence().first())))
                : window.from().equals(LocalDate.MIN)
                        ? Budget.earlier(day, burn.evidence().first())
                        : window.from();
        LocalDate until = rolls
                ? Budget.earlier(budget.life().until(), day.plusDays(reach + 1))
                : !window.until().equals(LocalDate.MAX)
                        ? window.until()
                        : Budget.earlier(
                                        day.plusDays(OPEN_DAYS),
                                        Budget.later(
                                                day,
                                                Objects.requireNonNullElse(balance.runsOut(), day.plusDays(reach))))
                                .plusDays(2);
        return new Budget.Span(
                Budget.later(from, day.minusDays(Budget.MOST_DAYS)),
                Budget.earlier(until, day.plusDays(Budget.MOST_DAYS)));
    }
}
