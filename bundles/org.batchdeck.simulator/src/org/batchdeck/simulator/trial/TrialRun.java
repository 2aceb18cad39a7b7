package org.batchdeck.simulator.trial;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Priority;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.priority.Community;
import org.batchdeck.simulator.priority.Particulars;
import org.batchdeck.simulator.priority.Ranking;
import org.jspecify.annotations.Nullable;

/** One run of a set-up, which may be taken in steps. For one thread; interrupting that cancels the run with a {@link Fault}. */
public final class TrialRun {
    private static final int GLIMPSES = 500;
    private static final long DAY = 86_400;
    private static final long SPARE_WAITING = 3_000;

    private final TrialSetup setup;
    private final Fitting fitting;
    private final Simulation simulation;
    private final Arrivals arrivals;
    private final Priority priority;
    private final long from;
    private final double load;
    private long tooLarge;
    private long turnedAway;
    private @Nullable Notice overload;

    public TrialRun(TrialSetup setup) {
        this(setup, false);
    }

    /** @param explained whether its priority must be a {@link Ranking} even in submit order, which is slower */
    TrialRun(TrialSetup setup, boolean explained) {
        this.setup = setup;
        from = setup.workload().from();
        load = TrialSetting.decimal(setup.settings(), TrialSetting.LOAD, 1);
        fitting = new Fitting(setup);
        Quotas quotas = new Quotas(setup.plant().rules());
        List<Entrant> entrants = entrants(quotas);
        long start = entrants.isEmpty() ? from : Math.min(from, entrants.getFirst().arrival);
        Plant.Rules rules = setup.plant().rules();
        Community community = Community.of(rules.credentials(), rules.queues(), fitting.queues(), rules.shares());
        priority = explained
                ? new Ranking(setup.policy(), community, fitting.machine(), Particulars.NONE, start)
                : Ranking.of(setup.policy(), community, fitting.machine(), start);
        boolean warms = entrants.stream().anyMatch(entrant -> entrant.early);
        simulation = new Simulation(
                fitting.machine(), warms ? TrialPolicy.forWarmUp(setup.policy()) : setup.policy(), priority, start);
        Admission admission = new Admission(setup.plant(), fitting, quotas);
        simulation.zone(admission);
        arrivals = new Arrivals(simulation, admission, entrants, setup, () -> {
            if (warms) {
                simulation.adopt(setup.policy(), priority);
            }
        });
    }

    /** Runs every instant up to this epoch second, and gives the jobs that then wait or run. Nodes are the plant's hosts, by number. */
    public List<SimulatedJob> advance(long time) {
        stopIfCancelled();
        simulation.runUntil(time, arrivals);
        return Collections.unmodifiableList(arrivals.live());
    }

    Simulation simulation() {
        return simulation;
    }

    Arrivals arrivals() {
        return arrivals;
    }

    Priority priority() {
        return priority;
    }

    List<String> queues() {
        return fitting.queues();
    }

    public static RecordedJob recordOf(SimulatedJob job) {
        return Entrant.of(job).job;
    }

    /**
     * Runs from the start until every job has ended that can.
     *
     * @param progress hears the share that is done, from 0 to 1
     */
    public TrialResult complete(DoubleConsumer progress) {
        Workload workload = setup.workload();
        long to = setup.settings().has(TrialSetting.QUEUE_DEPTH) || workload.to() == Simulation.NEVER
                ? Simulation.NEVER
                : Math.max(from + 1, scaled(workload.to()));
        long step = Math.max(
                1, ((to == Simulation.NEVER ? scaled(workload.jobs().getLast().submit()) : to) - from) / GLIMPSES);
        List<Glimpse> glimpses = new ArrayList<>();
        long idleSince = from;
        long mostWaiting = mostWaiting();
        for (long time = from; ; ) {
            List<SimulatedJob> live = advance(time);
            progress.accept(arrivals.done());
            if (time < to && arrivals.waiting() > mostWaiting && turnAway(time, mostWaiting)) {
                to = Math.max(from + 1, time);
            }
            if (arrivals.next() != Simulation.NEVER
                    || live.stream().anyMatch(job -> job.phase() == SimulatedJob.Phase.RUNNING)) {
                idleSince = time;
            } else if ((time >= to || to == Simulation.NEVER) && (live.isEmpty() || time - idleSince > 30 * DAY)) {
                break;
            }
            if (time < to) {
                glimpses.add(Glimpse.of(time, live, setup.plant()));
            }
            if (glimpses.size() > 2 * GLIMPSES) {
                List<Glimpse> all = glimpses;
                glimpses = IntStream.range(0, all.size())
                        .filter(at -> at % 2 == 0)
                        .mapToObj(all::get)
                        .collect(Collectors.toCollection(ArrayList::new));
                step *= 2;
            }
            time += time < to ? step : Math.max(step, DAY);
        }
        progress.accept(1);
        return result(to, glimpses);
    }

    static void stopIfCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw Fault.failed("The simulation was cancelled.");
        }
    }

    /** A queue that grows without bound makes each pass slower than the last, and a month would take hours. */
    private long mostWaiting() {
        return setup.settings()
                .number(TrialSetting.MOST_WAITING)
                .orElseGet(() -> setup.settings().has(TrialSetting.QUEUE_DEPTH)
                        ? Long.MAX_VALUE
                        : SPARE_WAITING + 2L * setup.workload().peakWaiting());
    }

    /** @return whether any job was still to come */
    private boolean turnAway(long time, long mostWaiting) {
        List<Entrant> rest = arrivals.close();
        if (rest.isEmpty()) {
            return false;
        }
        turnedAway = rest.stream()
                .filter(entrant -> setup.workload().measures(entrant.job))
                .count();
        overload = Gathering.partial("The machine does not keep up: after " + Durations.format(time - from)
                + " more than " + Words.count(mostWaiting, "job") + " waited, so the period ends there and leaves "
                + Words.count(turnedAway, "job") + " unserved. A higher most-waiting goes further.");
        return true;
    }

    private TrialResult result(long to, List<Glimpse> glimpses) {
        Workload workload = setup.workload();
        Figures figures = new Figures(
                arrivals.served(), workload::measures, from, to, setup.plant().cores());
        long unserved = workload.jobs().stream().filter(workload::measures).count()
                - figures.jobs().size();
        List<Notice> notices = new ArrayList<>(workload.account().notices());
        notices.addAll(setup.plant().notices());
        if (!fitting.strayQueues().isEmpty()) {
            notices.add(Gathering.partial("The machine has no queue " + Words.some(fitting.strayQueues())
                    + ", so such jobs may have any node."));
        }
        if (tooLarge > 0) {
            notices.add(Gathering.partial(
                    "The machine is too small for " + Words.count(tooLarge, "job") + ", which the figures leave out."));
        }
        Optional.ofNullable(overload).ifPresent(notices::add);
        if (unserved > tooLarge + turnedAway) {
            notices.add(Gathering.partial("The policy never lets "
                    + Words.count(unserved - tooLarge - turnedAway, "job") + " run, which the figures leave out."));
        }
        return new TrialResult(
                setup,
                figures,
                glimpses.stream().filter(it -> it.time() < figures.to()).toList(),
                unserved,
                arrivals.preemptions(),
                arrivals.cancelled(),
                List.copyOf(notices));
    }

    /** By their arrival. A job that was held, or waited for another, arrives when it really became eligible. */
    private List<Entrant> entrants(Quotas quotas) {
        List<RecordedJob> jobs = setup.workload().jobs();
        List<Entrant> entrants = new ArrayList<>(jobs.size());
        boolean byTheClock = setup.policy().number(BackfillSettings.SCHEDULING_INTERVAL, 0) > 0;
        for (int at = 0; at < jobs.size(); at++) {
            RecordedJob job = jobs.get(at);
            JobSpec spec = fitting.spec(job, at);
            if (spec == null) {
                tooLarge += setup.workload().measures(job) ? 1 : 0;
                continue;
            }
            Entrant entrant = new Entrant(job, spec, quotas.metersOf(job.credentials()), job.start() < from);
            // Records have whole seconds. A pass that comes by the clock is too early for half of the ends in its
            // second.
            entrant.unnoticed = byTheClock && !entrant.early ? at % 2 : 0;
            entrant.submit = scaled(job.submit());
            entrant.arrival = entrant.early ? job.start() : scaled(job.eligible());
            entrant.pinned = entrant.early && job.hosts() != null ? pinned(job, spec) : null;
            entrants.add(entrant);
        }
        entrants.sort(Comparator.comparingLong(entrant -> entrant.arrival));
        return entrants;
    }

    private @Nullable BitSet pinned(RecordedJob job, JobSpec spec) {
        BitSet others = fitting.nodes(HostList.expand(Objects.requireNonNullElse(job.hosts(), "")));
        others.flip(0, setup.plant().hosts().size());
        return fitting.machine().canRun(spec, others) ? others : null;
    }

    private long scaled(long time) {
        return time <= from ? time : from + Math.round((time - from) / load);
    }
}
