package org.batchdeck.simulator.priority;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.policy.FairShareSettings;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.JobPriority.Term;
import org.batchdeck.connector.policy.MoabSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Owner;
import org.batchdeck.simulator.Priority;
import org.batchdeck.simulator.SimulatedJob;
import org.jspecify.annotations.Nullable;

/** The priority that a policy describes, with the usage that its fair share keeps. It belongs to one simulation. */
public final class Ranking implements Priority {
    /** A rank has so many steps to a point, and so many to a tier. */
    private static final double STEPS = 1 << 10;

    private static final long TIER = 1L << 45;
    private static final int SLOTS = 1 << 14;

    private final PolicyModel policy;
    private final Community community;
    private final Machine machine;
    private final Particulars particulars;
    private final String kind;
    private final String metric;
    private final long period;
    private final Amounts total;
    private final Usage usage;
    private final Map<String, Party> parties = new HashMap<>();
    /** By the jobs' ids: thousands of ranks are renewed in each period, and hashing their owners would take most of that time. */
    private final Owner[] recentOwners = new Owner[SLOTS];

    private final Party[] recentParties = new Party[SLOTS];

    private ShareTree tree;
    private Formula formula;

    public Ranking(PolicyModel policy, Community community, Machine machine, Particulars particulars, long now) {
        this(policy, community, machine, particulars, new Usage(policy, now));
        usage.preset(community.usage(), total.cores());
    }

    private Ranking(PolicyModel policy, Community community, Machine machine, Particulars particulars, Usage usage) {
        this.policy = policy;
        this.community = community;
        this.machine = machine;
        this.particulars = particulars;
        this.usage = usage;
        kind = policy.text(PrioritySettings.KIND);
        metric = policy.text(FairShareSettings.METRIC);
        period = kind.equals(PrioritySettings.SUBMIT_ORDER)
                ? 0
                : Math.max(1, (long) policy.number(PrioritySettings.PERIOD, 0));
        total = machine.total();
        plant();
    }

    /** The quickest priority that does what the policy says: submit order keeps no usage. */
    public static Priority of(PolicyModel policy, Community community, Machine machine, long now) {
        return policy.text(PrioritySettings.KIND).equals(PrioritySettings.SUBMIT_ORDER)
                ? Priority.SUBMIT_ORDER
                : new Ranking(policy, community, machine, Particulars.NONE, now);
    }

    /** One for the simulation to {@linkplain Simulation#adopt adopt} in place of this, with the usage so far. */
    public Ranking succeededBy(PolicyModel nextPolicy, Community nextCommunity, Machine nextMachine, long now) {
        Usage carried = new Usage(nextPolicy, now);
        carried.carry(usage, now);
        Ranking next = new Ranking(nextPolicy, nextCommunity, nextMachine, particulars, carried);
        for (String[] stranger : tree.joined()) {
            next.tree.join(stranger[0], stranger[1]);
        }
        return next;
    }

    /** The highest goes first. */
    public double priority(SimulatedJob job, long now) {
        return priority(job, partyOf(job), now, null);
    }

    /** @param id the one that users know the job by */
    public JobPriority explain(SimulatedJob job, String id, long now) {
        List<Term> terms = new ArrayList<>();
        double priority = priority(job, partyOf(job), now, terms);
        int queue = job.spec().queue();
        return new JobPriority(
                id,
                queue < community.queues().size() ? community.queues().get(queue) : null,
                priority,
                List.copyOf(terms));
    }

    /** The tree's under the multifactor priority, and else each credential's by the windows. */
    public List<Share> shares(long now) {
        usage.advance(now);
        if (kind.equals(PrioritySettings.MULTIFACTOR)) {
            return tree.shares();
        }
        Map<Ref, Share> shares = new LinkedHashMap<>();
        for (Branch one : tree.branches()) {
            shares.computeIfAbsent(
                    one.holder, holder -> new Target(holder, community, usage).share(holder, tree.above(one), usage));
        }
        for (Ref other : community.settings().keySet()) {
            shares.computeIfAbsent(other, holder -> new Target(holder, community, usage).share(holder, null, usage));
        }
        return List.copyOf(shares.values());
    }

    @Override
    public long rank(SimulatedJob job, long now) {
        Party party = partyOf(job);
        seatOf(party);
        return -(long) (Math.clamp(priority(job, party, now, null) * STEPS, -TIER / 2.0, TIER / 2.0 - 1))
                - formula.tier(party) * TIER;
    }

    @Override
    public long period() {
        return period;
    }

    @Override
    public void renew(long now) {
        usage.advance(now);
    }

    @Override
    public void runs(SimulatedJob job, long now) {
        charge(job, 1, now);
    }

    @Override
    public void stops(SimulatedJob job, long now) {
        charge(job, -1, now);
    }

    @Override
    public boolean countsBypasses() {
        return kind.equals(PrioritySettings.MOAB) && policy.number(MoabSettings.Subcomponent.BYPASS.weight(), 0) != 0;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        usage.write(out);
        out.writeInt(tree.joined().size());
        for (String[] stranger : tree.joined()) {
            out.writeUTF(stranger[0]);
            out.writeUTF(stranger[1]);
        }
    }

    /** What one of the same policy wrote. */
    @Override
    public void read(DataInput in) throws IOException {
        usage.read(in);
        plant();
        for (int left = in.readInt(); left > 0; left--) {
            tree.join(in.readUTF(), in.readUTF());
        }
    }

    private void plant() {
        parties.clear();
        Arrays.fill(recentOwners, null);
        tree = new ShareTree(policy, community.tree(), usage);
        formula = switch (kind) {
            case PrioritySettings.MOAB -> new Moab(policy, total, particulars);
            case PrioritySettings.MULTIFACTOR -> new Multifactor(policy, community, machine, tree, particulars);
            default -> Formula.NONE;
        };
    }

    private double priority(SimulatedJob job, Party party, long now, @Nullable List<Term> terms) {
        usage.advance(now);
        if (particulars.fixed(job) instanceof Long fixed) {
            return Formula.adjustment("Fixed priority", fixed, terms);
        }
        return formula.priority(job, party, now, terms)
                + Formula.adjustment(
                        "Administrator's priority",
                        party.nextToRun || particulars.isFavoured(job) ? Formula.FAVOUR : 0,
                        terms);
    }

    private void charge(SimulatedJob job, int sign, long now) {
        usage.advance(now);
        JobSpec spec = job.spec();
        Party party = partyOf(job);
        Branch seat = seatOf(party);
        double cores = switch (metric) {
            case FairShareSettings.PE -> party.cost * spec.equivalent(total);
            case FairShareSettings.USED ->
                party.useCost * spec.cores() * spec.use().cpu();
            default -> party.cost * spec.cores();
        };
        long rate = sign * Math.round(cores * Meter.PARTS);
        seat.meter.change(rate, now);
        for (Meter meter : party.meters) {
            meter.change(rate, now);
        }
        party.user.jobs += sign;
        party.user.cores += (long) sign * spec.cores();
        party.user.coreDeadlines += (long) sign * spec.cores() * (now + spec.limit() - job.runSeconds(now));
    }

    /** Only the simulation's own questions let a stranger join, so that looking at a run does not change it. */
    private Branch seatOf(Party party) {
        return party.seat == null ? join(party.owner) : party.seat;
    }

    private Branch join(Owner owner) {
        Branch seat = tree.join(owner.user(), owner.account());
        for (Party party : parties.values()) {
            if (party.seat == null
                    && party.owner.user().equals(owner.user())
                    && party.owner.account().equals(owner.account())) {
                party.seat = seat;
            }
        }
        return seat;
    }

    private Party partyOf(SimulatedJob job) {
        int slot = (int) job.id() & (SLOTS - 1);
        Owner owner = job.spec().owner();
        int queue = job.spec().queue();
        if (recentOwners[slot] != owner || recentParties[slot].queue != queue) {
            String key = String.join(
                    "\n", owner.user(), owner.group(), owner.account(), owner.qos(), Integer.toString(queue));
            Party party = parties.get(key);
            if (party == null) {
                party = new Party(owner, queue, community, tree, usage);
                parties.put(key, party);
            }
            recentOwners[slot] = owner;
            recentParties[slot] = party;
        }
        return recentParties[slot];
    }
}
