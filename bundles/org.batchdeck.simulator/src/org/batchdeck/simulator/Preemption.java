package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.policy.JobSettings;
import org.batchdeck.connector.policy.PreemptionSettings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Sanction.Action;
import org.batchdeck.simulator.Sanction.Cause;

/** Gives a pool's jobs that may displace a running one their turn before all others, with no more victims than they need. */
final class Preemption {
    /** What gives a job the right. */
    enum Basis {
        NONE,
        QOS,
        QUEUE
    }

    /** Who goes first. */
    enum Order {
        LOWEST_PRIORITY,
        YOUNGEST,
        SMALLEST
    }

    /** @param most how often one job may be preempted */
    record Rule(
            Basis basis,
            Action action,
            Order order,
            long exempt,
            int most,
            Set<String> preemptors,
            Set<String> preemptees) {
        static Rule of(Reading model) {
            return new Rule(
                    model.choice(PreemptionSettings.PREEMPT_BY, Basis.class),
                    Words.choose(
                            PreemptionSettings.PREEMPT_MODE.id(),
                            model.model().text(PreemptionSettings.PREEMPT_MODE),
                            List.of(Action.REQUEUE, Action.SUSPEND, Action.CANCEL),
                            action -> Words.id(action.name())),
                    model.choice(PreemptionSettings.PREEMPT_ORDER, Order.class),
                    model.whole(PreemptionSettings.PREEMPT_EXEMPT_TIME, 0),
                    model.most(JobSettings.JOB_MAX_PREEMPTIONS),
                    model.names(PreemptionSettings.PREEMPTOR_QOS),
                    model.names(PreemptionSettings.PREEMPTEE_QOS));
        }
    }

    /** Jobs that have the same rights. */
    private record Caste(String qos, int queue) {
        static Caste of(SimulatedJob job) {
            return new Caste(job.spec.owner().qos(), job.spec.queue());
        }
    }

    private final Pool pool;
    private final Rule rule;
    private final Room then;
    private final Map<Caste, Set<SimulatedJob>> running = new HashMap<>();

    Preemption(Pool pool, Rule rule) {
        this.pool = pool;
        this.rule = rule;
        then = new Room(pool.nodes.machine);
    }

    void enter(SimulatedJob job) {
        if (rule.basis() != Basis.NONE) {
            running.computeIfAbsent(Caste.of(job), caste -> new HashSet<>()).add(job);
        }
    }

    void leave(SimulatedJob job) {
        if (rule.basis() != Basis.NONE) {
            Objects.requireNonNull(running.get(Caste.of(job))).remove(job);
        }
    }

    boolean outranks(SimulatedJob job, SimulatedJob other) {
        return outranks(Caste.of(job), Caste.of(other));
    }

    /** A job that finds no room even so holds up its caste. */
    void run(long now) {
        if (rule.basis() == Basis.NONE) {
            return;
        }
        Zoning zoning = pool.scheduler.zoning;
        Set<Caste> done = new HashSet<>();
        for (SimulatedJob job : pool.waiting.list()) {
            Caste caste = Caste.of(job);
            if (done.contains(caste) || !zoning.admits(job) || zoning.defers(job)) {
                continue;
            }
            long entitled = job.eligible + zoning.patience(job);
            if (entitled > now) {
                pool.lookAgainAt(entitled);
                continue;
            }
            List<SimulatedJob> victims = victims(caste, now);
            if (victims.isEmpty()
                    || pool.partitions.options(job, pool.barred(job, now), now).stream()
                            .noneMatch(barred -> displace(job, barred, victims))) {
                done.add(caste);
            }
        }
    }

    private boolean outranks(Caste one, Caste other) {
        Zoning zoning = pool.scheduler.zoning;
        return switch (rule.basis()) {
            case NONE -> false;
            case QUEUE -> zoning.tier(one.queue()) > zoning.tier(other.queue());
            case QOS ->
                rule.preemptors().isEmpty()
                        ? zoning.preempts(one.qos(), other.qos()) && !zoning.preempts(other.qos(), one.qos())
                        : rule.preemptors().contains(one.qos())
                                && !rule.preemptors().contains(other.qos())
                                && (rule.preemptees().isEmpty()
                                        || rule.preemptees().contains(other.qos()));
        };
    }

    /** In the order in which they go. */
    private List<SimulatedJob> victims(Caste preemptor, long now) {
        record Victim(SimulatedJob job, long claim) {}
        List<Victim> victims = new ArrayList<>();
        BitSet useful = pool.nodes.of(preemptor.queue());
        running.forEach((caste, jobs) -> {
            for (SimulatedJob job : outranks(preemptor, caste) ? jobs : Set.<SimulatedJob>of()) {
                long exempt = rule.exempt() - job.runSeconds(now);
                if (job.career.preemptions >= rule.most() || job.countAmong(useful) == 0) {
                    continue;
                }
                if (exempt > 0) {
                    pool.lookAgainAt(now + exempt);
                } else {
                    victims.add(new Victim(job, claim(job, now)));
                }
            }
        });
        return victims.stream()
                .sorted(Comparator.comparingLong(Victim::claim).thenComparingLong(victim -> -victim.job().id))
                .map(Victim::job)
                .toList();
    }

    private long claim(SimulatedJob job, long now) {
        return switch (rule.order()) {
            case LOWEST_PRIORITY -> ~pool.scheduler.priority.rank(job, now);
            case YOUNGEST -> -job.start;
            case SMALLEST -> job.cores;
        };
    }

    private boolean displace(SimulatedJob job, BitSet barred, List<SimulatedJob> victims) {
        Nodes nodes = pool.nodes;
        nodes.copyFreeTo(then);
        int missing = job.spec.nodes() - nodes.fitting(job, barred);
        int gone = 0;
        for (; missing > 0 && gone < victims.size(); gone++) {
            for (int node : victims.get(gone).nodes) {
                boolean fitted = then.fits(node, job.need);
                then.give(node, freed(victims.get(gone)));
                if (!fitted && then.fits(node, job.need) && nodes.serves(node, job.spec.queue()) && !barred.get(node)) {
                    missing--;
                }
            }
        }
        if (missing > 0) {
            return false;
        }
        BitSet usable = new BitSet();
        nodes.findUsable(job.spec.queue(), barred, usable);
        int[] found = nodes.choose(job, usable, node -> then.fits(node, job.need));
        if (found == null) {
            return false;
        }
        BitSet taken = new BitSet();
        Arrays.stream(found).forEach(taken::set);
        for (SimulatedJob victim : victims.subList(0, gone).reversed()) {
            Claim freed = freed(victim);
            if (Arrays.stream(victim.nodes)
                    .allMatch(node -> !taken.get(node) || then.fitsBoth(node, freed, job.need))) {
                Arrays.stream(victim.nodes).forEach(node -> then.take(node, freed));
            } else {
                victim.career.preemptions++;
                pool.scheduler.sanction(victim, rule.action(), Cause.PREEMPTION);
            }
        }
        pool.start(job, found);
        return true;
    }

    private Claim freed(SimulatedJob victim) {
        return rule.action() == Action.SUSPEND ? victim.held.active() : victim.held;
    }
}
