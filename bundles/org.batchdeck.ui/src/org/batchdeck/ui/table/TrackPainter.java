package org.batchdeck.ui.table;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Track;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.jspecify.annotations.Nullable;

/** Paints a track in one cell, and knows where its items are. What has passed is strong, and what is to come is pale. */
record TrackPainter(Look look, TimeSpan span, Rectangle cell) {
    /** Narrower pieces are merged, so the work is bounded by the cell's size, however many there are. */
    private static final int NARROW = 4;

    private static final int LABELLED = 70;
    private static final double PAST = 0.62;
    private static final double COMING = 0.33;
    private static final double BACKDROP = 0.35;

    /** The uppermost; a sliver may be missed by a point or two. */
    Optional<Track.Item> itemAt(Track track, int x, int y) {
        return IntStream.of(0, 2)
                .boxed()
                .flatMap(slack -> track.pieces().reversed().stream()
                        .filter(this::isInSight)
                        .filter(piece -> {
                            Rectangle box = boxOf(piece);
                            return new Rectangle(
                                            box.x - slack, box.y - slack, box.width + 2 * slack, box.height + 2 * slack)
                                    .contains(x, y);
                        }))
                .map(Track.Piece::item)
                .findFirst();
    }

    void paint(GC gc, Track track, Track.@Nullable Item chosen) {
        gc.setFont(look.font(Face.SMALL));
        Map<Tone, long[]> slivers = new EnumMap<>(Tone.class);
        for (Track.Piece piece : track.pieces()) {
            if (isInSight(piece)) {
                Rectangle box = boxOf(piece);
                if (box.width >= NARROW || cell.height >= Long.SIZE) {
                    paint(gc, piece.item(), box);
                    label(gc, piece.item(), piece.item().backdrop() ? uncovered(track, box) : box);
                    continue;
                }
                long[] columns = slivers.computeIfAbsent(piece.item().tone(), tone -> new long[cell.width + NARROW]);
                for (int x = box.x - cell.x; x < box.x - cell.x + box.width; x++) {
                    columns[x] |= ((1L << box.height) - 1) << (box.y - cell.y);
                }
            }
        }
        slivers.forEach((tone, columns) -> paintSlivers(gc, tone, columns));
        veil(gc, 0, span.x(track.sheet().from().getEpochSecond(), cell.width));
        veil(gc, span.x(track.sheet().to().getEpochSecond(), cell.width), cell.width - 1);
        if (chosen != null) {
            gc.setForeground(look.color(Ink.TEXT));
            gc.setLineWidth(2);
            track.pieces().stream()
                    .filter(piece -> piece.item().equals(chosen) && isInSight(piece))
                    .map(this::boxOf)
                    .forEach(gc::drawRectangle);
            gc.setLineWidth(0);
        }
    }

    private void paint(GC gc, Track.Item item, Rectangle box) {
        int passed =
                item.backdrop() ? 0 : Math.clamp(cell.x + span.x(span.now(), cell.width) - box.x, 0, box.width - 1);
        int height = box.height - (box.height > 2 && !item.backdrop() ? 1 : 0);
        fill(gc, tint(item.tone(), PAST), box.x, box.y, passed, height);
        fill(
                gc,
                tint(item.tone(), item.backdrop() ? BACKDROP : COMING),
                box.x + passed,
                box.y,
                box.width - 1 - passed,
                height);
        if (item.backdrop() || item.from() > span.now()) {
            gc.setForeground(look.color(item.tone()));
            gc.drawRectangle(box.x, box.y, box.width - 1, height - 1);
        }
    }

    /** The part of a backdrop after the last thing on it. */
    private Rectangle uncovered(Track track, Rectangle box) {
        int right = box.x + box.width;
        int left = track.pieces().stream()
                .filter(piece -> !piece.item().backdrop() && isInSight(piece))
                .map(this::boxOf)
                .filter(other -> other.x < right)
                .mapToInt(other -> other.x + other.width)
                .reduce(box.x, Math::max);
        return new Rectangle(left, box.y, right - left, box.height);
    }

    private void label(GC gc, Track.Item item, Rectangle box) {
        if (box.width >= LABELLED && box.height > cell.height * 2 / 3) {
            gc.setForeground(look.color(Ink.TEXT));
            Strokes.text(
                    gc,
                    Words.oneLine(item.label()),
                    new Rectangle(box.x + 3, box.y, box.width - 6, box.height - 1),
                    item.backdrop() ? SWT.RIGHT : SWT.LEFT);
        }
    }

    /** @param columns for each, a bit for each point of its height */
    private void paintSlivers(GC gc, Tone tone, long[] columns) {
        gc.setBackground(tint(tone, PAST));
        for (int left = 0, right = 1; left < columns.length; right++) {
            if (right == columns.length || columns[right] != columns[left]) {
                for (long rest = columns[left]; rest != 0; ) {
                    int top = Long.numberOfTrailingZeros(rest);
                    int height = Long.numberOfTrailingZeros(~(rest >>> top));
                    gc.fillRectangle(cell.x + left, cell.y + top, right - left, height);
                    rest &= ~(((1L << height) - 1) << top);
                }
                left = right;
            }
        }
    }

    /** Time of which nothing is known must not pass for idle time. */
    private void veil(GC gc, int left, int right) {
        if (left < right) {
            gc.setAlpha(150);
            fill(gc, look.color(Ink.LINE), cell.x + left, cell.y, right - left, cell.height);
            gc.setAlpha(255);
        }
    }

    private static void fill(GC gc, Color color, int x, int y, int width, int height) {
        if (width > 0) {
            gc.setBackground(color);
            gc.fillRectangle(x, y, width, height);
        }
    }

    /** Opaque, so that a job looks the same inside a reservation. */
    private Color tint(Tone tone, double strength) {
        Color full = look.color(tone);
        Color ground = look.color(Ink.SURFACE);
        IntBinaryOperator mix = (a, b) -> (int) (a * strength + b * (1 - strength));
        return new Color(
                mix.applyAsInt(full.getRed(), ground.getRed()),
                mix.applyAsInt(full.getGreen(), ground.getGreen()),
                mix.applyAsInt(full.getBlue(), ground.getBlue()));
    }

    private boolean isInSight(Track.Piece piece) {
        return piece.item().to() > span.from() && piece.item().from() < span.from() + span.seconds();
    }

    /** A backdrop reaches a little beyond the others, so that it shows behind a full track. */
    private Rectangle boxOf(Track.Piece piece) {
        int margin = piece.item().backdrop() ? 0 : 2;
        int room = cell.height - 2 * margin;
        int left = span.x(piece.item().from(), cell.width);
        int top = Math.min(room - 1, Math.round((1 - piece.high()) * room));
        return new Rectangle(
                cell.x + left,
                cell.y + margin + top,
                Math.max(1, span.x(piece.item().to(), cell.width) - left),
                Math.max(1, Math.round((1 - piece.low()) * room) - top));
    }
}
