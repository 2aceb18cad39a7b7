package org.batchdeck.ui.table;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The time that a table's timeline shows. It moves on with the present, which at first is a third of the way along. */
public final class TimeSpan {
    private static final long SHORTEST = 15 * 60;
    private static final long LONGEST = 96 * 86_400;
    private static final long FURTHEST = 365 * 86_400;
    private static final long USUAL = 48 * 3600;
    private static final double PRESENT_AT = 1.0 / 3;

    private final List<Runnable> listeners = new ArrayList<>();
    private long now = Instant.now().getEpochSecond();
    private long seconds = USUAL;
    private long lead = USUAL / 3;

    /** Epoch seconds, as is {@link #now}. */
    public long from() {
        return now - lead;
    }

    public long seconds() {
        return seconds;
    }

    public long now() {
        return now;
    }

    /** Keeps the present in its place, or the middle if the present is out of sight. */
    public void zoom(boolean in) {
        zoom(in ? 0.5 : 2, lead >= 0 && lead <= seconds ? (double) lead / seconds : 0.5);
    }

    /** @param share of what is shown; a negative one goes back */
    public void scroll(double share) {
        set(lead - Math.round(share * seconds), seconds);
    }

    public void backToNow() {
        set(Math.round(seconds * PRESENT_AT), seconds);
    }

    /** Hears of each zoom and scroll. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** @param anchor how far along the moment is that stays in its place */
    void zoom(double factor, double anchor) {
        long length = Math.clamp(Math.round(seconds * factor), SHORTEST, LONGEST);
        set(lead + Math.round(anchor * (length - seconds)), length);
    }

    void follow(long present) {
        now = present;
    }

    /** Zooms out until it reaches this moment, or can no further. */
    void reach(long moment) {
        while (seconds < LONGEST && from() + seconds < moment) {
            zoom(2, PRESENT_AT);
        }
    }

    private void set(long wantedLead, long length) {
        lead = Math.max(wantedLead, -FURTHEST);
        seconds = length;
        listeners.forEach(Runnable::run);
    }

    /** Where a moment is in a lane this wide; one beyond an end is at that end. */
    int x(long moment, int width) {
        return (int) (Math.clamp(((double) moment - from()) / seconds, 0, 1) * (width - 1));
    }
}
