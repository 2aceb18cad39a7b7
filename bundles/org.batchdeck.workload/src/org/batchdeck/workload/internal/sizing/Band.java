package org.batchdeck.workload.internal.sizing;

import java.math.BigDecimal;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Durations;
import org.jspecify.annotations.Nullable;

/**
 * When one resource grows or shrinks, and by how much.
 *
 * @param upperFor in seconds, as is {@code lowerFor}
 * @param step a share of the present size; null fits the size to recent use
 * @param grain sizes are multiples of this
 */
record Band(
        double upper,
        long upperFor,
        double lower,
        long lowerFor,
        @Nullable Double step,
        long least,
        long most,
        long grain) {
    /** A fitted size leaves use at this share of the upper ratio, so that noise does not move it again. */
    private static final double FIT = 0.9;

    private static final double ROUNDING = 1e-9;

    static Band of(Settings<SizingSetting> settings, String resource, long usualLeast, long grain) {
        UnaryOperator<String> value =
                part -> settings.text(SizingSetting.of(resource, part)).orElse("");
        long most = settings.number(SizingSetting.of(resource, "max")).orElse(Long.MAX_VALUE);
        Band band = new Band(
                Double.parseDouble(value.apply("upper")),
                Long.parseLong(value.apply("upper-for")),
                Double.parseDouble(value.apply("lower")),
                Long.parseLong(value.apply("lower-for")),
                value.apply("step").equals(SizingSetting.AUTO) ? null : Double.valueOf(value.apply("step")),
                settings.number(SizingSetting.of(resource, "min")).orElse(Math.min(usualLeast, most)),
                most,
                grain);
        if (band.lower >= band.upper) {
            throw SizingSetting.of(resource, "lower").refusal("It must be below " + resource + "-upper.");
        }
        if (band.least > band.most) {
            throw SizingSetting.of(resource, "min").refusal("It is above " + resource + "-max.");
        }
        return band;
    }

    /** Its ratios, durations and step, as they would be typed. */
    Map<SizingSetting, String> typed(String resource) {
        return Map.of(
                SizingSetting.of(resource, "upper"),
                percent(upper),
                SizingSetting.of(resource, "upper-for"),
                Durations.exactly(upperFor),
                SizingSetting.of(resource, "lower"),
                percent(lower),
                SizingSetting.of(resource, "lower-for"),
                Durations.exactly(lowerFor),
                SizingSetting.of(resource, "step"),
                step == null ? SizingSetting.AUTO : percent(step));
    }

    long grown(long size, double used) {
        return limited(Math.max(
                Math.max(size + grain, holding(used)), step == null ? fitted(used) : holding(size * (1 + step))));
    }

    long shrunk(long size, double used) {
        long wanted = step == null ? fitted(used) : Math.min(size - grain, holding(size * (1 - step)));
        return Math.min(size, limited(Math.max(wanted, holding(used))));
    }

    long fitted(double used) {
        return Math.max(holding(used), Math.round(used / (upper * FIT) / grain) * grain);
    }

    long limited(long size) {
        return Math.clamp(size, least, most);
    }

    boolean allows(long size) {
        return size >= least && size <= most;
    }

    private long holding(double amount) {
        return (long) Math.ceil(amount / grain - ROUNDING) * grain;
    }

    private static String percent(double ratio) {
        return BigDecimal.valueOf(ratio).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
    }
}
