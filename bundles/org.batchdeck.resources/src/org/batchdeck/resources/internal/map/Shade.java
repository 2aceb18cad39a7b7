package org.batchdeck.resources.internal.map;

import java.util.function.ToIntFunction;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Palette;

/**
 * How one value looks on the map and in its legend.
 *
 * @param strength of the colour, from 0, the background, to 1
 */
public record Shade(String label, ToIntFunction<Palette> hue, double strength, Texture texture) {
    static final String UNKNOWN = "unknown";

    /** What tells values apart besides their colour. */
    public enum Texture {
        PLAIN,
        /** Filled from the left, as far as the node's cores are allocated. */
        SHARE,
        DOT,
        DASH,
        STRIPES,
        PAUSE,
        CROSS,
        HOLLOW
    }

    static Shade of(String label, Tone tone, double strength, Texture texture) {
        return new Shade(label, palette -> palette.of(tone), strength, texture);
    }

    static Shade unknown() {
        return of(UNKNOWN, Tone.NEUTRAL, 0.1, Texture.HOLLOW);
    }

    static Shade of(NodeState state) {
        return switch (state) {
            case IDLE -> of(state.word(), state.tone(), 0.3, Texture.DOT);
            case MIXED -> of(state.word(), state.tone(), 0.35, Texture.SHARE);
            case ALLOCATED -> of(state.word(), state.tone(), 1, Texture.PLAIN);
            case DRAINING -> of(state.word(), state.tone(), 0.4, Texture.STRIPES);
            case DRAINED -> of(state.word(), state.tone(), 1, Texture.PAUSE);
            case DOWN -> of(state.word(), state.tone(), 1, Texture.CROSS);
            case ASLEEP -> of(state.word(), state.tone(), 0.3, Texture.DASH);
            case UNKNOWN -> unknown();
        };
    }
}
