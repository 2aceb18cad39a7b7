package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;

/**
 * Categories as bars, one for each series side by side. A spot is a category.
 *
 * @param series each with one value per category
 */
public record Bars(Table source, Column quantity, List<String> categories, List<Series> series) implements Graphic {
    @Override
    public boolean isEmpty() {
        return categories.isEmpty();
    }
}
