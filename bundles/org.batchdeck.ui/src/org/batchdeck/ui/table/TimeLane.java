package org.batchdeck.ui.table;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Track;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.chart.Axes;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.jspecify.annotations.Nullable;

/** Paints a column of {@link Stretch}es or {@link Track}s on one time axis. */
final class TimeLane {
    private static final int WIDTH_PER_TICK = 80;
    private static final int ROWS_SAMPLED = 500;

    private final Look look;
    private final ZoneId zone;
    private final TimeSpan span = new TimeSpan();
    private @Nullable Axes ticked;
    private List<Axes.Tick> ticks = List.of();
    private Track.@Nullable Item chosen;
    private @Nullable Object chosenName;
    private boolean fitted;

    TimeLane(Look look, ZoneId zone) {
        this.look = look;
        this.zone = zone;
    }

    /** The present is that of the rows, which is not ours when they are stale or saved. */
    void follow(Table rows, int column) {
        span.follow(IntStream.range(0, rows.size())
                .mapToObj(row -> rows.value(row, column))
                .flatMap(value -> value instanceof Stretch stretch
                        ? Stream.of(stretch.now())
                        : value instanceof Track track ? Stream.of(track.sheet().now()) : Stream.empty())
                .findFirst()
                .orElseGet(Instant::now)
                .getEpochSecond());
        if (!fitted && rows.size() > 0) {
            fitted = true;
            fit(rows, column);
        }
    }

    /** At first the axis reaches far enough for half of the rows to start on it; after that only the user moves it. */
    private void fit(Table rows, int column) {
        long[] starts = IntStream.iterate(0, row -> row < rows.size(), row -> row + rows.size() / ROWS_SAMPLED + 1)
                .mapToLong(row -> rows.value(row, column) instanceof Stretch stretch
                        ? stretch.from().getEpochSecond()
                        : span.now())
                .sorted()
                .toArray();
        span.reach(starts[starts.length / 2]);
    }

    TimeSpan span() {
        return span;
    }

    /** The item to outline, wherever it is. */
    void choose(Track track, Track.@Nullable Item item) {
        chosen = item;
        chosenName = item == null ? null : track.sheet().items().value(item.row(), 0);
    }

    /** The chosen item, if this track has it. Its row and its times may have changed since it was chosen. */
    Optional<Track.Item> chosenIn(Track track) {
        Track.Item old = chosen;
        return old == null
                ? Optional.empty()
                : track.pieces().stream()
                        .map(Track.Piece::item)
                        .filter(item -> item.label().equals(old.label())
                                && item.from() < old.to()
                                && old.from() < item.to()
                                && Objects.equals(
                                        chosenName, track.sheet().items().value(item.row(), 0)))
                        .findFirst();
    }

    Optional<Track.Item> itemAt(Track track, Rectangle cell, int x, int y) {
        return new TrackPainter(look, span, cell).itemAt(track, x, y);
    }

    void paintHeader(GC gc, Rectangle cell) {
        gc.setFont(look.font(Face.SMALL));
        // With the present out of sight, the date stands at the left, since hours alone could be any day's.
        String mark = showsPresent()
                ? "Now"
                : DateTimeFormatter.ofPattern("EEE d MMM", Locale.ENGLISH)
                        .format(Instant.ofEpochSecond(span.from()).atZone(zone));
        int reach = gc.stringExtent(mark).x / 2 + 2;
        int present = Math.clamp(
                showsPresent() ? x(span.now(), cell) : cell.x,
                cell.x + reach,
                cell.x + Math.max(reach, cell.width - reach));
        for (Axes.Tick tick : ticks(cell)) {
            int x = x((long) tick.at(), cell);
            int half = gc.stringExtent(tick.label()).x / 2 + 1;
            if (Math.abs(x - present) > half + reach + 6 && x - half > cell.x && x + half < cell.x + cell.width) {
                gc.setForeground(look.color(Ink.MUTED));
                Strokes.text(gc, tick.label(), new Rectangle(x - half, cell.y, 2 * half, cell.height), SWT.CENTER);
            }
        }
        gc.setForeground(look.color(Ink.TEXT));
        Strokes.text(gc, mark, new Rectangle(present - reach, cell.y, 2 * reach, cell.height), SWT.CENTER);
    }

    void paint(GC gc, Rectangle cell, @Nullable Object value) {
        gc.setBackground(look.color(Ink.LINE));
        ticks(cell).forEach(tick -> gc.fillRectangle(x((long) tick.at(), cell), cell.y, 1, cell.height));
        if (value instanceof Stretch stretch) {
            paint(gc, cell, stretch);
        } else if (value instanceof Track track) {
            new TrackPainter(look, span, cell).paint(gc, track, chosenIn(track).orElse(null));
        }
        if (showsPresent()) {
            gc.setBackground(look.color(Ink.TEXT));
            gc.fillRectangle(x(span.now(), cell), cell.y, 1, cell.height);
        }
    }

    /** Time that has passed is solid, time that remains is pale, and a start that is only expected is an outline. */
    private void paint(GC gc, Rectangle cell, Stretch stretch) {
        int present = x(span.now(), cell);
        int left = x(stretch.from().getEpochSecond(), cell);
        int right = stretch.to() == null ? cell.x + cell.width : x(stretch.to().getEpochSecond(), cell);
        int top = cell.y + 6;
        int height = cell.height - 12;
        boolean expected = stretch.from().isAfter(stretch.now());
        if (stretch.from().getEpochSecond() > span.from() + span.seconds()) {
            gc.setForeground(look.color(expected ? Tone.WAITING : Tone.ACTIVE));
            Strokes.arrow(gc, SWT.RIGHT, cell.x + cell.width - Strokes.SYMBOL, cell.y + cell.height / 2);
        } else if (expected) {
            gc.setForeground(look.color(Tone.WAITING));
            gc.drawRectangle(left, top, Math.max(1, right - left), height - 1);
        } else {
            gc.setBackground(look.color(Tone.ACTIVE));
            gc.fillRectangle(left, top, Math.max(1, present - left), height);
            gc.setAlpha(right < present ? 255 : 70);
            gc.setBackground(look.color(right < present ? Tone.BAD : Tone.ACTIVE));
            gc.fillRectangle(Math.min(right, present), top, Math.abs(right - present), height);
            gc.setAlpha(255);
        }
    }

    private boolean showsPresent() {
        return span.now() >= span.from() && span.now() <= span.from() + span.seconds();
    }

    /** Every row asks for the same ones. */
    private List<Axes.Tick> ticks(Rectangle cell) {
        Axes axes = new Axes(span.from(), span.from() + span.seconds(), cell.width, 1);
        if (!axes.equals(ticked)) {
            ticked = axes;
            ticks = axes.timeTicks(Math.max(2, cell.width / WIDTH_PER_TICK), zone);
        }
        return ticks;
    }

    private int x(long moment, Rectangle cell) {
        return cell.x + span.x(moment, cell.width);
    }
}
