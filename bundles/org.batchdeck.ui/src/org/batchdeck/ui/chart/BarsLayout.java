package org.batchdeck.ui.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.ui.look.Ink;
import org.jspecify.annotations.Nullable;

/** Lays out bars from left to right, each with its value, and as many categories as fit. */
final class BarsLayout implements Layout {
    private static final int GAP = 6;

    private final Bars bars;
    private final List<Series> visible;
    private final Room room;
    private final Axes axes;
    private final int first;
    private final int count;
    private final int pitch;
    private final Box area;

    /** @param wanted the first category to show, if there are too many */
    BarsLayout(Room room, Bars bars, Set<String> hidden, int wanted) {
        this.room = room;
        this.bars = bars;
        visible = bars.visible(hidden);
        Box box = room.box();
        int all = bars.categories().size();
        int least = (bars.stacked() ? 1 : Math.max(1, visible.size())) * (room.line() - 2) + GAP;
        int height = Math.max(least, box.height() - room.line() - 8);
        count = Math.clamp(all * least <= height ? all : (height - room.line()) / least, 1, all);
        first = Math.clamp(wanted, 0, all - count);
        pitch = count < all ? least : Math.min(height / count, least + room.line());
        double highest = (bars.stacked()
                        ? IntStream.range(0, all).mapToDouble(this::total)
                        : visible.stream().flatMapToDouble(series -> DoubleStream.of(series.values())))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        axes = Axes.reaching(highest, bars.quantity().unit(), 0, 0);
        int left = Math.min(
                        box.width() / 3,
                        room.widest(bars.categories().stream().skip(first).limit(count)))
                + 12;
        int right = room.widest(Stream.of(Layout.format(bars, highest), "88m 88s")) + 12;
        area = new Box(box.x() + left, box.y() + 2, Math.max(1, box.width() - left - right), count * pitch);
    }

    int first() {
        return first;
    }

    /** The first category to show, so that this one can be seen. */
    int firstToSee(int spot) {
        return Math.clamp(first, spot - count + 1, spot);
    }

    @Override
    public List<Mark> marks() {
        List<Mark> marks = new ArrayList<>();
        int line = room.line();
        List<Axes.Tick> ticks = axes.valueTicks(bars.quantity().unit());
        int every = Axes.labelEvery(ticks, room, area.width());
        for (Axes.Tick tick : ticks) {
            int x = area.x() + length(tick.at());
            marks.add(new Mark.Block(new Box(x, area.y(), 1, area.height()), Hue.of(Ink.LINE)));
            if (ticks.indexOf(tick) % every == 0) {
                marks.add(new Mark.Label(
                        tick.label(),
                        new Box(x - 3 * line, area.bottom() + 4, 6 * line, line),
                        Mark.Side.MIDDLE,
                        Ink.MUTED));
            }
        }
        for (int spot = first; spot < first + count; spot++) {
            int top = boxOf(spot).y();
            marks.add(new Mark.Label(
                    bars.categories().get(spot),
                    new Box(room.box().x(), top, area.x() - room.box().x() - 8, pitch),
                    Mark.Side.RIGHT,
                    Ink.TEXT));
            marks.addAll(bars.stacked() ? stack(spot, top + GAP / 2) : sideBySide(spot, top + GAP / 2));
        }
        if (count < bars.categories().size()) {
            marks.add(new Mark.Label(
                    String.format(
                            Locale.ROOT,
                            "%,d to %,d of %,d",
                            first + 1,
                            first + count,
                            bars.categories().size()),
                    new Box(area.x(), area.bottom() + line + 6, area.width(), line),
                    Mark.Side.MIDDLE,
                    Ink.MUTED));
            int all = bars.categories().size();
            int thumb = Math.max(line, area.height() * count / all);
            marks.add(new Mark.Block(
                    new Box(
                            room.box().right() - 4,
                            area.y() + (area.height() - thumb) * first / (all - count),
                            4,
                            thumb),
                    Hue.of(Ink.MUTED).faded(0.5)));
        }
        return marks;
    }

    @Override
    public int spotAt(int x, int y) {
        return y < area.y() || y >= area.bottom() ? -1 : first + (y - area.y()) / pitch;
    }

    @Override
    public int next(int spot, int right, int down) {
        return spot < 0
                ? first
                : Math.clamp(
                        spot + down + (long) right * count, 0, bars.categories().size() - 1);
    }

    @Override
    public Box boxOf(int spot) {
        return new Box(
                room.box().x(), area.y() + (spot - first) * pitch, room.box().width(), pitch);
    }

    @Override
    public @Nullable String seriesAt(int spot, int y) {
        return visible.isEmpty() || bars.stacked()
                ? null
                : visible.get(Math.clamp((y - boxOf(spot).y()) * visible.size() / pitch, 0, visible.size() - 1))
                        .name();
    }

    @Override
    public Reading reading(int spot) {
        return new Reading(
                bars.categories().get(spot),
                visible.stream()
                        .map(series -> new Entry(
                                series.hueAmong(bars.series()),
                                series.name(),
                                Layout.format(bars, series.values()[spot])))
                        .toList());
    }

    private List<Mark> sideBySide(int spot, int top) {
        List<Mark> marks = new ArrayList<>();
        int thickness = (pitch - GAP) / Math.max(1, visible.size());
        int y = top;
        for (Series series : visible) {
            double value = series.values()[spot];
            int length = value > 0 ? Math.max(1, length(value)) : 0;
            marks.add(new Mark.Block(new Box(area.x(), y, length, thickness - 1), series.hueAmong(bars.series())));
            marks.addAll(figure(value, length, y, thickness));
            y += thickness;
        }
        return marks;
    }

    private List<Mark> stack(int spot, int top) {
        List<Mark> marks = new ArrayList<>();
        double sum = 0;
        int end = 0;
        for (Series series : visible) {
            if (series.values()[spot] > 0) {
                sum += series.values()[spot];
                int start = end;
                end = Math.max(start + 1, length(sum));
                marks.add(new Mark.Block(
                        new Box(area.x() + start, top, end - start, pitch - GAP - 1), series.hueAmong(bars.series())));
            }
        }
        marks.addAll(figure(sum, end, top, pitch - GAP));
        return marks;
    }

    /** No grid line runs through the number. */
    private List<Mark> figure(double value, int length, int top, int height) {
        String text = Layout.format(bars, value);
        Box beside = new Box(area.x() + length + 4, top, room.widthOf().applyAsInt(text), height);
        return List.of(
                new Mark.Block(beside, Hue.of(Ink.SURFACE)), new Mark.Label(text, beside, Mark.Side.LEFT, Ink.MUTED));
    }

    private double total(int spot) {
        return visible.stream()
                .mapToDouble(series -> series.values()[spot])
                .filter(value -> value > 0)
                .sum();
    }

    private int length(double value) {
        return (int) Math.round(value / axes.top() * area.width());
    }
}
