package org.batchdeck.ui.chart;

import org.batchdeck.ui.Desk;
import org.eclipse.swt.widgets.Composite;

/** A chart of {@link Plot}s, whose time axis is linked with those of the other charts on its zoom. */
public final class TimeChart extends Chart {
    public TimeChart(Composite parent, Desk desk, Zoom zoom) {
        super(parent, desk, zoom);
    }

    private TimeChart(Composite parent, Desk desk, Zoom zoom, boolean compact) {
        super(parent, desk, zoom, compact);
    }

    /** One of several above each other. */
    public static TimeChart compact(Composite parent, Desk desk, Zoom zoom) {
        return new TimeChart(parent, desk, zoom, true);
    }
}
