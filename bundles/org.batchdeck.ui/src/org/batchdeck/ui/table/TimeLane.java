package org.batchdeck.ui.table;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.dataset.Table;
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

/** Paints a column of {@link Stretch}es on one time axis, with the present a third of the way along. */
final class TimeLane {
    private static final long SHORTEST = 3 * 3600;
    private static final long LONGEST = 96 * 86_400;
    private static final long USUAL = 48 * 3600;
    private static final int WIDTH_PER_TICK = 80;
    private static final int ROWS_SAMPLED = 500;

    private final Look look;
    private final ZoneId zone;
    private long seconds = USUAL;
    private boolean fitted;
    private long now = Instant.now().getEpochSecond();

    TimeLane(Look look, ZoneId zone) {
        this.look = look;
        this.zone = zone;
    }

    /** The present is that of the rows, which is not ours when they are stale or saved. */
    void follow(Table rows, int column) {
        now = IntStream.range(0, rows.size())
                .mapToObj(row -> rows.value(row, column))
                .flatMap(value -> value instanceof Stretch stretch ? Stream.of(stretch.now()) : Stream.empty())
                .findFirst()
                .orElseGet(Instant::now)
                .getEpochSecond();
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
                        : now)
                .sorted()
                .toArray();
        while (seconds < LONGEST && start() + seconds < starts[starts.length / 2]) {
            zoom(false);
        }
    }

    void zoom(boolean in) {
        seconds = Math.clamp(in ? seconds / 2 : seconds * 2, SHORTEST, LONGEST);
    }

    void paintHeader(GC gc, Rectangle cell) {
        gc.setFont(look.font(Face.SMALL));
        int present = x(now, cell);
        for (Axes.Tick tick : ticks(cell)) {
            int x = x((long) tick.at(), cell);
            int half = gc.stringExtent(tick.label()).x / 2 + 1;
            if (Math.abs(x - present) > half + 20 && x - half > cell.x && x + half < cell.x + cell.width) {
                gc.setForeground(look.color(Ink.MUTED));
                Strokes.text(gc, tick.label(), new Rectangle(x - half, cell.y, 2 * half, cell.height), SWT.CENTER);
            }
        }
        gc.setForeground(look.color(Ink.TEXT));
        Strokes.text(gc, "Now", new Rectangle(present - 30, cell.y, 60, cell.height), SWT.CENTER);
    }

    /** Time that has passed is solid, time that remains is pale, and a start that is only expected is an outline. */
    void paint(GC gc, Rectangle cell, @Nullable Stretch stretch) {
        gc.setBackground(look.color(Ink.LINE));
        ticks(cell).forEach(tick -> gc.fillRectangle(x((long) tick.at(), cell), cell.y, 1, cell.height));
        int present = x(now, cell);
        if (stretch != null) {
            int left = x(stretch.from().getEpochSecond(), cell);
            int right =
                    stretch.to() == null ? cell.x + cell.width : x(stretch.to().getEpochSecond(), cell);
            int top = cell.y + 6;
            int height = cell.height - 12;
            if (stretch.from().getEpochSecond() > start() + seconds) {
                gc.setForeground(look.color(Tone.WAITING));
                Strokes.arrow(gc, SWT.RIGHT, cell.x + cell.width - Strokes.SYMBOL, cell.y + cell.height / 2);
            } else if (stretch.from().isAfter(stretch.now())) {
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
        gc.setBackground(look.color(Ink.TEXT));
        gc.fillRectangle(present, cell.y, 1, cell.height);
    }

    private List<Axes.Tick> ticks(Rectangle cell) {
        return new Axes(start(), start() + seconds, 1, 1).timeTicks(Math.max(2, cell.width / WIDTH_PER_TICK), zone);
    }

    private long start() {
        return now - seconds / 3;
    }

    private int x(long moment, Rectangle cell) {
        return cell.x + (int) (Math.clamp((double) (moment - start()) / seconds, 0, 1) * (cell.width - 1));
    }
}
