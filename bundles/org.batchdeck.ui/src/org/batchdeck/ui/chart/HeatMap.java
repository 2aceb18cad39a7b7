package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;

/**
 * A value for each pair of a row and a column. A spot is a cell.
 *
 * @param values row by row; NaN where it is unknown
 */
public record HeatMap(Table source, Column quantity, Side rows, Side columns, double[] values) implements Graphic {
    public record Side(String title, List<String> labels) {}

    @Override
    public List<Series> series() {
        return List.of();
    }

    @Override
    public boolean isEmpty() {
        return values.length == 0;
    }
}
