package org.batchdeck.ui.chart;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/** The time that charts show. Charts that share one have linked time axes. */
public final class Zoom {
    private static final long NARROWEST_SECONDS = 3600;

    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private long from;
    private long to;

    public void reset() {
        from = 0;
        to = 0;
        listeners.forEach(Runnable::run);
    }

    boolean isSet() {
        return from < to;
    }

    void set(long oneEnd, long otherEnd) {
        from = Math.min(oneEnd, otherEnd);
        to = Math.max(Math.max(oneEnd, otherEnd), from + NARROWEST_SECONDS);
        listeners.forEach(Runnable::run);
    }

    Axes axes(Plot plot, Set<String> hidden) {
        return isSet()
                ? Axes.fitting(plot, hidden, from, to)
                : Axes.fitting(plot, hidden, plot.edges()[0], plot.edges()[plot.stretches()]);
    }

    void onChange(Widget owner, Runnable listener) {
        listeners.add(listener);
        owner.addListener(SWT.Dispose, event -> listeners.remove(listener));
    }
}
