package org.batchdeck.resources.internal.map;

import java.util.BitSet;

/**
 * The part of a layout that a window shows. What is smaller than the window stands in its middle.
 *
 * @param view in the layout's points; the methods take and give the window's
 */
public record Camera(FloorLayout layout, Area view) {
    public Camera {
        view = new Area(
                within(view.x(), layout.width(), view.width()),
                within(view.y(), layout.height(), view.height()),
                view.width(),
                view.height());
    }

    public static Camera fitting(Floor floor, int width, int height, int line) {
        return new Camera(FloorLayout.fitting(floor, width, height, line), new Area(0, 0, width, height));
    }

    /** At the same size and place. */
    public Camera showing(Floor floor, int width, int height) {
        return new Camera(layout.of(floor), new Area(view.x(), view.y(), width, height));
    }

    public Camera panned(int right, int down) {
        return new Camera(layout, view.moved(right, down));
    }

    /** What is at this spot stays there, as far as the edges allow. */
    public Camera zoomed(int steps, int x, int y) {
        FloorLayout next = layout.zoomed(steps);
        return new Camera(
                next,
                new Area(
                        next.xOf(layout, view.x() + x) - x,
                        next.yOf(layout, view.y() + y) - y,
                        view.width(),
                        view.height()));
    }

    /** Moved no further than it takes to show the node. */
    public Camera revealing(int node) {
        Area cell = cell(node).inset(-layout.slotHeight(), -layout.slotHeight());
        return panned(
                Math.min(cell.x(), Math.max(0, cell.right() - view.width())),
                Math.min(cell.y(), Math.max(0, cell.bottom() - view.height())));
    }

    public Area cell(int node) {
        return layout.cell(node).moved(-view.x(), -view.y());
    }

    /** -1 where there is none. */
    public int nodeAt(int x, int y) {
        return nodesIn(new Area(x, y, 1, 1)).nextSetBit(0);
    }

    public BitSet nodesIn(Area area) {
        BitSet found = new BitSet();
        layout.visit(area.moved(view.x(), view.y()), (node, cell) -> found.set(node));
        return found;
    }

    /** The same node's neighbour a row of racks further down (1) or up (-1). */
    public int below(int node, int rows) {
        return layout.floor().beside(node, rows * layout.perRow());
    }

    private static int within(int wanted, int content, int room) {
        return content <= room ? (content - room) / 2 : Math.clamp(wanted, 0, content - room);
    }
}
