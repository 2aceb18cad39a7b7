package org.batchdeck.ui.chart;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.ui.look.Ink;

/** Lays out a pie clockwise from the top, with its slices' values and shares listed beside it. */
final class PieLayout implements Layout {
    private final Pie pie;
    private final Room room;
    private final List<Integer> slices;
    /** Where each of the series ends, as a share of those that are not hidden. */
    private final double[] ends;

    private final int radius;
    private final int middleX;
    private final int middleY;
    private final int listWidth;

    PieLayout(Room room, Pie pie, Set<String> hidden) {
        this.room = room;
        this.pie = pie;
        List<Series> all = pie.series();
        slices = IntStream.range(0, all.size())
                .filter(spot -> !hidden.contains(all.get(spot).name()))
                .boxed()
                .toList();
        double[] sums = IntStream.range(0, all.size())
                .mapToDouble(spot -> slices.contains(spot) && value(spot) > 0 ? value(spot) : 0)
                .toArray();
        Arrays.parallelPrefix(sums, Double::sum);
        ends = DoubleStream.of(sums).map(sum -> sum / sums[sums.length - 1]).toArray();
        Box box = room.box();
        listWidth = Math.min(
                box.width() / 2,
                7 * room.line()
                        + room.widest(all.stream().map(Series::name))
                        + room.widest(slices.stream().map(spot -> Layout.format(pie, value(spot)))));
        radius = Math.max(1, Math.min(box.height() - 16, box.width() - listWidth - 3 * room.line()) / 2);
        middleX = box.x() + (box.width() - listWidth - 2 * room.line()) / 2;
        middleY = box.y() + box.height() / 2;
    }

    @Override
    public List<Mark> marks() {
        List<Mark> marks = new ArrayList<>();
        slices.stream().filter(spot -> share(spot) > 0).forEach(spot -> marks.add(wedge(spot, hue(spot))));
        int line = room.line();
        for (int spot : slices) {
            if (share(spot) > 0 && share(spot) < 1) {
                marks.add(new Mark.Line(
                        IntStream.concat(IntStream.of(middleX, middleY), rim(ends[spot]))
                                .toArray(),
                        Hue.of(Ink.SURFACE),
                        false));
            }
            Box row = boxOf(spot);
            String value = Layout.format(pie, value(spot));
            marks.add(new Mark.Block(new Box(row.x(), row.y() + row.height() / 2 - 5, 11, 11), hue(spot)));
            marks.add(new Mark.Label(
                    pie.series().get(spot).name(),
                    new Box(
                            row.x() + line,
                            row.y(),
                            row.width() - 6 * line - room.widthOf().applyAsInt(value),
                            row.height()),
                    Mark.Side.LEFT,
                    Ink.TEXT));
            marks.add(new Mark.Label(
                    value, new Box(row.x(), row.y(), row.width() - 4 * line, row.height()), Mark.Side.RIGHT, Ink.TEXT));
            marks.add(new Mark.Label(percent(spot), row, Mark.Side.RIGHT, Ink.MUTED));
        }
        return marks;
    }

    @Override
    public int spotAt(int x, int y) {
        boolean inside = Math.hypot(x - middleX, y - middleY) <= radius;
        double turn = (Math.atan2(x - middleX, middleY - y) / Math.TAU + 1) % 1;
        return slices.stream()
                .filter(spot -> inside ? turn < ends[spot] : boxOf(spot).contains(x, y))
                .findFirst()
                .orElse(-1);
    }

    @Override
    public int next(int spot, int right, int down) {
        return slices.isEmpty()
                ? -1
                : slices.get(spot < 0 ? 0 : Math.floorMod(slices.indexOf(spot) + right + down, slices.size()));
    }

    /** Its row in the list. */
    @Override
    public Box boxOf(int spot) {
        int pitch = Math.min(room.line() + 8, room.box().height() / Math.max(1, slices.size()));
        return new Box(
                middleX + radius + 2 * room.line(),
                middleY - slices.size() * pitch / 2 + slices.indexOf(spot) * pitch,
                listWidth,
                pitch);
    }

    @Override
    public Reading reading(int spot) {
        return new Reading(
                pie.series().get(spot).name(),
                List.of(
                        new Entry(hue(spot), pie.quantity().label(), Layout.format(pie, value(spot))),
                        new Entry(null, "Share", percent(spot))));
    }

    @Override
    public Mark highlight(int spot) {
        return share(spot) > 0 ? wedge(spot, Hue.of(Ink.TEXT).faded(0.2)) : Layout.super.highlight(spot);
    }

    private Mark wedge(int spot, Hue hue) {
        return new Mark.Wedge(
                new Box(middleX - radius, middleY - radius, 2 * radius, 2 * radius),
                ends[spot] - share(spot),
                ends[spot],
                hue);
    }

    private IntStream rim(double turn) {
        return IntStream.of(
                middleX + (int) Math.round(radius * Math.sin(turn * Math.TAU)),
                middleY - (int) Math.round(radius * Math.cos(turn * Math.TAU)));
    }

    private double share(int spot) {
        return ends[spot] - (spot == 0 ? 0 : ends[spot - 1]);
    }

    private String percent(int spot) {
        return Unit.RATIO.format(Double.isNaN(value(spot) + share(spot)) ? null : share(spot), ZoneOffset.UTC);
    }

    private double value(int spot) {
        return pie.series().get(spot).values()[0];
    }

    private Hue hue(int spot) {
        return pie.series().get(spot).hueAmong(pie.series());
    }
}
