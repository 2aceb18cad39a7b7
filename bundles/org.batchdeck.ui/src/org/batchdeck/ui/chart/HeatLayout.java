package org.batchdeck.ui.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.ui.look.Ink;

/** Lays out a heat map: each cell has its value, on a colour that deepens with the value's square root. */
final class HeatLayout implements Layout {
    /** Text can still be read on this, in both themes. */
    private static final double DEEPEST = 0.65;

    private static final double PALEST = 0.05;
    private static final int SHADES = 24;

    private final HeatMap map;
    private final Room room;
    private final int columns;
    private final int rows;
    private final double highest;
    private final Box firstCell;

    HeatLayout(Room room, HeatMap map) {
        this.room = room;
        this.map = map;
        columns = map.columns().labels().size();
        rows = map.rows().labels().size();
        highest = DoubleStream.of(map.values()).filter(Double::isFinite).max().orElse(Double.NaN);
        Box box = room.box();
        int left = room.widest(Stream.concat(Stream.of(map.rows().title()), map.rows().labels().stream())) + 12;
        int top = 2 * room.line() + 8;
        firstCell = new Box(
                box.x() + left,
                box.y() + top,
                Math.max(1, (box.width() - left) / columns),
                Math.max(1, (box.height() - top - 2 * room.line()) / rows));
    }

    @Override
    public List<Mark> marks() {
        List<Mark> marks = new ArrayList<>();
        int line = room.line();
        Box box = room.box();
        int left = firstCell.x() - box.x() - 8;
        int headings = firstCell.y() - line - 4;
        marks.add(new Mark.Label(
                map.columns().title(),
                new Box(firstCell.x(), box.y(), columns * firstCell.width(), line),
                Mark.Side.MIDDLE,
                Ink.MUTED));
        marks.add(
                new Mark.Label(map.rows().title(), new Box(box.x(), headings, left, line), Mark.Side.RIGHT, Ink.MUTED));
        for (int spot = 0; spot < map.values().length; spot++) {
            Box cell = boxOf(spot);
            double value = map.values()[spot];
            if (spot < columns) {
                marks.add(new Mark.Label(
                        map.columns().labels().get(spot),
                        new Box(cell.x(), headings, cell.width(), line),
                        Mark.Side.MIDDLE,
                        Ink.TEXT));
            }
            if (spot % columns == 0) {
                marks.add(new Mark.Label(
                        map.rows().labels().get(spot / columns),
                        new Box(box.x(), cell.y(), left, cell.height()),
                        Mark.Side.RIGHT,
                        Ink.TEXT));
            }
            marks.add(new Mark.Block(
                    cell,
                    Double.isNaN(value) ? Hue.of(Ink.RAISED) : shade(value > 0 ? Math.sqrt(value / highest) : 0)));
            marks.add(new Mark.Label(
                    Layout.format(map, value), cell, Mark.Side.MIDDLE, value > 0 ? Ink.TEXT : Ink.MUTED));
        }
        if (highest > 0) {
            scale(
                    marks,
                    firstCell.x() + columns * firstCell.width() / 2 - SHADES * 4,
                    firstCell.y() + rows * firstCell.height() + line / 2);
        }
        return marks;
    }

    @Override
    public int spotAt(int x, int y) {
        return IntStream.range(0, map.values().length)
                .filter(spot -> boxOf(spot).contains(x, y))
                .findFirst()
                .orElse(-1);
    }

    @Override
    public int next(int spot, int right, int down) {
        return spot < 0
                ? 0
                : Math.clamp(spot / columns + down, 0, rows - 1) * columns
                        + Math.clamp(spot % columns + right, 0, columns - 1);
    }

    @Override
    public Box boxOf(int spot) {
        return new Box(
                firstCell.x() + spot % columns * firstCell.width(),
                firstCell.y() + spot / columns * firstCell.height(),
                firstCell.width() - 2,
                firstCell.height() - 2);
    }

    @Override
    public Reading reading(int spot) {
        return new Reading(
                map.quantity().label() + ": " + Layout.format(map, map.values()[spot]),
                List.of(
                        new Entry(null, map.rows().title(), map.rows().labels().get(spot / columns)),
                        new Entry(
                                null,
                                map.columns().title(),
                                map.columns().labels().get(spot % columns))));
    }

    private void scale(List<Mark> marks, int x, int y) {
        int line = room.line();
        for (int shade = 0; shade < SHADES; shade++) {
            marks.add(new Mark.Block(
                    new Box(x + 8 * shade, y + 3, 8, line - 6), shade(Math.sqrt(shade / (SHADES - 1.0)))));
        }
        marks.add(new Mark.Label(
                Layout.format(map, 0), new Box(x - 8 * line - 6, y, 8 * line, line), Mark.Side.RIGHT, Ink.MUTED));
        marks.add(new Mark.Label(
                Layout.format(map, highest),
                new Box(x + 8 * SHADES + 6, y, 8 * line, line),
                Mark.Side.LEFT,
                Ink.MUTED));
    }

    private static Hue shade(double depth) {
        return Hue.of(0).faded(PALEST + depth * (DEEPEST - PALEST));
    }
}
