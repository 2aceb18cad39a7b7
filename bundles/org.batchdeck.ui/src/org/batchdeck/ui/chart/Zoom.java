package org.batchdeck.ui.chart;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/** The time that charts show. Charts that share one have linked time axes. */
public final class Zoom {
    private final long narrowestSeconds;

    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private @Nullable Range whole;
    private @Nullable Range chosen;

    /** {@code [from, to)}. */
    public record Range(Instant from, Instant to) {}

    public Zoom() {
        this(Duration.ofMinutes(10));
    }

    /** For values that are finer than minutes. */
    public Zoom(Duration narrowest) {
        narrowestSeconds = narrowest.toSeconds();
    }

    /** What the charts show while not zoomed, so that they agree; with null, each shows all that it has. */
    public void setWhole(@Nullable Range range) {
        whole = range;
    }

    /** What the user has zoomed in on. */
    public Optional<Range> chosen() {
        return Optional.ofNullable(chosen);
    }

    public void reset() {
        if (chosen != null) {
            chosen = null;
            listeners.forEach(Runnable::run);
        }
    }

    /** Calls the listener whenever {@link #chosen} changes, for as long as the owner lives. */
    public void onChange(Widget owner, Runnable listener) {
        listeners.add(listener);
        owner.addListener(SWT.Dispose, event -> listeners.remove(listener));
    }

    void set(long from, long to) {
        chosen = new Range(Instant.ofEpochSecond(from), Instant.ofEpochSecond(Math.max(to, from + narrowestSeconds)));
        listeners.forEach(Runnable::run);
    }

    Axes axes(Plot plot, Set<String> hidden) {
        Range range = chosen != null ? chosen : whole;
        return range != null
                ? Axes.fitting(
                        plot, hidden, range.from().getEpochSecond(), range.to().getEpochSecond())
                : Axes.fitting(plot, hidden, plot.edges()[0], plot.edges()[plot.stretches()]);
    }
}
