package org.batchdeck.simulator.internal.life;

import java.util.BitSet;
import java.util.List;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Zoning;
import org.batchdeck.simulator.internal.site.Layout;
import org.batchdeck.simulator.internal.site.Terms;
import org.jspecify.annotations.Nullable;

/** Tells the scheduler whether a job may start, and where. */
final class Placement implements Zoning {
    private final Layout layout;
    private final Roster roster;
    private final Bookings bookings;
    private final Controllers controllers;
    private final BitSet none = new BitSet();
    private NodeLimits limits;

    Placement(Layout layout, Roster roster, Bookings bookings, Controllers controllers) {
        this.layout = layout;
        this.roster = roster;
        this.bookings = bookings;
        this.controllers = controllers;
        limits = new NodeLimits(layout, List.of());
    }

    /** After an order, and after a checkpoint is read. */
    void review() {
        limits = new NodeLimits(layout, roster.all());
    }

    /** See {@link World#hindrance}. */
    @Nullable
    String hindrance(DemoJob job, long now) {
        if (objection(job) instanceof String word) {
            return word;
        }
        JobSpec spec = job.run().spec();
        BitSet barred = bookings.barred(job, now, now + spec.limit(), unsuitable(job));
        if (layout.machine().canRun(spec, barred)) {
            BitSet more = limits.barred(job, barred);
            return more.equals(barred) || layout.machine().canRun(spec, more) ? null : "NodeLimit";
        }
        String named = job.submission().request().reservation();
        return named == null
                ? "ReqNodeNotAvail"
                : bookings.find(named).isPresent() ? "Reservation" : "ReservationDeleted";
    }

    @Override
    public boolean admits(SimulatedJob run) {
        return objection(roster.get(run)) == null;
    }

    @Override
    public BitSet barred(SimulatedJob run, long from, long until) {
        DemoJob job = roster.get(run);
        return limits.barred(job, bookings.barred(job, from, until, unsuitable(job)));
    }

    @Override
    public long starts(SimulatedJob run) {
        DemoJob job = roster.get(run);
        roster.licences().take(job);
        limits.started(job);
        job.speed = Double.MAX_VALUE;
        for (int node : run.nodes()) {
            job.speed = Math.min(job.speed, layout.hosts().get(node).speed());
        }
        if (job.speed != 1) {
            job.fate = job.fateWithin(run.spec().limit());
        }
        return job.fate.seconds();
    }

    @Override
    public void ran(SimulatedJob run) {
        bookings.ran(run);
    }

    /** Why a waiting job may start nowhere; else null. */
    private @Nullable String objection(DemoJob job) {
        if (!controllers.startsJobs()) {
            return "SchedulingPaused";
        }
        Terms terms = layout.terms(job.queue());
        if (!terms.startsJobs()) {
            return "PartitionDown";
        }
        JobSpec spec = job.run().spec();
        if (terms.breach(job.submission().habit().user(), job.qos(), spec.nodes(), spec.limit())
                instanceof Terms.Breach breach) {
            return breach.reason();
        }
        return roster.licences().lack(job) ? "Licenses" : null;
    }

    private BitSet unsuitable(DemoJob job) {
        Request request = job.submission().request();
        return request.isOrdered() ? layout.unsuitable(request.settings()) : none;
    }
}
