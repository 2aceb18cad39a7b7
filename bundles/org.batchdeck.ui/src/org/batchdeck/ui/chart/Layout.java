package org.batchdeck.ui.chart;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.batchdeck.ui.look.Ink;
import org.jspecify.annotations.Nullable;

/** Where everything of a graphic goes. Its spots, numbered from 0, are what can be pointed at. */
interface Layout {
    /** What pointing at a spot tells. */
    record Reading(String heading, List<Entry> entries) {}

    record Entry(@Nullable Hue hue, String name, String value) {}

    /** @param first the first category to show, where not all fit */
    static Layout of(Graphic graphic, Set<String> hidden, Zoom zoom, int first, ZoneId zone, Room room) {
        return switch (graphic) {
            case Plot plot -> TimeLayout.in(room, plot, hidden, zoom.axes(plot, hidden), zone);
            case Bars bars -> new BarsLayout(room, bars, hidden, first);
            case Pie pie -> new PieLayout(room, pie, hidden);
            case Scatter scatter -> new ScatterLayout(room, scatter, hidden);
            case HeatMap map -> new HeatLayout(room, map);
        };
    }

    List<Mark> marks();

    /** -1 if there is none. */
    int spotAt(int x, int y);

    /** The spot that an arrow key leads to from this one, or from none (-1). */
    int next(int spot, int right, int down);

    Box boxOf(int spot);

    Reading reading(int spot);

    /** The name of the series that is drawn at this height of a spot. */
    default @Nullable String seriesAt(int spot, int y) {
        return null;
    }

    /** Shows that a spot is pointed at. */
    default Mark highlight(int spot) {
        return new Mark.Block(boxOf(spot), Hue.of(Ink.TEXT).faded(0.15));
    }

    static String format(Graphic graphic, double value) {
        return graphic.quantity().unit().format(Double.isNaN(value) ? null : value, ZoneOffset.UTC);
    }
}
