package org.batchdeck.ui.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Step;

/**
 * A chart's ranges, with ticks on round numbers and on the calendar.
 *
 * @param from epoch seconds, as is {@code to}
 * @param top the highest value; the lowest is always 0
 */
public record Axes(long from, long to, double top, double valueStep) {
    private static final int VALUE_TICKS = 4;
    private static final double DAY = 86_400;

    public record Tick(double at, String label) {}

    private record Stride(Step step, int count, long seconds, String pattern) {}

    private static final List<Stride> STRIDES = Stream.of(
                    IntStream.of(1, 2, 3, 6, 12)
                            .mapToObj(hours -> new Stride(Step.HOUR, hours, hours * 3600L, "HH:mm")),
                    IntStream.of(1, 2).mapToObj(days -> new Stride(Step.DAY, days, days * 86_400L, "d MMM")),
                    IntStream.of(1, 2).mapToObj(weeks -> new Stride(Step.WEEK, weeks, weeks * 604_800L, "d MMM")),
                    IntStream.of(1, 2, 3, 6)
                            .mapToObj(months -> new Stride(Step.MONTH, months, months * 2_629_800L, "MMM uuuu")),
                    IntStream.of(1, 2, 5, 20)
                            .mapToObj(years -> new Stride(Step.MONTH, years * 12, years * 31_557_600L, "uuuu")))
            .flatMap(strides -> strides)
            .toList();

    /** Fits what is visible between two moments. A ratio's axis always reaches 100%. */
    static Axes fitting(Plot plot, Set<String> hidden, long from, long to) {
        double highest = IntStream.range(0, plot.stretches())
                .filter(stretch -> plot.overlaps(stretch, from, to))
                .mapToDouble(stretch -> plot.peak(stretch, hidden))
                .max()
                .orElse(0);
        return reaching(highest, plot.quantity().unit(), from, to);
    }

    static Axes reaching(double highest, Unit unit, long from, long to) {
        // Shares that make up a whole may sum to a hair over it.
        if (unit == Unit.RATIO && highest <= 1 + 1e-9) {
            return new Axes(from, to, 1, 0.25);
        }
        boolean whole = unit == Unit.COUNT || unit == Unit.BYTES || unit == Unit.SECONDS;
        double rough = Math.max(highest / VALUE_TICKS, whole || highest <= 0 ? 1 : 0.001);
        double step = switch (unit) {
            case BYTES -> Math.pow(2, Math.ceil(Math.log(rough) / Math.log(2)));
            case SECONDS ->
                DoubleStream.of(1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)
                        .filter(round -> round >= rough)
                        .findFirst()
                        .orElseGet(() -> DAY * roundUp(Math.max(1, rough / DAY)));
            default -> roundUp(rough);
        };
        return new Axes(from, to, Math.max(1, Math.ceil(highest / step)) * step, step);
    }

    private static double roundUp(double rough) {
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        return DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(round -> round >= rough)
                .findFirst()
                .orElse(10 * power);
    }

    /** Of even ticks along this width, every so many have room for their labels. */
    static int labelEvery(List<Tick> ticks, Room room, int width) {
        return Math.max(
                1, Math.ceilDiv((room.widest(ticks.stream().map(Tick::label)) + 8) * (ticks.size() - 1), width));
    }

    List<Tick> valueTicks(Unit unit) {
        return IntStream.rangeClosed(0, (int) Math.round(top / valueStep))
                .mapToObj(index -> new Tick(index * valueStep, brief(index * valueStep, unit)))
                .toList();
    }

    /** At most about this many, on round minutes, or on whole hours, days, weeks, months or years of the zone. */
    public List<Tick> timeTicks(int most, ZoneId zone) {
        for (long seconds : to - from < 600 ? new long[] {10, 30, 60, 120, 300} : new long[] {300, 600, 900, 1800}) {
            if ((to - from) / seconds < most) {
                DateTimeFormatter clock = DateTimeFormatter.ofPattern(
                                seconds < 60 ? "HH:mm:ss" : "HH:mm", Locale.ENGLISH)
                        .withZone(zone);
                return LongStream.rangeClosed(Math.ceilDiv(from, seconds), Math.floorDiv(to, seconds))
                        .mapToObj(index -> new Tick(
                                (double) (index * seconds), clock.format(Instant.ofEpochSecond(index * seconds))))
                        .toList();
            }
        }
        Stride stride = STRIDES.stream()
                .filter(candidate -> (to - from) / candidate.seconds() < most)
                .findFirst()
                .orElse(STRIDES.getLast());
        List<Tick> ticks = new ArrayList<>();
        for (ZonedDateTime at =
                        stride.step().startOf(Instant.ofEpochSecond(from).atZone(zone));
                at.toEpochSecond() <= to;
                at = stride.step().after(at)) {
            long ordinal = switch (stride.step()) {
                case HOUR -> at.getHour();
                case DAY -> at.toLocalDate().toEpochDay();
                case WEEK -> at.toLocalDate().toEpochDay() / 7;
                case MONTH -> at.getYear() * 12L + at.getMonthValue() - 1;
            };
            if (at.toEpochSecond() >= from && ordinal % stride.count() == 0) {
                String pattern = stride.step() == Step.HOUR && at.getHour() == 0 ? "d MMM" : stride.pattern();
                ticks.add(new Tick(
                        (double) at.toEpochSecond(),
                        DateTimeFormatter.ofPattern(
                                        ticks.isEmpty() && pattern.equals("d MMM") && stride.step() != Step.HOUR
                                                ? "d MMM uuuu"
                                                : pattern,
                                        Locale.ENGLISH)
                                .format(at)));
            }
        }
        return ticks;
    }

    private static String brief(double value, Unit unit) {
        if (unit == Unit.BYTES || unit == Unit.SECONDS) {
            return unit.format(value, ZoneOffset.UTC);
        }
        if (unit == Unit.RATIO) {
            return Math.round(value * 100) + "%";
        }
        int thousands = value < 1000 ? 0 : Math.min(4, (int) Math.log10(value) / 3);
        BigDecimal scaled =
                BigDecimal.valueOf(value).movePointLeft(3 * thousands).round(new MathContext(4));
        return scaled.stripTrailingZeros().toPlainString()
                + List.of("", "k", "M", "G", "T").get(thousands);
    }
}
