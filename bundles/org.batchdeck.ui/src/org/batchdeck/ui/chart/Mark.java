package org.batchdeck.ui.chart;

import java.util.List;
import org.batchdeck.ui.look.Ink;

/** One thing to draw. Points come as x, y, x, y and so on. */
sealed interface Mark {
    enum Side {
        LEFT,
        MIDDLE,
        RIGHT
    }

    record Block(Box box, Hue hue) implements Mark {}

    record Area(int[] points, Hue hue) implements Mark {}

    /** A slice of the circle in the box, between two shares of a turn clockwise from the top. */
    record Wedge(Box box, double from, double to, Hue hue) implements Mark {}

    /** A single point is a dot. */
    record Line(int[] points, Hue hue, boolean dashed) implements Mark {}

    record Label(String text, Box box, Side side, Ink ink) implements Mark {}

    record Clipped(Box box, List<Mark> marks) implements Mark {}
}
