package org.batchdeck.simulator.internal.life;

import java.util.BitSet;
import java.util.List;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.Zoning;
import org.batchdeck.simulator.internal.site.Layout;
import org.batchdeck.simulator.internal.site.Organization;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;
import org.jspecify.annotations.Nullable;

/** Tells the scheduler whether a job may start, and where. */
final class Placement implements Zoning {
    private final Layout layout;
    private final Organization organization;
    private final Roster roster;
    private final Bookings bookings;
    private final Controllers controllers;
    private final Simulation simulation;

    private NodeLimits limits;

    Placement(Site site, Roster roster, Bookings bookings, Controllers controllers, Simulation simulation) {
        this.simulation = simulation;
        layout = site.layout();
        organization = site.organization();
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
        if (simulation.hindrance(job.run()) instanceof String word) {
            return word;
        }
        if (objection(job) instanceof String word) {
            return word;
        }
        if (job.policy.objection(job, now) instanceof String words) {
            return words;
        }
        JobSpec spec = job.run().spec();
        BitSet barred = bookings.barred(job, now, now + spec.limit(), unsuitable(job));
        if (layout.machine().canRun(spec, barred)) {
            BitSet more = limits.barred(job, barred);
            if (!more.equals(barred) && !layout.machine().canRun(spec, more)) {
                return "NodeLimit";
            }
            return job.policy.passing(job, now, false) instanceof Tally tally ? tally.reason("SoftLimit") : null;
        }
        String named = job.reservation();
        return named == null
                ? "ReqNodeNotAvail"
                : bookings.find(named).isPresent() ? "Reservation" : "ReservationDeleted";
    }

    @Override
    public boolean admits(SimulatedJob run) {
        DemoJob job = roster.get(run);
        return objection(job) == null && job.policy.admits(job, simulation.now());
    }

    @Override
    public boolean defers(SimulatedJob run) {
        DemoJob job = roster.get(run);
        return job.policy.passing(job, simulation.now(), false) != null;
    }

    @Override
    public boolean backfills(SimulatedJob run) {
        return roster.get(run).policy.backfills;
    }

    @Override
    public boolean reserves(SimulatedJob run) {
        return roster.get(run).policy.reserves;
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
        roster.policies().start(job);
        limits.started(job);
        job.speed = run.speed();
        if (job.speed != 1 || run.allowance(run.spec().limit()) != run.spec().limit()) {
            job.fate = job.fateWithin(run.spec().limit());
        }
        return job.fate.seconds();
    }

    @Override
    public void ran(SimulatedJob run) {
        bookings.ran(run);
    }

    @Override
    public boolean restarts(SimulatedJob run) {
        return roster.get(run).submission().request().isRestartable();
    }

    @Override
    public long tier(int queue) {
        return layout.terms(layout.queue(queue))
                .settings()
                .number(QueueSetting.PRIORITY)
                .orElse(0L);
    }

    @Override
    public boolean preempts(String qos, String other) {
        return organization.flags(qos).contains("preemptor")
                && organization.flags(other).contains("preemptee")
                && !organization.flags(other).contains("preemptor");
    }

    @Override
    public long patience(SimulatedJob run) {
        return roster.get(run).policy.patience(run.spec().limit());
    }

    /** Why a waiting job may start nowhere, whatever its {@link Policy}; else null. */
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
        return request.isOrdered()
                ? Bookings.union(job.policy.barred, layout.unsuitable(request.settings()))
                : job.policy.barred;
    }
}
