package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.ui.look.Ink;
import org.jspecify.annotations.Nullable;

/**
 * One named run of values.
 *
 * @param values NaN where it is unknown, which leaves a gap
 * @param hue null for the palette's next colour
 * @param band drawn behind a line
 * @param dashed there for comparison: over time it is a dashed line whatever the shape, and never part of a stack
 */
public record Series(
        String name,
        double[] values,
        @Nullable Hue hue,
        @Nullable Band band,
        boolean dashed) {

    /** The least and the greatest behind each value. */
    public record Band(double[] low, double[] high) {}

    public Series(String name, double[] values) {
        this(name, values, null, null, false);
    }

    public Series in(Hue fixed) {
        return new Series(name, values, fixed, band, dashed);
    }

    public Series between(double[] low, double[] high) {
        return new Series(name, values, hue, new Band(low, high), dashed);
    }

    public Series asComparison() {
        return new Series(name, values, hue, band, true);
    }

    /** Its own colour, or else that of its place among these. */
    public Hue hueAmong(List<Series> all) {
        return hue != null
                ? hue
                : switch (name) {
                    case Palette.OTHERS -> Hue.of(Tone.NEUTRAL);
                    case Palette.UNNAMED -> Hue.of(Ink.TEXT).faded(0.75);
                    default -> Hue.of(all.indexOf(this));
                };
    }
}
