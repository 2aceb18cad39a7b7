package org.batchdeck.resources.internal.map;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how each node looks. Nobody changes the sets.
 *
 * @param core null when it is hidden, as the rim may be
 * @param off the nodes whose value is switched off in the legend
 * @param lit the highlighted nodes; null when nothing is asked for
 */
public record Scene(
        Survey survey,
        Floor floor,
        @Nullable Scale core,
        @Nullable Scale rim,
        BitSet off,
        @Nullable BitSet lit) {}
