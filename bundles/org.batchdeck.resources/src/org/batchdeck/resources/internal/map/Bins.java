package org.batchdeck.resources.internal.map;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.batchdeck.connector.dataset.Unit;
import org.jspecify.annotations.Nullable;

/** Cuts numbers or times into a few ranges with round ends. A handful of different values stay as they are. */
final class Bins {
    private static final int MOST = 6;
    /** One in so many, at each end. */
    private static final int OUTLIERS = 20;

    private static final long DAY = 86_400;
    private static final long[] SECONDS = {
        1, 10, 60, 600, 3600, 6 * 3600, DAY, 2 * DAY, 7 * DAY, 14 * DAY, 30 * DAY, 90 * DAY
    };

    private final Unit unit;
    private final ZoneId zone;
    /** By each range's lower end. */
    private final NavigableMap<Double, String> labels = new TreeMap<>();

    Bins(List<@Nullable Object> values, Unit unit, ZoneId zone) {
        this.unit = unit;
        this.zone = zone;
        double[] all = values.stream()
                .filter(Objects::nonNull)
                .mapToDouble(Bins::amount)
                .filter(Double::isFinite)
                .distinct()
                .sorted()
                .toArray();
        if (all.length <= MOST) {
            DoubleStream.of(all).forEach(value -> labels.put(value, text(value)));
            return;
        }
        // A few outliers must not squeeze all others into one range, so they share an open one.
        double[] each = values.stream()
                .mapToDouble(Bins::amount)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        int outliers = each[each.length / OUTLIERS] < each[each.length - 1 - each.length / OUTLIERS]
                ? each.length / OUTLIERS
                : 0;
        double step = step((each[each.length - 1 - outliers] - each[outliers]) / MOST);
        double first = lowerEnd(each[outliers], step);
        double end = lowerEnd(each[each.length - 1 - outliers], step) + step;
        for (double value : all) {
            double from = lowerEnd(value, step);
            labels.computeIfAbsent(
                    from - step * 1e-9,
                    key -> from < first
                            ? (unit == Unit.TIME ? "before " : "under ") + text(first)
                            : from > end - step / 2 ? "from " + text(end) : range(from, step));
        }
    }

    /** Lowest first. */
    List<String> labels() {
        return labels.values().stream().distinct().toList();
    }

    String labelOf(Object value) {
        return Objects.requireNonNullElse(labels.floorEntry(amount(value)), labels.firstEntry())
                .getValue();
    }

    /** Without the nudge 0.6 would fall short of three times 0.2. */
    private static double lowerEnd(double value, double step) {
        return Math.floor(value / step + 1e-9) * step;
    }

    private static double amount(@Nullable Object value) {
        return value instanceof Instant time
                ? time.getEpochSecond()
                : value instanceof Number number ? number.doubleValue() + 0.0 : Double.NaN;
    }

    private double step(double least) {
        if (unit == Unit.BYTES) {
            return Math.max(1, Math.pow(2, Math.ceil(Math.log(least) / Math.log(2))));
        }
        if (unit == Unit.SECONDS || unit == Unit.TIME) {
            return LongStream.of(SECONDS)
                    .filter(step -> step >= least)
                    .findFirst()
                    .orElse(365 * DAY * (long) Math.ceil(least / (365 * DAY)));
        }
        double wanted = Math.max(least, unit == Unit.COUNT ? 1 : unit == Unit.HOURS ? 0.1 : 0.01);
        double power = Math.pow(10, Math.floor(Math.log10(wanted)));
        return DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(step -> step >= wanted)
                .findFirst()
                .orElse(10 * power);
    }

    private String range(double from, double step) {
        return switch (unit) {
            case TIME -> "from " + text(from);
            case COUNT -> step == 1 ? text(from) : text(from) + " – " + text(from + step - 1);
            default -> text(from) + " – " + text(from + step);
        };
    }

    private String text(double amount) {
        return unit == Unit.TIME
                ? unit.format(Instant.ofEpochSecond((long) amount), zone)
                : unit.format(amount, zone).replaceFirst("\\.0+(?=\\D*$)", "");
    }
}
