package org.batchdeck.statistics.internal.graph.ui;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.statistics.internal.graph.SamplesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/**
 * The frame of a view of samples: a bar with the period, and content that is read again, finer, when it is zoomed.
 *
 * @param <T> what the view reads
 */
final class Board<T> {
    private final Desk desk;
    private final Samples samples;
    private final Composite bar;
    private final PeriodChoice period;
    private final Pane pane;
    private final Zoom zoom = new Zoom();
    private final Supplier<Reader<T>> asking;
    private @Nullable Feed<Optional<Read<T>>> feed;
    private volatile @Nullable Period zoomed;
    private volatile Reader<T> reader = (whole, inView, notices) -> {
        throw new IllegalStateException("The board has not been started");
    };

    /** Runs in the background. */
    interface Reader<T> {
        /** @param inView the same as {@code whole}, unless the charts are zoomed */
        T read(Request whole, Request inView, Set<Notice> notices);
    }

    private record Read<T>(Window window, T data, List<Notice> notices) {}

    /** @param asking gives a reader for what is chosen in the view now */
    Board(Composite parent, Desk desk, Samples samples, String key, Supplier<Reader<T>> asking) {
        this.desk = desk;
        this.samples = samples;
        this.asking = asking;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 8, 5, 4)));
        if (desk.memory().get(key + ".from", "none").equals("none")) {
            desk.memory().put(key + ".from", "-7d");
        }
        period = new PeriodChoice(bar, desk, key, () -> {
            zoom.reset();
            reload();
        });
        pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        zoom.onChange(frame, () -> {
            zoomed = zoom.chosen()
                    .map(range -> new Period(range.from(), range.to()))
                    .orElse(null);
            // The coarser data stays on screen until the finer has come.
            desk.announce(Desk.Change.DATA);
        });
        desk.on(Desk.Change.CLUSTER, frame, zoom::reset);
    }

    /** For the view's own controls, after the period. */
    Composite bar() {
        return bar;
    }

    Pane pane() {
        return pane;
    }

    Zoom zoom() {
        return zoom;
    }

    /** To be called once the view has its controls. */
    void start(Consumer<T> show) {
        feed = pane.feed(
                Set.of(),
                reading(),
                read -> read.map(Read::notices).orElse(List.of()),
                read -> read.ifPresentOrElse(
                        found -> {
                            zoom.setWhole(new Zoom.Range(found.window.from(), found.window.to()));
                            show.accept(found.data);
                        },
                        () -> pane.instead()
                                .say(Tone.NEUTRAL, "Nothing is recorded", Samples.howToStart(desk.cluster()))));
    }

    /** Reads for what is chosen now. The content, with the focus in it, stays meanwhile, so it must say what it shows. */
    void ask() {
        reader = asking.get();
        desk.announce(Desk.Change.DATA);
    }

    /** As {@link #ask}, but what is shown goes unless the answer is quick. */
    void reload() {
        Objects.requireNonNull(feed).setReader(reading());
    }

    private Function<Cluster, Optional<Read<T>>> reading() {
        reader = asking.get();
        PeriodChoice.Span span = period.span();
        return cluster -> samples.window(cluster, periodOf(span, cluster)).map(window -> {
            Period whole = new Period(window.from(), window.to());
            Set<Notice> notices = new LinkedHashSet<>();
            T data = reader.read(
                    request(cluster, whole), request(cluster, Objects.requireNonNullElse(zoomed, whole)), notices);
            notices.removeIf(SamplesDataset::namesUnmeasured);
            return new Read<>(window, data, List.copyOf(notices));
        });
    }

    /** While a past moment is shown, "today" and "the last 7 days" are those of that moment. */
    private Period periodOf(PeriodChoice.Span span, Cluster cluster) {
        return Frozen.timeOf(cluster)
                .map(moment -> moment.atZone(desk.zone()))
                .map(then -> new Period(
                        span.from().isBlank() ? null : Moments.parse(span.from(), then),
                        span.to().isBlank() ? null : Moments.parse(span.to(), then)))
                .orElseGet(() -> span.period(desk.zone()));
    }

    private Request request(Cluster cluster, Period time) {
        return new Request(List.of(Frozen.presentOf(cluster)), time, desk.zone(), Map.of());
    }
}
