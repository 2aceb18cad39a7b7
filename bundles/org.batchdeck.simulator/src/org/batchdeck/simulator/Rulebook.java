package org.batchdeck.simulator;

import java.util.List;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.NodeSettings;
import org.batchdeck.connector.policy.PartitionSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.ReservationSettings;

/**
 * A policy, read once.
 *
 * @param interval between scheduling passes; 0 for one at each change
 */
record Rulebook(
        JobRules jobs,
        Sharing sharing,
        Busy busy,
        Allocation allocation,
        Partitions.Choice partitions,
        Reserving reserving,
        Filling filling,
        List<Warden.Rule> violations,
        Preemption.Rule preemption,
        long interval) {
    /** Whether a job keeps its reservation when it is outranked. */
    enum Tenure {
        CURRENT_HIGHEST,
        HIGHEST,
        NEVER
    }

    /** @param retry {@link Simulation#NEVER} to wait for ever */
    record Reserving(
            Tenure tenure, int depth, int perNode, boolean wholeNodes, long window, long resolution, long retry) {
        /** Whether it takes a timetable, rather than a count of the nodes that suit one job. */
        boolean namesNodes() {
            return tenure == Tenure.HIGHEST || depth > 1 || wholeNodes || resolution > 1;
        }
    }

    /** The settings of backfill. */
    record Filling(Backfill order, Backfill.Metric metric, int depth, long interval) {
        /** Whether it runs at times of its own. */
        boolean hasClock() {
            return interval > 0 && order != Backfill.NONE;
        }
    }

    static Rulebook of(PolicyModel policy) {
        Reading model = new Reading(policy);
        Tenure tenure = model.choice(ReservationSettings.RESERVATION_POLICY, Tenure.class);
        return new Rulebook(
                JobRules.of(model),
                model.choice(NodeSettings.NODE_SHARING, Sharing.class),
                model.choice(NodeSettings.NODE_BUSY, Busy.class),
                model.choice(NodeSettings.NODE_ALLOCATION, Allocation.class),
                model.choice(PartitionSettings.PARTITION_ALLOCATION, Partitions.Choice.class),
                new Reserving(
                        tenure,
                        tenure == Tenure.NEVER ? 0 : model.most(ReservationSettings.RESERVATION_DEPTH),
                        model.most(ReservationSettings.RESERVATIONS_PER_NODE),
                        model.flag(ReservationSettings.RESERVE_WHOLE_NODES),
                        model.whole(BackfillSettings.BACKFILL_WINDOW, Simulation.NEVER),
                        tenure == Tenure.HIGHEST
                                ? 1
                                : Math.max(1, model.whole(BackfillSettings.BACKFILL_RESOLUTION, 1)),
                        model.whole(ReservationSettings.RESERVATION_RETRY, Simulation.NEVER)),
                new Filling(
                        model.choice(BackfillSettings.BACKFILL, Backfill.class),
                        model.choice(BackfillSettings.BACKFILL_METRIC, Backfill.Metric.class),
                        model.most(BackfillSettings.BACKFILL_DEPTH),
                        model.whole(BackfillSettings.BACKFILL_INTERVAL, 0)),
                Warden.rules(model),
                Preemption.Rule.of(model),
                model.whole(BackfillSettings.SCHEDULING_INTERVAL, 0));
    }
}
