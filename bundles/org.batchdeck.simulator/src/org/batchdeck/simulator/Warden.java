package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.batchdeck.connector.policy.ViolationSettings;
import org.batchdeck.simulator.Sanction.Action;
import org.batchdeck.simulator.Sanction.Cause;
import org.jspecify.annotations.Nullable;

/** Deals with a pool's running jobs that use more than they asked for: once for each resource and attempt. */
final class Warden {
    /** When a violation has consequences. */
    enum When {
        NEVER,
        ALWAYS,
        AFTER_DURATION,
        WHEN_BLOCKING
    }

    /** @param after the run time at which it is noticed */
    record Rule(Cause resource, boolean onlyWhenBlocking, long after, Action action) {
        boolean isBrokenBy(SimulatedJob job) {
            Use use = job.spec.use();
            double share = switch (resource) {
                case CORES -> use.cpu();
                case MEMORY -> use.memory();
                case SWAP -> use.swap();
                case DISK -> use.disk();
                case PREEMPTION -> 0;
            };
            return share > 1 && (job.judged & bit()) == 0;
        }

        long due(SimulatedJob job) {
            return job.resumed - job.ran + after;
        }

        int bit() {
            return 1 << resource.ordinal();
        }
    }

    private final Pool pool;
    private final List<Rule> rules;
    /** Each by the time at which it is noticed. */
    private final SortedJobs offenders = new SortedJobs();

    private final SortedJobs tolerated = new SortedJobs();

    Warden(Pool pool, List<Rule> rules) {
        this.pool = pool;
        this.rules = rules;
    }

    /** Those that are enforced. */
    static List<Rule> rules(Reading model) {
        List<Rule> rules = new ArrayList<>();
        new TreeMap<>(Map.of(
                        Cause.CORES,
                        ViolationSettings.CORES,
                        Cause.MEMORY,
                        ViolationSettings.MEMORY,
                        Cause.SWAP,
                        ViolationSettings.SWAP,
                        Cause.DISK,
                        ViolationSettings.DISK))
                .forEach((resource, settings) -> {
                    When when = model.choice(settings.when(), When.class);
                    if (when != When.NEVER) {
                        rules.add(new Rule(
                                resource,
                                when == When.WHEN_BLOCKING,
                                when == When.AFTER_DURATION ? Math.max(1, model.whole(settings.duration(), 1)) : 1,
                                model.choice(settings.action(), Action.class)));
                    }
                });
        return rules;
    }

    void enter(SimulatedJob job) {
        if (first(job, false) instanceof Rule rule) {
            offenders.add(rule.due(job), job);
        }
        if (first(job, true) instanceof Rule rule) {
            tolerated.add(rule.due(job), job);
        }
    }

    void leave(SimulatedJob job) {
        if (first(job, false) instanceof Rule rule) {
            offenders.remove(rule.due(job), job);
        }
        if (first(job, true) instanceof Rule rule) {
            tolerated.remove(rule.due(job), job);
        }
    }

    long due() {
        return offenders.key(0);
    }

    void enforce(long now) {
        while (due() <= now) {
            punish(offenders.get(0), false);
        }
    }

    /** After a pass: deals with one job on a node that a waiting job could use. The next pass shows if that was enough. */
    void relieve(long now) {
        if (tolerated.size() == 0) {
            return;
        }
        BitSet wanted = new BitSet();
        for (int at = 0; at < pool.waiting.size(); at++) {
            SimulatedJob job = pool.waiting.get(at);
            if (pool.scheduler.zoning.admits(job)) {
                wanted.or(pool.nodes.of(job.spec.queue()));
            }
        }
        for (int at = 0; at < tolerated.size(); at++) {
            if (tolerated.get(at).countAmong(wanted) > 0) {
                if (tolerated.key(at) <= now) {
                    punish(tolerated.get(at), true);
                    pool.markChanged();
                } else {
                    pool.lookAgainAt(tolerated.key(at));
                }
                return;
            }
        }
    }

    private void punish(SimulatedJob job, boolean blocking) {
        Rule rule = Objects.requireNonNull(first(job, blocking));
        leave(job);
        job.judged |= rule.bit();
        enter(job);
        pool.scheduler.sanction(job, rule.action(), rule.resource());
    }

    private @Nullable Rule first(SimulatedJob job, boolean blocking) {
        Rule first = null;
        for (int at = 0; at < rules.size(); at++) {
            Rule rule = rules.get(at);
            if (rule.onlyWhenBlocking() == blocking
                    && rule.isBrokenBy(job)
                    && (first == null || rule.after() < first.after())) {
                first = rule;
            }
        }
        return first;
    }
}
