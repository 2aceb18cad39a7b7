package org.batchdeck.simulator.internal.life;

import org.batchdeck.simulator.Simulation;

/**
 * A stretch of the demo's life that begins with an empty machine, and so can be replayed without what came before.
 *
 * @param until when maintenance clears the machine, or {@link Simulation#NEVER}
 * @param zoneSeconds the offset from UTC of the users' office hours
 */
public record Era(long from, long until, long firstJobId, int zoneSeconds) {
    private static final int HOUR = 3600;
    private static final int DAY = 24 * HOUR;
    private static final double[] BUSTLE_BY_HOUR = {
        .15, .08, .03, 0, 0, 0, .05, .2, .5, .8, .95, 1, .85, .9, 1, 1, .95, .85, .65, .5, .4, .35, .3, .2
    };
    /** From Thursday, as 1 January 1970 was one. */
    private static final double[] BUSTLE_BY_DAY = {1, .9, .5, .55, 1, 1, 1};

    /** How busy people are, from 0 in the small hours to 1 on a weekday's afternoon. */
    double bustle(long time) {
        long local = time + zoneSeconds;
        return BUSTLE_BY_HOUR[Math.floorMod(local, DAY) / HOUR]
                * BUSTLE_BY_DAY[Math.floorMod(Math.floorDiv(local, DAY), 7)];
    }
}
