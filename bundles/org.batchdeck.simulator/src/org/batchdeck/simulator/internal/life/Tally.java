package org.batchdeck.simulator.internal.life;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.site.Organization;
import org.jspecify.annotations.Nullable;

/** One credential's limits, and the jobs that count against them. */
final class Tally {
    private static final long NONE = Long.MAX_VALUE;
    /** Users hold back once a limit keeps this many jobs waiting. */
    private static final int TOLERANCE = 4;

    private final Ref holder;
    private final Gauge[] gauges;
    /** Kept only if it is timed. */
    private final List<DemoJob> started = new ArrayList<>();

    private final List<DemoJob> pending = new ArrayList<>();
    private final long cap;
    /** Whether it counts something that changes by itself. */
    private final boolean timed;
    /** What has been used of the cap, less all that the started jobs have used. */
    private long spent;

    private static final class Gauge {
        final Bound bound;
        final long soft;
        final long hard;
        /** Not kept for core time, which changes by itself. */
        long held;
        /** No pending job asks for more. */
        long largest;

        Gauge(Bound bound, long soft, long hard) {
            this.bound = bound;
            this.soft = soft;
            this.hard = hard;
        }
    }

    /** @param cap in core-seconds */
    Tally(Ref holder, Organization organization, @Nullable Long cap) {
        this.holder = holder;
        this.cap = cap == null ? NONE : cap;
        List<Gauge> set = new ArrayList<>();
        for (Bound bound : Bound.values()) {
            Gauge gauge = new Gauge(
                    bound,
                    number(organization.value(holder, bound.soft())),
                    number(organization.value(holder, bound.hard())));
            if (gauge.soft != NONE || gauge.hard != NONE) {
                set.add(gauge);
            }
        }
        gauges = set.toArray(new Gauge[0]);
        timed = cap != null || (!set.isEmpty() && set.getLast().bound == Bound.CORE_TIME);
    }

    boolean limitsAnything() {
        return gauges.length > 0 || cap != NONE;
    }

    void enter(DemoJob job) {
        if (job.run().started()) {
            if (timed) {
                started.add(job);
            }
            count(job, 1);
        } else {
            pending.add(job);
            for (Gauge gauge : gauges) {
                gauge.largest = Math.max(gauge.largest, gauge.bound.of(job.run(), 0));
            }
        }
    }

    void start(DemoJob job) {
        pending.remove(job);
        enter(job);
    }

    /** Has the scheduler look again at the queues of the jobs that this one may have kept waiting. */
    void leave(DemoJob job, Simulation simulation) {
        if (!job.run().started()) {
            pending.remove(job);
            return;
        }
        long now = simulation.now();
        for (DemoJob other : mayBlock() ? pending : List.<DemoJob>of()) {
            int queue = other.run().spec().queue();
            if (queue != job.run().spec().queue()
                    && other.run().phase() == SimulatedJob.Phase.WAITING
                    && (timed || passed(other, now, true) != null)) {
                simulation.rezone(queue);
            }
        }
        started.remove(job);
        count(job, -1);
        spent += cap == NONE ? 0 : job.coreSeconds(now);
    }

    /** The word for the first hard, or soft, limit that would be passed if the job started; else null. */
    @Nullable
    String passed(DemoJob job, long now, boolean hard) {
        for (Gauge gauge : gauges) {
            long most = hard ? gauge.hard : gauge.soft;
            if (most != NONE) {
                long more = gauge.bound.of(job.run(), now);
                if (more > 0 && held(gauge, now) + more > most) {
                    return gauge.bound.reason();
                }
            }
        }
        return null;
    }

    /** Every job counts with its whole time limit, so none need ever be killed. */
    boolean overspends(DemoJob job, long now) {
        return cap != NONE && used(now) + outstanding(now) + Bound.CORE_TIME.of(job.run(), now) > cap;
    }

    boolean deters(long now) {
        if (!mayBlock()) {
            return false;
        }
        int blocked = 0;
        for (int at = 0; at < pending.size() && blocked < TOLERANCE; at++) {
            DemoJob job = pending.get(at);
            if (job.run().phase() == SimulatedJob.Phase.WAITING
                    && (passed(job, now, true) != null || overspends(job, now))) {
                blocked++;
            }
        }
        return blocked == TOLERANCE;
    }

    /** A pending reason that names the credential. */
    String reason(String word) {
        return word + " of " + holder.words();
    }

    /** Of its cap. */
    long used(long now) {
        long used = spent;
        for (DemoJob job : started) {
            used += job.coreSeconds(now);
        }
        return used;
    }

    void setUsed(long used, long now) {
        spent += used - used(now);
    }

    List<Limit> limits(long now) {
        List<Limit> limits = new ArrayList<>();
        for (Gauge gauge : gauges) {
            Bound bound = gauge.bound;
            limits.add(limit(
                    (gauge.hard == NONE ? bound.soft() : bound.hard()).id(),
                    bound.measure(),
                    gauge.soft,
                    gauge.hard,
                    held(gauge, now)));
        }
        if (cap != NONE) {
            limits.add(limit(CapAction.SETTING, Limit.Measure.CORE_SECONDS, NONE, cap, used(now)));
        }
        return limits;
    }

    /** Spares a look at each pending job while all are far from its hard limits. */
    private boolean mayBlock() {
        for (Gauge gauge : gauges) {
            if (gauge.held + gauge.largest > gauge.hard) {
                return true;
            }
        }
        return timed;
    }

    private Limit limit(String setting, Limit.Measure measure, long soft, long hard, long used) {
        return new Limit(
                holder,
                setting,
                measure,
                "",
                Limit.Scope.TOTAL,
                List.of(holder),
                soft == NONE ? null : Double.valueOf(soft),
                hard == NONE ? null : Double.valueOf(hard),
                (double) used);
    }

    private long held(Gauge gauge, long now) {
        return gauge.bound == Bound.CORE_TIME ? outstanding(now) : gauge.held;
    }

    private long outstanding(long now) {
        long seconds = 0;
        for (DemoJob job : started) {
            seconds += Bound.CORE_TIME.of(job.run(), now);
        }
        return seconds;
    }

    private void count(DemoJob job, int sign) {
        for (Gauge gauge : gauges) {
            if (gauge.bound != Bound.CORE_TIME) {
                gauge.held += sign * gauge.bound.of(job.run(), 0);
            }
        }
    }

    private static long number(String value) {
        return value.isEmpty() ? NONE : Long.parseLong(value);
    }
}
