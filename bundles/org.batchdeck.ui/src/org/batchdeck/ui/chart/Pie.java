package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;

/**
 * The parts of a whole. A spot is a slice.
 *
 * @param series the slices, each with one value
 */
public record Pie(Table source, Column quantity, List<Series> series) implements Graphic {
    @Override
    public boolean isEmpty() {
        return series.stream().noneMatch(slice -> slice.values()[0] > 0);
    }
}
