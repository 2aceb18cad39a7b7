package org.batchdeck.connector.slurm.internal.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.FairShareSettings;
import org.batchdeck.connector.policy.JobSettings;
import org.batchdeck.connector.policy.NodeSettings;
import org.batchdeck.connector.policy.PartitionSettings;
import org.batchdeck.connector.policy.PreemptionSettings;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.policy.ReservationSettings;
import org.batchdeck.connector.policy.ViolationSettings;
import org.batchdeck.connector.setting.Setting;

/** Why Slurm lacks the settings that other schedulers have. Those that it has under a name of its own are not among them. */
final class PolicyGaps {
    private PolicyGaps() {}

    static Map<Setting, String> reasons() {
        Map<Setting, String> all = new HashMap<>();
        BiConsumer<String, List<Setting>> because =
                (why, settings) -> settings.forEach(setting -> all.put(setting, why));
        because.accept(
                "Slurm keeps no windows: usage decays with a half-life.",
                List.of(FairShareSettings.WINDOW, FairShareSettings.DEPTH, FairShareSettings.DECAY));
        because.accept(
                "Slurm counts what was allocated, by each partition's billing weights.",
                List.of(FairShareSettings.METRIC));
        because.accept("Slurm always subtracts a job's nice value.", List.of(PrioritySettings.IGNORE_NICE));
        because.accept(
                "A plugin or an administrator gives each job its own site factor.",
                List.of(PrioritySettings.SITE_FACTOR));
        because.accept(
                "Slurm limits a job's time, cores and core time by account or QoS, not for the whole cluster.",
                List.of(JobSettings.JOB_MAX_WALL_TIME, JobSettings.JOB_MAX_CORES, JobSettings.JOB_MAX_CORE_TIME));
        because.accept(
                "Slurm does not limit how often a job is started or preempted.",
                List.of(JobSettings.JOB_MAX_STARTS, JobSettings.JOB_MAX_PREEMPTIONS));
        because.accept(
                "Slurm holds a job after a failed start, or else tries it again.",
                List.of(
                        JobSettings.DEFER_TIME,
                        JobSettings.DEFER_STARTS,
                        JobSettings.DEFER_COUNT,
                        ReservationSettings.RESERVATION_RETRY));
        because.accept("Slurm knows no speed of a node.", List.of(JobSettings.SCALE_BY_SPEED));
        because.accept(
                "Slurm plans anew in each pass, for the highest jobs on any node.",
                List.of(ReservationSettings.RESERVATION_POLICY, ReservationSettings.RESERVATIONS_PER_NODE));
        because.accept("Slurm always reserves whole nodes.", List.of(ReservationSettings.RESERVE_WHOLE_NODES));
        because.accept(
                "Only Slurm's operators and administrators create reservations.",
                List.of(ReservationSettings.RESERVATION_CREATORS));
        because.accept(
                "Slurm confines a job to its cores and swap, as cgroup.conf says.",
                List.of(ViolationSettings.CORES.when(), ViolationSettings.SWAP.when()));
        because.accept(
                "Slurm kills a step that is over its memory at once, and has no other action.",
                List.of(ViolationSettings.MEMORY.duration(), ViolationSettings.MEMORY.action()));
        because.accept("Slurm does not watch a job's disk space.", List.of(ViolationSettings.DISK.when()));
        because.accept(
                "Each partition says whether its nodes are for one user or one job.",
                List.of(NodeSettings.NODE_SHARING));
        because.accept("Slurm goes by what is allocated, never by load.", List.of(NodeSettings.NODE_BUSY));
        because.accept(
                "Slurm goes by the nodes' weights, then by best fit or least load.",
                List.of(NodeSettings.NODE_ALLOCATION));
        because.accept(
                "A job starts in the first of its partitions that has room, by their priority tiers.",
                List.of(PartitionSettings.PARTITION_ALLOCATION));
        because.accept(
                "Slurm's backfill is first fit, in the order of priority.",
                List.of(BackfillSettings.BACKFILL, BackfillSettings.BACKFILL_METRIC));
        because.accept(
                "Each QoS lists those that it preempts.",
                List.of(PreemptionSettings.PREEMPTOR_QOS, PreemptionSettings.PREEMPTEE_QOS));
        return Map.copyOf(all);
    }
}
