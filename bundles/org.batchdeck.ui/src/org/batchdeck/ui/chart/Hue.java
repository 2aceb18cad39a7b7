package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.model.Tenths;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.graphics.Color;

/** A colour by its meaning, so that it follows the theme. */
public sealed interface Hue {
    record Toned(Tone tone) implements Hue {}

    record Numbered(int index) implements Hue {}

    record Inked(Ink ink) implements Hue {}

    /** @param strength from 0, invisible, to 1 */
    record Faded(Hue hue, double strength) implements Hue {}

    static Hue of(Tone tone) {
        return new Toned(tone);
    }

    /** One of the palette's series, from 0; they repeat after the last. */
    static Hue of(int index) {
        return new Numbered(index);
    }

    static Hue of(Ink ink) {
        return new Inked(ink);
    }

    /** For P0 to P9: from strong blue for idle nodes, through pale, to strong orange for full ones. */
    static Hue ofTenth(int bucket) {
        int half = Tenths.BUCKETS / 2;
        return bucket < half ? of(0).faded(1 - 0.2 * bucket) : of(5).faded(0.2 * (bucket - half + 1));
    }

    /** At full strength, in the present theme. */
    default Color in(Look look) {
        List<Integer> colors = look.palette().series();
        return switch (this) {
            case Toned(Tone tone) -> look.color(tone);
            case Inked(Ink ink) -> look.color(ink);
            case Numbered(int index) -> look.color(colors.get(Math.floorMod(index, colors.size())));
            case Faded faded -> faded.hue().in(look);
        };
    }

    default Hue faded(double strength) {
        return new Faded(this, strength);
    }
}
