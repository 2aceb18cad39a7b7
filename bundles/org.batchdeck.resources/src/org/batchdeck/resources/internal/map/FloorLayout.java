package org.batchdeck.resources.internal.map;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The floor at one size: rows of racks, each under its name. All cells are whole points, so that they look alike. */
public final class FloorLayout {
    private static final int LARGEST_FIT = 44;
    private static final int LARGEST = 60;
    private static final int MARGIN = 6;

    private final Floor floor;
    private final Shape shape;
    private final int slotHeight;
    private final int slotWidth;
    private final int[] rowSlots;
    private final int[] rowTops;

    /**
     * What stays the same while zooming.
     *
     * @param aspect a slot's width over its height
     * @param line the height of text
     */
    record Shape(int perRow, double aspect, int line) {}

    /** Receives a node and where it is. */
    interface Visitor {
        void visit(int node, Area cell);
    }

    private FloorLayout(Floor floor, Shape shape, int slotHeight) {
        this.floor = floor;
        this.shape = shape;
        this.slotHeight = slotHeight;
        slotWidth = Math.max(Floor.MOST_LANES, (int) Math.round(slotHeight * shape.aspect()));
        rowSlots = new int[Math.ceilDiv(floor.racks().size(), shape.perRow())];
        for (int rack = 0; rack < floor.racks().size(); rack++) {
            rowSlots[rack / shape.perRow()] = Math.max(
                    rowSlots[rack / shape.perRow()], floor.racks().get(rack).height());
        }
        rowTops = new int[rowSlots.length + 1];
        for (int row = 0; row < rowSlots.length; row++) {
            rowTops[row + 1] = rowTops[row] + heading() + rowSlots[row] * slotHeight + 2 * padding();
        }
    }

    /** The largest that shows it all in this room; if none does, the smallest, as wide as the room. */
    public static FloorLayout fitting(Floor floor, int width, int height, int line) {
        for (int size = LARGEST_FIT; ; size--) {
            int racks = Math.max(1, floor.racks().size());
            FloorLayout narrow = new FloorLayout(floor, new Shape(racks, 2, line), size);
            int most = Math.clamp((width - narrow.gutter() - MARGIN) / narrow.pitch(), 1, racks);
            IntFunction<FloorLayout> inRows =
                    rows -> new FloorLayout(floor, new Shape(Math.ceilDiv(racks, rows), 2, line), narrow.slotHeight);
            int rows = Math.ceilDiv(racks, most);
            if (size == 1
                    || (inRows.apply(rows).height() <= height
                            && inRows.apply(rows).width() <= width)) {
                // Spare height goes to more rows, of wider racks.
                while (rows < racks
                        && inRows.apply(rows).widened(width).slotWidth < 3 * size
                        && inRows.apply(rows + 1).height() <= height) {
                    rows++;
                }
                return inRows.apply(rows).widened(width);
            }
        }
    }

    public Floor floor() {
        return floor;
    }

    public int slotHeight() {
        return slotHeight;
    }

    public int width() {
        return gutter() + shape.perRow() * pitch() + MARGIN;
    }

    public int height() {
        return rowTops[rowSlots.length] + MARGIN;
    }

    /** Another floor at the same size. */
    FloorLayout of(Floor other) {
        return new FloorLayout(other, shape, slotHeight);
    }

    /** @param steps in, or out if negative */
    FloorLayout zoomed(int steps) {
        int size = slotHeight;
        for (int step = 0; step < Math.abs(steps); step++) {
            size = Math.clamp(steps > 0 ? size + Math.max(1, size / 4) : size - Math.max(1, size / 5), 1, LARGEST);
        }
        return new FloorLayout(floor, shape, size);
    }

    Area cell(int node) {
        Floor.Cell cell = floor.cellOf(node);
        return cell(cell, slots(cell.rack()));
    }

    /** The nodes whose cells meet an area. Only the racks there are looked at. */
    void visit(Area area, Visitor visitor) {
        racksIn(area).forEach(rack -> {
            Area slots = slots(rack);
            for (Floor.Cell cell : floor.racks().get(rack).cells()) {
                Area at = cell(cell, slots);
                if (at.meets(area)) {
                    visitor.visit(cell.node(), at);
                }
            }
        });
    }

    /** With those whose names may reach into it. */
    IntStream racksIn(Area area) {
        int first = Math.max(0, (area.x() - gutter()) / pitch());
        int end = Math.min(shape.perRow(), (area.right() - gutter()) / pitch() + 1);
        return IntStream.range(0, rowSlots.length)
                .filter(row -> rowTops[row] < area.bottom() && rowTops[row + 1] > area.y())
                .flatMap(row -> IntStream.range(
                        row * shape.perRow() + first, Math.min(floor.racks().size(), row * shape.perRow() + end)));
    }

    /** A rack's inside, which is as high as the highest of its row. */
    Area slots(int rack) {
        int row = rack / shape.perRow();
        return new Area(
                gutter() + rack % shape.perRow() * pitch() + padding(),
                rowTops[row] + heading() + padding(),
                slotWidth,
                rowSlots[row] * slotHeight);
    }

    int perRow() {
        return shape.perRow();
    }

    int padding() {
        return slotHeight < 6 ? 0 : slotHeight < 20 ? 2 : 4;
    }

    int pitch() {
        return slotWidth + 2 * padding() + Math.clamp(slotWidth / 10, 1, 14);
    }

    /** Where this layout has the spot that another one of the same shape has there. */
    int xOf(FloorLayout other, int x) {
        return gutter() + (int) Math.round((x - gutter()) * (double) pitch() / other.pitch());
    }

    int yOf(FloorLayout other, int y) {
        int row = (int) IntStream.range(1, rowSlots.length)
                .filter(at -> other.rowTops[at] <= y)
                .count();
        double slots = (double) (y - other.rowTops[row] - heading() - other.padding()) / other.slotHeight;
        return rowTops[row] + heading() + padding() + (int) Math.round(slots * slotHeight);
    }

    private FloorLayout widened(int room) {
        for (int wide = 5 * slotHeight; wide > slotWidth; wide--) {
            FloorLayout wider = new FloorLayout(
                    floor, new Shape(shape.perRow(), (double) wide / slotHeight, shape.line()), slotHeight);
            if (wider.width() <= room) {
                return wider;
            }
        }
        return this;
    }

    private Area cell(Floor.Cell cell, Area slots) {
        int left = slotWidth * cell.lane() / cell.lanes();
        return new Area(
                slots.x() + left,
                slots.bottom() - (cell.level() + cell.size()) * slotHeight,
                slotWidth * (cell.lane() + 1) / cell.lanes() - left,
                cell.size() * slotHeight);
    }

    private int heading() {
        return shape.line() + 4;
    }

    /** For the slots' numbers. */
    private int gutter() {
        return shape.line() * 3 / 2;
    }
}
