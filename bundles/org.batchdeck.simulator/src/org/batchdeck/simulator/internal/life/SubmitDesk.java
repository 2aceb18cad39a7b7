package org.batchdeck.simulator.internal.life;

import static org.batchdeck.simulator.internal.life.Rules.require;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** Takes the jobs that are submitted from outside. What it refuses changes nothing. */
final class SubmitDesk {
    private final Site site;
    private final Simulation simulation;
    private final Roster roster;
    private final Bookings bookings;
    private final Submitters submitters;

    SubmitDesk(Site site, Simulation simulation, Roster roster, Bookings bookings, Submitters submitters) {
        this.site = site;
        this.simulation = simulation;
        this.roster = roster;
        this.bookings = bookings;
        this.submitters = submitters;
    }

    /** @return the id of the job or array */
    String submit(Settings<JobSetting> settings) {
        Submission submission = inBestQueue(Owners.resolve(site, settings));
        for (String id : Gates.awaited(settings)) {
            require(
                    roster.all().stream().anyMatch(job -> job.answersTo(id)),
                    "It cannot wait for job " + id + ", which is not in the queue.");
        }
        submitters.spendIds(submission.jobs());
        for (int index = 0; index < submission.jobs(); index++) {
            DemoJob job = roster.submit(submission, index);
            if (settings.is(JobSetting.HOLD)) {
                roster.hold(job, Obstacle.HELD_BY_USER);
            }
            settings.number(JobSetting.PRIORITY).ifPresent(priority -> roster.fixPriority(job, priority));
        }
        roster.gates().shut(submission);
        return Long.toString(submission.firstId());
    }

    /** Of the queues that could run it, the first that has room now, or else the first. */
    private Submission inBestQueue(Settings<JobSetting> settings) {
        Booking booking = settings.text(JobSetting.RESERVATION)
                .map(name -> Rules.exactly("reservation", name, bookings.all(), Booking::name))
                .orElse(null);
        List<DemoQueue> queues = settings.list(JobSetting.QUEUE).stream()
                .map(word -> Rules.queue(site, word))
                .toList();
        if (queues.isEmpty()) {
            queues = booking == null
                    ? Owners.queue(site, settings).stream().toList()
                    : booking.touched.stream().mapToObj(site.layout()::queue).toList();
            require(
                    !queues.isEmpty(),
                    booking == null
                            ? "No queue is the default, so a job must name one."
                            : "No queue has the reservation's nodes.");
        }
        List<Submission> possible = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        for (DemoQueue queue : queues) {
            try {
                Submission submission =
                        Intake.admit(site, settings.with(JobSetting.QUEUE, queue.word()), submitters.nextId());
                requirePlace(submission, booking);
                possible.add(submission);
            } catch (Fault fault) {
                faults.add(fault);
            }
        }
        if (possible.isEmpty()) {
            throw faults.getFirst();
        }
        return possible.stream()
                .filter(one -> simulation.pressure(one.queue().index()) < 1)
                .findFirst()
                .orElse(possible.getFirst());
    }

    private void requirePlace(Submission submission, @Nullable Booking named) {
        Policy policy = roster.policies().of(submission);
        require(
                site.layout().machine().canRun(submission.spec(), policy.barred),
                "The node partitions that this job may use lack the nodes that it needs in queue "
                        + submission.queue().word() + ".");
        if (policy.reservation instanceof String required) {
            String must = "This job must run in reservation " + required;
            require(named == null || named.name().equals(required), must + ".");
            requireFit(
                    submission,
                    bookings.find(required).orElseThrow(() -> Fault.failed(must + ", which does not exist.")));
        } else if (named != null) {
            requireFit(submission, named);
        }
    }

    private void requireFit(Submission submission, Booking booking) {
        String it = "Reservation " + booking.name();
        User user = submission.habit().user();
        require(
                booking.grants(user, submission.qos(), submission.queue()),
                it + " is not open to this job of " + user.login() + ".");
        BitSet barred = (BitSet) booking.nodes.clone();
        barred.flip(0, site.layout().hosts().size());
        barred.or(site.layout().unsuitable(submission.request().settings()));
        require(
                site.layout().machine().canRun(submission.spec(), barred),
                it + " lacks the nodes that it needs in queue "
                        + submission.queue().word() + ".");
        Schedule schedule = booking.schedule;
        long from = schedule.days() == 0
                ? Math.max(schedule.start(), Math.max(simulation.now(), Gates.earliest(submission)))
                : schedule.start();
        require(
                booking.is(ReservationSetting.FLEXIBLE_TIME) || from + submission.limit() <= schedule.end(),
                it + " ends before the job's time limit would.");
    }
}
