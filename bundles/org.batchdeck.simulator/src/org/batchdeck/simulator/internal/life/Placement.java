package org.batchdeck.simulator.internal.life;

import java.util.BitSet;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Zoning;
import org.jspecify.annotations.Nullable;

/** Tells the scheduler whether a job may start, and where. */
final class Placement implements Zoning {
    private final Roster roster;
    private final Bookings bookings;
    private final Controllers controllers;

    Placement(Roster roster, Bookings bookings, Controllers controllers) {
        this.roster = roster;
        this.bookings = bookings;
        this.controllers = controllers;
    }

    /** Why a waiting job may start nowhere, in the word that operators know; else null. */
    @Nullable
    String objection(DemoJob job) {
        if (!controllers.startsJobs()) {
            return "SchedulingPaused";
        }
        return roster.licences().lack(job) ? "Licenses" : null;
    }

    @Override
    public boolean admits(SimulatedJob run) {
        return objection(roster.get(run)) == null;
    }

    @Override
    public BitSet barred(SimulatedJob run, long from, long until) {
        return bookings.barred(run, from, until);
    }

    @Override
    public long starts(SimulatedJob run) {
        DemoJob job = roster.get(run);
        roster.licences().take(job);
        return run.spec().duration();
    }

    @Override
    public void ran(SimulatedJob run) {
        bookings.ran(run);
    }
}
