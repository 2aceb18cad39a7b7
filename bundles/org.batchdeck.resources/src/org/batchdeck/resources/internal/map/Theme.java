package org.batchdeck.resources.internal.map;

import org.batchdeck.connector.text.Palette;

/** The colours that the map is drawn in, as 0xRRGGBB. */
public record Theme(Palette palette, int surface, int rack, int line, int text, int muted) {
    int full(Shade shade) {
        return shade.hue().applyAsInt(palette);
    }

    int ground(Shade shade) {
        return Pixels.mix(full(shade), surface, shade.strength());
    }

    /** What can be read on this colour. */
    int on(int colour) {
        int brightness = Pixels.brightness(colour);
        return Math.abs(brightness - Pixels.brightness(text)) > Math.abs(brightness - Pixels.brightness(surface))
                ? text
                : surface;
    }
}
