package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;

/**
 * Things as dots, by two of their figures. A spot is a dot.
 *
 * @param quantity what rises upwards, as {@code across} does to the right
 * @param series each with one value per dot, which is NaN for the dots of the others
 * @param joined the name of the series whose dots are large and joined by a line
 */
public record Scatter(Table source, Column across, Column quantity, List<Dot> dots, List<Series> series, String joined)
        implements Graphic {
    /** @param tag the few letters that stand beside it */
    public record Dot(String tag, String name, double across) {}

    @Override
    public boolean isEmpty() {
        return dots.isEmpty();
    }
}
