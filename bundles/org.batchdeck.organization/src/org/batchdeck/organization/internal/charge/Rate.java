package org.batchdeck.organization.internal.charge;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/** Prices that hold for some jobs from some day on. */
public record Rate(Settings<RateSetting> settings) {
    /** Of two rates with as many conditions, the one with the earlier of these wins. */
    static final List<RateSetting> CONDITIONS = List.of(RateSetting.QOS, RateSetting.QUEUE, RateSetting.NODE_TYPE);
    /** The winner comes first. */
    static final Comparator<Rate> PRECEDENCE =
            Comparator.comparingInt(Rate::specificity).thenComparing(Rate::from).reversed();

    /** What tells it from the others, such as {@code 2026-03-01/queue=gpu}. */
    public String id() {
        return from()
                + CONDITIONS.stream()
                        .filter(settings::has)
                        .map(condition -> "/" + condition.id() + "="
                                + settings.text(condition).orElseThrow())
                        .collect(Collectors.joining());
    }

    public LocalDate from() {
        return LocalDate.parse(settings.text(RateSetting.FROM).orElseThrow());
    }

    Optional<LocalDate> until() {
        return settings.text(RateSetting.UNTIL).map(LocalDate::parse);
    }

    boolean holdsOn(LocalDate day) {
        return !day.isBefore(from()) && until().map(day::isBefore).orElse(true);
    }

    Optional<BigDecimal> price(Resource resource) {
        return settings.text(resource.price()).map(BigDecimal::new);
    }

    boolean admits(RateSetting condition, @Nullable String value) {
        return settings.text(condition).map(wanted -> wanted.equals(value)).orElse(true);
    }

    private int specificity() {
        int count = 0;
        int order = 0;
        for (RateSetting condition : CONDITIONS) {
            int has = settings.has(condition) ? 1 : 0;
            count += has;
            order = 2 * order + has;
        }
        return (count << CONDITIONS.size()) + order;
    }

    /** All that its id does not say. */
    String words() {
        return Stream.concat(
                        Stream.of(Resource.values())
                                .flatMap(
                                        resource -> price(resource)
                                                .map(price -> price.toPlainString() + " per " + resource.id())
                                                .stream()),
                        until().map(day -> "until " + day).stream())
                .collect(Collectors.joining(", "));
    }

    /** Whether later rates with the same conditions give all of its prices on that day. */
    boolean isSuperseded(List<Rate> all, LocalDate day) {
        List<Rate> later = all.stream()
                .filter(other -> other.holdsOn(day)
                        && other.from().isAfter(from())
                        && other.settings.only(CONDITIONS::contains).equals(settings.only(CONDITIONS::contains)))
                .toList();
        return Stream.of(Resource.values())
                .allMatch(resource -> price(resource).isEmpty()
                        || later.stream()
                                .anyMatch(other -> other.price(resource).isPresent()));
    }
}
