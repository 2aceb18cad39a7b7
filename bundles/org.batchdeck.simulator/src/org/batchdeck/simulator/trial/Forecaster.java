package org.batchdeck.simulator.trial;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.priority.Community;
import org.batchdeck.simulator.priority.Ranking;

/** Sets the simulator up as a snapshot has the cluster, and runs it ahead. */
final class Forecaster {
    private static final long HOUR = 3600;
    private static final long HORIZON = 30 * 24 * HOUR;
    /** With more waiting jobs, the far future is taken in coarser steps. */
    private static final int LONG_QUEUE = 2000;
    /** Such a step is this part of the time that lies between it and the present. */
    private static final int COARSENESS = 50;

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Snapshot snapshot;
    private final PolicyModel policy;
    private final long now;
    private final List<Candidate> all;
    private final Plant plant;
    private final Machine machine;
    private final Territory territory;
    private final Prerequisites prerequisites;
    private final CalibratedOrder order;
    private final Simulation simulation;
    private final Drain drain;
    private final BitSet out = new BitSet();

    Forecaster(Snapshot snapshot, PolicyModel policy, ZoneId zone, long now) {
        this.snapshot = snapshot;
        this.policy = policy;
        this.now = now;
        all = snapshot.get(Part.JOBS).stream()
                .filter(job -> !job.state().ended())
                .map(job -> new Candidate(job, now, now + HORIZON))
                .sorted(Comparator.comparingLong((Candidate one) -> one.record.submit())
                        .thenComparing(one -> one.job.id(), NaturalOrder::compare))
                .toList();
        Workload workload = new Workload(
                all.stream().map(one -> one.record).toList(),
                now,
                now + HORIZON,
                new Workload.Account(null, 0, 0, List.of()));
        plant = ClusterPlant.of(snapshot, workload, zone);
        Fitting fitting = new Fitting(new TrialSetup(workload, plant, policy, new Settings<TrialSetting>(Map.of())));
        machine = fitting.machine();
        Quotas quotas = new Quotas(plant.rules());
        for (Candidate one : all) {
            if (fitting.spec(one.record, 0) instanceof JobSpec spec) {
                Entrant entrant = new Entrant(one.record, spec, quotas.metersOf(one.job.credentials()), false);
                entrant.candidate = one;
                one.entrant = entrant;
            }
        }
        territory = new Territory(snapshot, workload, fitting, zone);
        prerequisites = new Prerequisites(all);
        order = new CalibratedOrder(
                Ranking.of(policy, Community.of(snapshot, fitting.queues()), machine, now), Drain::candidateOf);
        simulation = new Simulation(machine, policy, order, now);
        drain = new Drain(simulation, new Admission(plant, fitting, quotas), territory, prerequisites);
        simulation.zone(drain);
        out.or(fitting.nodes(snapshot.get(Part.NODES).stream()
                .filter(node -> !EnumSet.of(NodeState.IDLE, NodeState.MIXED, NodeState.ALLOCATED, NodeState.ASLEEP)
                        .contains(node.state()))
                .map(Node::name)
                .toList()));
    }

    Outlook outlook(Predicate<Job> wanted) {
        placeRunning();
        out.stream().forEach(node -> simulation.setInService(node, false));
        enterWaiting();
        List<Candidate> told =
                all.stream().filter(one -> one.waits() && wanted.test(one.job)).toList();
        String reach = Durations.format(run(told) - now);
        List<Outlook.Start> starts = told.stream()
                .sorted(Comparator.comparingLong(one -> one.start))
                .map(one -> startOf(one, reach))
                .toList();
        List<String> sentences = new ArrayList<>(
                List.of("This assumes that every job runs to its time limit, and that no more are submitted."));
        List<String> unmodelled = Stream.concat(policy.unmodelled().stream(), plant.unmodelled().stream())
                .toList();
        if (!unmodelled.isEmpty()) {
            sentences.add("The simulator does not model " + Words.some(unmodelled) + ".");
        }
        return new Outlook(
                Instant.ofEpochSecond(now),
                starts,
                sentences.stream().map(Gathering::partial).toList());
    }

    /** Each is spread evenly over its nodes, and takes no more of them than is left. A suspended one holds nothing. */
    private void placeRunning() {
        List<Amounts> free = new ArrayList<>(machine.nodes());
        List<BitSet> reach = IntStream.range(0, machine.queues().size())
                .mapToObj(machine::nodesOf)
                .toList();
        for (Candidate one : all.stream()
                .filter(it -> !it.waits())
                .sorted(Comparator.comparingInt(
                        it -> Objects.requireNonNullElse(it.record.size().nodes(), 1)))
                .toList()) {
            if (one.job.state() == JobState.SUSPENDED) {
                continue;
            }
            JobSpec spec = one.entrant == null ? null : one.entrant.spec;
            int[] nodes = territory.named(one.job.hosts()).stream()
                    .filter(node -> spec != null
                            && reach.get(spec.queue()).get(node)
                            && free.get(node).cores() > 0)
                    .toArray();
            if (spec == null || nodes.length == 0) {
                drain.ends(one, now + one.record.run());
                continue;
            }
            Amounts each = spec.perNode();
            for (int node : nodes) {
                Amounts has = free.get(node);
                each = new Amounts(
                        Math.min(each.cores(), has.cores()),
                        Math.min(each.memoryBytes(), has.memoryBytes()),
                        Math.min(each.gpus(), has.gpus()));
            }
            for (int node : nodes) {
                Amounts has = free.get(node);
                free.set(
                        node,
                        new Amounts(
                                has.cores() - each.cores(),
                                has.memoryBytes() - each.memoryBytes(),
                                has.gpus() - each.gpus()));
            }
            simulation.place(
                    drain.enter(
                            one,
                            new JobSpec(
                                    spec.queue(),
                                    nodes.length,
                                    each,
                                    spec.limit(),
                                    spec.duration(),
                                    0,
                                    spec.owner(),
                                    spec.use(),
                                    1),
                            now),
                    nodes);
        }
    }

    private void enterWaiting() {
        Set<String> stopped = snapshot.find(Part.QUEUES).orElse(List.of()).stream()
                .filter(queue -> queue.state() == QueueState.STOPPED || queue.state() == QueueState.CLOSED)
                .map(Queue::name)
                .collect(Collectors.toSet());
        List<Candidate> waiting =
                all.stream().filter(Candidate::waits).collect(Collectors.toCollection(ArrayList::new));
        waiting.forEach(one -> examine(one, stopped));
        waiting.sort(Comparator.comparing(
                one -> one.job.standing().priority(), Comparator.nullsLast(Comparator.<Long>reverseOrder())));
        Map<Long, List<SimulatedJob>> tiers = new HashMap<>();
        for (Candidate one : waiting) {
            if (one.obstacle == null && one.awaited == 0 && one.entrant instanceof Entrant entrant) {
                if (entrant.arrival > now) {
                    drain.release(one, entrant.arrival);
                    continue;
                }
                SimulatedJob job = drain.enter(one, entrant.spec, one.record.eligible());
                if (one.job.standing().priority() != null) {
                    tiers.computeIfAbsent(drain.tier(entrant.spec.queue()), key -> new ArrayList<>())
                            .add(job);
                }
            }
        }
        tiers.values().forEach(jobs -> order.calibrate(jobs, now));
        simulation.adopt(policy, order);
    }

    /** Finds what a waiting job needs before it can start, or why that cannot be told. */
    private void examine(Candidate one, Set<String> stopped) {
        Eligibility eligibility = one.job.standing().eligibility();
        String queue = Fitting.queueOf(one.job.credentials());
        Entrant entrant = one.entrant;
        if (eligibility == Eligibility.HELD) {
            one.obstacle = "It is held" + one.reason() + ".";
        } else if (eligibility == Eligibility.ERROR) {
            one.obstacle = "It will not start until someone repairs it" + one.reason() + ".";
        } else if (snapshot.find(Part.SCHEDULER).filter(Scheduler::paused).isPresent()) {
            one.obstacle = "The scheduler is paused.";
        } else if (stopped.contains(queue)) {
            one.obstacle = "Queue " + queue + " starts no jobs.";
        } else if (one.job.resources().cores() == null) {
            one.obstacle = "Its size is unknown.";
        } else if (entrant == null) {
            one.obstacle = "Its queue has too few nodes of its size.";
        } else {
            territory.confine(one, entrant.spec.nodes());
            entrant.arrival = one.record.eligible();
            if (one.job.queues().size() > 1) {
                one.assumptions.add("It runs in " + queue + ", the first of its queues.");
            }
            if (!fits(entrant.spec, one.barred)) {
                one.obstacle = "Too few of the nodes that it could have are in service.";
            } else if (eligibility == Eligibility.BLOCKED) {
                explainBlock(one, entrant);
            }
        }
    }

    private void explainBlock(Candidate one, Entrant entrant) {
        prerequisites.link(one);
        if (one.awaited > 0) {
            return;
        }
        if (entrant.arrival > now) {
            one.assumptions.add("It waits for its earliest start.");
        } else if (entrant.isOverLimit(false)) {
            one.assumptions.add("It waits only for room within a limit" + one.reason() + ".");
        } else if (one.job.standing().expectedStart() instanceof Instant expected && expected.getEpochSecond() > now) {
            entrant.arrival = expected.getEpochSecond();
            one.assumptions.add("It is blocked" + one.reason() + " until the scheduler's estimate.");
        } else if (!fits(entrant.spec, territory.barred(one, now, now + entrant.spec.limit()))) {
            one.assumptions.add("It waits only for a reservation to begin or end" + one.reason() + ".");
        } else {
            one.obstacle = "It is blocked" + one.reason() + ", and nothing tells until when.";
        }
    }

    private boolean fits(JobSpec spec, BitSet barred) {
        BitSet without = (BitSet) barred.clone();
        without.or(out);
        return machine.canRun(spec, without);
    }

    /** Until these have started, and gives how far it has looked. */
    private long run(List<Candidate> told) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Deque<Candidate> open =
                told.stream().filter(one -> one.obstacle == null).collect(Collectors.toCollection(ArrayDeque::new));
        long coarsenAt = all.stream().filter(Candidate::waits).count() > LONG_QUEUE ? now + HOUR / 4 : Simulation.NEVER;
        for (long time = now; !open.isEmpty() && time <= now + HORIZON; time = simulation.next(drain)) {
            TrialRun.stopIfCancelled();
            if (time >= coarsenAt) {
                coarsen((time - now) / COARSENESS);
                coarsenAt = time + (time - now);
            }
            simulation.runUntil(time, drain);
            while (!open.isEmpty() && open.element().start != Simulation.NEVER) {
                open.remove();
            }
            if (System.nanoTime() - deadline > 0) {
                return time;
            }
        }
        return now + HORIZON;
    }

    private void coarsen(long seconds) {
        Map<String, String> values = new HashMap<>(policy.values());
        long step = Math.min(seconds, HOUR / 6);
        values.put(BackfillSettings.SCHEDULING_INTERVAL.id(), Long.toString(Math.max(step, (long)
                policy.number(BackfillSettings.SCHEDULING_INTERVAL, 0))));
        values.put(BackfillSettings.BACKFILL_INTERVAL.id(), Long.toString(Math.max(seconds, (long)
                policy.number(BackfillSettings.BACKFILL_INTERVAL, 0))));
        order.renewAtMostEvery(10 * seconds);
        simulation.adopt(new PolicyModel(values, List.of()), order);
    }

    private Outlook.Start startOf(Candidate one, String reach) {
        String assumed = String.join(" ", one.assumptions);
        if (one.start == Simulation.NEVER) {
            return new Outlook.Start(
                    one.job,
                    null,
                    null,
                    one.obstacle != null
                            ? one.obstacle
                            : ("It does not start within " + reach + ", which is as far as the forecast looks. "
                                            + assumed)
                                    .strip());
        }
        return new Outlook.Start(
                one.job,
                Instant.ofEpochSecond(one.start),
                HostList.compress(Arrays.stream(one.nodes)
                        .mapToObj(node -> plant.hosts().get(node).name())
                        .toList()),
                !assumed.isEmpty()
                        ? assumed
                        : one.start == now
                                ? "It fits now, unless it needs what the forecast cannot see, such as a licence."
                                : "The jobs before it run to their limits.");
    }
}
