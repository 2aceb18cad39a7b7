package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Organization;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** Gives each job its {@link Policy}, counts it against its credentials' limits, and holds the accounts' caps. */
final class Policies {
    private final Site site;
    private final Simulation simulation;
    private final Map<Key, Policy> policies = new HashMap<>();
    private final Map<String, Tally> tallies = new HashMap<>();
    /** In core-seconds, by account. */
    private final Map<String, Long> caps = new TreeMap<>();
    /** What has been used of caps that their tallies do not know of yet. */
    private final Map<String, Long> carried = new HashMap<>();

    /** It is asked for at every submission, and a record's own methods are slow to start. */
    private record Key(User user, String qos, int queue) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && queue == key.queue
                    && qos.equals(key.qos)
                    && user.login().equals(key.user.login())
                    && user.group().equals(key.user.group())
                    && user.account().equals(key.user.account());
        }

        @Override
        public int hashCode() {
            return 31 * (31 * user.login().hashCode() + qos.hashCode()) + queue;
        }
    }

    Policies(Site site, Simulation simulation) {
        this.site = site;
        this.simulation = simulation;
    }

    Policy of(User user, String qos, DemoQueue queue) {
        Key key = new Key(user, qos, queue.index());
        Policy policy = policies.get(key);
        if (policy == null) {
            policy = new Policy(site, user, qos, queue, this::tally);
            policies.put(key, policy);
        }
        return policy;
    }

    Policy of(Submission submission) {
        return of(submission.habit().user(), submission.qos(), submission.queue());
    }

    /** Of a new job, or one from a checkpoint. */
    void enter(DemoJob job) {
        for (Tally tally : job.policy.tallies) {
            tally.enter(job);
        }
    }

    void start(DemoJob job) {
        for (Tally tally : job.policy.tallies) {
            tally.start(job);
        }
    }

    void leave(DemoJob job) {
        for (Tally tally : job.policy.tallies) {
            tally.leave(job, simulation);
        }
    }

    /** After an order, which may have changed any setting and any job. */
    void review(List<DemoJob> jobs) {
        caps.keySet()
                .forEach(
                        account -> carried.putIfAbsent(account, tallyOf(account).used(simulation.now())));
        policies.clear();
        tallies.clear();
        for (DemoJob job : jobs) {
            Policy policy = of(job.submission().habit().user(), job.qos(), job.queue());
            JobSpec spec = job.run().spec();
            if (!policy.owner.qos().equals(spec.owner().qos())) {
                simulation.alter(job.run(), spec.withOwner(policy.owner));
            }
            job.policy = policy;
            enter(job);
        }
        settle();
        simulation.rezone();
    }

    /** @param coreSeconds what the account may use from now on; null lifts its cap. It takes effect at the next review. */
    void cap(String account, @Nullable Long coreSeconds) {
        if (coreSeconds == null) {
            caps.remove(account);
        } else {
            caps.put(account, coreSeconds);
            carried.put(account, 0L);
        }
    }

    List<Limit> limits() {
        Organization organization = site.organization();
        List<Limit> limits = new ArrayList<>();
        for (String kind :
                List.of(Credential.ACCOUNT, Credential.GROUP, Credential.USER, Credential.QOS, Credential.QUEUE)) {
            for (String name : organization.names(kind)) {
                Ref holder = new Ref(kind, name);
                limits.addAll(tally(holder).limits(simulation.now()));
                String seconds = organization.value(holder, Organization.WALL_TIME);
                if (!seconds.isEmpty()) {
                    limits.add(new Limit(
                            holder,
                            Organization.WALL_TIME.id(),
                            Limit.Measure.WALL_TIME,
                            "",
                            Limit.Scope.PER_JOB,
                            List.of(holder),
                            null,
                            Double.valueOf(seconds),
                            null));
                }
            }
        }
        return List.copyOf(limits);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(caps.size());
        for (Map.Entry<String, Long> cap : caps.entrySet()) {
            out.writeUTF(cap.getKey());
            out.writeLong(cap.getValue());
            out.writeLong(tallyOf(cap.getKey()).used(simulation.now()));
        }
    }

    /** Before the jobs are entered. Then comes {@link #settle}. */
    void read(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            String account = in.readUTF();
            caps.put(account, in.readLong());
            carried.put(account, in.readLong());
        }
    }

    /** Once all jobs have been entered anew. */
    void settle() {
        carried.forEach((account, used) -> tallyOf(account).setUsed(used, simulation.now()));
        carried.clear();
    }

    private Tally tallyOf(String account) {
        return tally(new Ref(Credential.ACCOUNT, account));
    }

    private Tally tally(Ref holder) {
        return tallies.computeIfAbsent(
                holder.words(),
                words -> new Tally(
                        holder,
                        site.organization(),
                        holder.kind().equals(Credential.ACCOUNT) ? caps.get(holder.name()) : null));
    }
}
