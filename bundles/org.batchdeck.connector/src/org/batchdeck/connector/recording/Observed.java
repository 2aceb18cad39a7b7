package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.recording.Recordings.Point;

/**
 * When a cluster was looked at. A step finer than the looks leaves stretches with no sample, and those are no gaps: the
 * look before still stands for them.
 */
final class Observed {
    private final Window window;
    private final Map<Instant, Instant> standsUntil = new HashMap<>();

    /**
     * @param looks the stretches that hold a look, in order
     * @param lasts the longest that a look stands for
     */
    Observed(Window window, List<Point> looks, Duration lasts) {
        this.window = window;
        for (int index = 0; index < looks.size(); index++) {
            Point look = looks.get(index);
            Instant next = index + 1 < looks.size() ? looks.get(index + 1).from() : window.to();
            if (Duration.between(look.to(), next).compareTo(lasts) < 0) {
                standsUntil.put(look.from(), next);
            }
        }
    }

    /** Each over the time that it stands for within the window. */
    List<Point> standing(List<Point> points) {
        List<Point> standing = new ArrayList<>();
        for (Point point : points) {
            Instant until = standsUntil.getOrDefault(point.from(), point.to());
            if (until.isAfter(window.from())) {
                Instant from = point.from().isBefore(window.from()) ? window.from() : point.from();
                standing.add(
                        new Point(point.subject(), point.gauge(), from, until, point.min(), point.mean(), point.max()));
            }
        }
        return standing;
    }
}
