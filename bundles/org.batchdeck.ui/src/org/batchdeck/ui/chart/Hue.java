package org.batchdeck.ui.chart;

import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.look.Ink;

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

    default Hue faded(double strength) {
        return new Faded(this, strength);
    }
}
