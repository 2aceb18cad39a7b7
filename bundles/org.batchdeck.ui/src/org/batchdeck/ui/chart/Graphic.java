package org.batchdeck.ui.chart;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;

/** What a chart shows. */
public sealed interface Graphic permits Plot, Bars, Pie, HeatMap, Scatter {
    /** The table that it was made from, which is what gets exported. */
    Table source();

    /** The label and unit of its values. */
    Column quantity();

    /** What its legend lists. */
    List<Series> series();

    boolean isEmpty();

    /** The series whose names are not among these. */
    default List<Series> visible(Set<String> hidden) {
        return series().stream().filter(one -> !hidden.contains(one.name())).toList();
    }
}
