package org.batchdeck.ui.graph;

import java.util.DoubleSummaryStatistics;

/**
 * Which part of a layout is seen, and how large.
 *
 * @param x the place in the layout, in lines of text, that is in the middle of the canvas
 */
record Viewport(double x, double y, double zoom) {
    private static final double SMALLEST = 0.25;
    private static final double LARGEST = 3;

    /** All of it, in a canvas of so many lines, and no larger than life. */
    static Viewport fitting(GraphLayout layout, double width, double height) {
        DoubleSummaryStatistics across =
                layout.boxes().stream().mapToDouble(GraphLayout.Box::x).summaryStatistics();
        DoubleSummaryStatistics down =
                layout.boxes().stream().mapToDouble(GraphLayout.Box::y).summaryStatistics();
        if (across.getCount() == 0) {
            return new Viewport(0, 0, 1);
        }
        double zoom = Math.min(
                width / (across.getMax() - across.getMin() + GraphLayout.WIDTH + 1.5),
                height / (down.getMax() - down.getMin() + GraphLayout.HEIGHT + 1.5));
        return new Viewport(
                (across.getMin() + across.getMax()) / 2,
                (down.getMin() + down.getMax()) / 2,
                Math.clamp(zoom, SMALLEST, 1));
    }

    Viewport moved(double right, double down) {
        return new Viewport(x + right, y + down, zoom);
    }

    /** What is at the fixed spot stays there. */
    Viewport zoomed(double factor, GraphLayout.Spot fixed) {
        double next = Math.clamp(zoom * factor, SMALLEST, LARGEST);
        return new Viewport(fixed.x() + (x - fixed.x()) * zoom / next, fixed.y() + (y - fixed.y()) * zoom / next, next);
    }

    /** Moved as little as brings the box into a canvas of so many lines. */
    Viewport revealing(GraphLayout.Box box, double width, double height) {
        double across = Math.max(0, (width / zoom - GraphLayout.WIDTH) / 2);
        double down = Math.max(0, (height / zoom - GraphLayout.HEIGHT) / 2);
        return new Viewport(
                Math.clamp(x, box.x() - across, box.x() + across), Math.clamp(y, box.y() - down, box.y() + down), zoom);
    }
}
