package org.batchdeck.ui.chart;

import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * What a layout has to fit into.
 *
 * @param line the height of a label
 * @param widthOf the width of a label
 */
record Room(Box box, int line, ToIntFunction<String> widthOf) {
    int widest(Stream<String> labels) {
        return labels.mapToInt(widthOf).max().orElse(0);
    }
}
