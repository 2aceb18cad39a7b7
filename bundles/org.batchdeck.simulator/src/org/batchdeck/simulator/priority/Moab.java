package org.batchdeck.simulator.priority;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.policy.JobPriority.Term;
import org.batchdeck.connector.policy.JobPriority.Weighing;
import org.batchdeck.connector.policy.MoabSettings.Component;
import org.batchdeck.connector.policy.MoabSettings.Subcomponent;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.SimulatedJob;
import org.jspecify.annotations.Nullable;

/** Moab's priority: the weighted sum of components, each the weighted sum of its subcomponents, with a cap at each level. */
final class Moab implements Formula {
    private static final double LIMIT = 1e9;

    private final MoabValues values;
    private final Particulars particulars;
    private final boolean countsNice;
    private final Group[] all;
    /** Without what has no weight. */
    private final Group[] weighted;

    private record Item(Subcomponent which, double weight, double cap) {}

    private record Group(Component which, double weight, double cap, Item[] items) {}

    Moab(PolicyModel policy, Amounts total, Particulars particulars) {
        this.particulars = particulars;
        values = new MoabValues(policy, total, particulars);
        countsNice = !policy.text(PrioritySettings.IGNORE_NICE).equals(ValueForm.YES);
        List<Group> every = new ArrayList<>();
        List<Group> some = new ArrayList<>();
        for (Component component : Component.values()) {
            List<Item> items = new ArrayList<>();
            List<Item> counting = new ArrayList<>();
            for (Subcomponent one : Subcomponent.values()) {
                if (one.component() == component) {
                    items.add(new Item(
                            one, policy.number(one.weight(), 0), policy.number(one.cap(), Double.POSITIVE_INFINITY)));
                    if (items.getLast().weight != 0
                            || one == Subcomponent.QUEUE_TIME
                            || one == Subcomponent.EXPANSION) {
                        counting.add(items.getLast());
                    }
                }
            }
            double weight = policy.number(component.weight(), 0);
            double cap = policy.number(component.cap(), Double.POSITIVE_INFINITY);
            every.add(new Group(component, weight, cap, items.toArray(new Item[0])));
            if (weight != 0 && !counting.isEmpty()) {
                some.add(new Group(component, weight, cap, counting.toArray(new Item[0])));
            }
        }
        all = every.toArray(new Group[0]);
        weighted = some.toArray(new Group[0]);
    }

    @Override
    public double priority(SimulatedJob job, Party party, long now, @Nullable List<Term> terms) {
        double total = 0;
        for (Group group : terms == null ? weighted : all) {
            double sum = 0;
            for (Item item : group.items) {
                sum += (item.weight + qosWeight(item, party))
                        * Math.min(item.cap, values.of(item.which, job, party, now));
            }
            total += group.weight * Math.min(group.cap, sum);
            if (terms != null) {
                explain(group, group.weight * (sum > group.cap ? group.cap / sum : 1), job, party, now, terms);
            }
        }
        total += Formula.adjustment("Nice", countsNice ? -Math.max(0, particulars.nice(job)) : 0, terms);
        return Math.clamp(total, -LIMIT, LIMIT);
    }

    /** @param scale a capped component's terms all shrink alike, so that they still add up */
    private void explain(Group group, double scale, SimulatedJob job, Party party, long now, List<Term> terms) {
        String component = group.which.label();
        Weighing ofComponent =
                new Weighing(group.which.weight().id(), group.which.cap().id());
        for (Item item : group.items) {
            double value = values.of(item.which, job, party, now);
            double capped = Math.min(item.cap, value);
            // Adding 0 turns a negative zero into a plain one.
            terms.add(new Term(
                    component,
                    item.which.label(),
                    value,
                    scale * item.weight * capped + 0.0,
                    new Weighing(item.which.weight().id(), item.which.cap().id()),
                    ofComponent));
            double more = qosWeight(item, party);
            if (more != 0) {
                terms.add(new Term(
                        component,
                        item.which.label() + ", by the QoS's weight",
                        more * capped,
                        scale * more * capped + 0.0,
                        Weighing.NONE,
                        ofComponent));
            }
        }
    }

    private static double qosWeight(Item item, Party party) {
        return item.which == Subcomponent.QUEUE_TIME
                ? party.waitWeight
                : item.which == Subcomponent.EXPANSION ? party.expansionWeight : 0;
    }
}
