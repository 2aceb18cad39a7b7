package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;

/**
 * Categories as bars, one for each series side by side. A spot is a category.
 *
 * @param series each with one value per category
 * @param stacked whether the series are parts of one bar instead
 */
public record Bars(Table source, Column quantity, List<String> categories, List<Series> series, boolean stacked)
        implements Graphic {
    public Bars(Table source, Column quantity, List<String> categories, List<Series> series) {
        this(source, quantity, categories, series, false);
    }

    @Override
    public boolean isEmpty() {
        return categories.isEmpty();
    }
}
