package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.ValueForm;

/** The settings of where jobs run, for how long, and what stops them. */
final class RunningKeys {
    static final String SELECTING = "SelectTypeParameters";
    static final String PREEMPTING = "PreemptMode";

    private static final String IN = PolicySection.SCHEDULING + ".";
    private static final PolicySection JOBS = new PolicySection(PolicySections.JOBS);
    private static final PolicySection RESERVATIONS = new PolicySection(PolicySections.RESERVATIONS);
    private static final PolicySection VIOLATIONS = new PolicySection(PolicySections.VIOLATIONS);
    private static final PolicySection NODES = new PolicySection(PolicySections.NODES);
    private static final PolicySection PARTITIONS = new PolicySection(PolicySections.PARTITIONS);
    private static final PolicySection PREEMPTION = new PolicySection(PolicySections.PREEMPTION);

    static final Key BATCH_DELAY = JOBS.number(
            IN + "batch_sched_delay",
            "Delay of batch jobs",
            3,
            0,
            Integer.MAX_VALUE,
            "The seconds for which their scheduling may be put off.");
    static final Key OVERRUN = JOBS.value(
            "OverTimeLimit",
            "Overrun",
            ValueForm.LINE,
            Notation.OVERRUN,
            "",
            "How long a job may run past its limit, such as 10m, or unlimited.");
    static final Key MEMORY_KILL = VIOLATIONS.flag(
            "JobAcctGatherParams.OverMemoryKill",
            "Kill over memory",
            "A step that is sampled above the memory that it asked for is killed.");
    static final Key UNIT = selecting(NODES.choice(
            SELECTING + ".ConsumableResources",
            "Allocate by",
            "",
            "What jobs that share a node each get for themselves.",
            "core-memory=CR_Core_Memory",
            "core=CR_Core",
            "cpu-memory=CR_CPU_Memory",
            "cpu=CR_CPU",
            "socket-memory=CR_Socket_Memory",
            "socket=CR_Socket",
            "memory=CR_Memory"));
    static final Key LEAST_LOADED = selecting(NODES.flag(
            SELECTING + ".CR_LLN",
            "Least loaded first",
            "Jobs go to the nodes with the most idle cores, not to those that fit best."));
    static final Key TASK_PER_CORE = selecting(NODES.flag(
            SELECTING + ".CR_ONE_TASK_PER_CORE", "One task for each core", "Otherwise one for each thread."));
    static final Key PREEMPT_TYPE = PREEMPTION.choice(
            "PreemptType",
            "Preempt by",
            "none",
            "A QoS's list of others, or the partitions' priority tiers.",
            "none=preempt/none",
            "qos=preempt/qos",
            "partition=preempt/partition_prio");
    static final Key PREEMPT_MODE = PREEMPTION.choice(
            PREEMPTING,
            "Preempted jobs",
            "off",
            "What happens to them, unless their QoS or partition says otherwise.",
            "off=OFF|CLUSTER",
            "cancel=CANCEL",
            "requeue=REQUEUE",
            "suspend=SUSPEND|ON");
    static final Key GANG = PREEMPTION.flag(
            PREEMPTING + ".GANG",
            "Gang scheduling",
            "Jobs that share cores take turns, and suspended ones are resumed.");
    static final Key WITHIN =
            PREEMPTION.flag(PREEMPTING + ".WITHIN", "Within a QoS", "Jobs of one QoS may preempt each other.");
    static final Key YOUNGEST =
            PREEMPTION.flag(IN + "preempt_youngest_first", "Youngest first", "Otherwise those of the lowest priority.");
    static final Key EXEMPT = PREEMPTION
            .value(
                    "PreemptExemptTime",
                    "Exempt for",
                    ValueForm.DURATION,
                    Notation.CLOCK,
                    "",
                    "A job is neither requeued nor cancelled before it has run this long.")
            .upTo(Integer.MAX_VALUE);

    static final List<Key> ALL = List.of(
            OVERRUN,
            JOBS.shared("kill-wait"),
            JOBS.shared("max-job-count"),
            JOBS.number(
                    "MaxArraySize",
                    "Largest array",
                    1001,
                    0,
                    4_000_001,
                    "One more than the highest index; 0 forbids arrays."),
            JOBS.choice(
                    "JobRequeue",
                    "Requeue by default",
                    "yes",
                    "After a node fails or a job is preempted.",
                    "yes=1",
                    "no=0"),
            JOBS.flag(
                    IN + "nohold_on_prolog_fail",
                    "No hold after a failed start",
                    "A job whose prolog fails is tried again elsewhere."),
            JOBS.flag(
                    IN + "defer",
                    "Defer new jobs",
                    "A job waits for the next pass, and is not tried as it is submitted."),
            BATCH_DELAY,
            RESERVATIONS.value(
                    "ResvOverRun",
                    "Overrun of reservations",
                    ValueForm.LINE,
                    Notation.OVERRUN,
                    "",
                    "How long a job may outlast its reservation, such as 10m, or unlimited."),
            RESERVATIONS.flag(
                    "SlurmctldParameters.user_resv_delete",
                    "Users may delete",
                    "Anyone who may use a reservation. Only operators create them."),
            MEMORY_KILL,
            VIOLATIONS.number(
                    "VSizeFactor",
                    "Virtual memory limit",
                    0,
                    0,
                    Key.SHORT,
                    "In percent of the memory asked for; 0 is none."),
            UNIT,
            LEAST_LOADED,
            TASK_PER_CORE,
            selecting(NODES.flag(
                    SELECTING + ".CR_Pack_Nodes",
                    "Pack tasks",
                    "A job's tasks fill its first nodes, and are not spread evenly.")),
            NODES.flag(
                    IN + "pack_serial_at_end",
                    "Serial jobs last",
                    "They go to the last nodes, which keeps others whole."),
            NODES.flag(
                    IN + "bf_busy_nodes",
                    "Reserve busy nodes",
                    "Waiting jobs are planned on them, which leaves idle ones to backfill."),
            NODES.value(
                            "CompleteWait",
                            "Wait for ending jobs",
                            ValueForm.DURATION,
                            Notation.SECONDS_IF_ANY,
                            "",
                            "Nothing starts meanwhile, which lessens fragmentation.")
                    .upTo(Key.SHORT),
            PARTITIONS.choice(
                    "EnforcePartLimits",
                    "Reject over limits",
                    "no",
                    "Whether a new job must fit any or all of its partitions.",
                    "no=NO",
                    "any=ANY|YES|UP|TRUE|1",
                    "all=ALL"),
            PARTITIONS.number(
                    IN + "partition_job_depth",
                    "Depth of each",
                    0,
                    0,
                    Integer.MAX_VALUE,
                    "The jobs that a main pass tries in a partition; 0 is no limit."),
            PARTITIONS.flag(
                    IN + "assoc_limit_stop",
                    "Stop at a limit",
                    "A job that an association's limit blocks holds up its partition."),
            PARTITIONS.flag(IN + "bf_one_resv_per_job", "Reserve in only one", "For a job that waits in several."),
            PREEMPT_TYPE,
            PREEMPT_MODE,
            GANG,
            WITHIN,
            EXEMPT,
            PREEMPTION
                    .value(
                            "SchedulerTimeSlice",
                            "Time slice",
                            ValueForm.DURATION,
                            Notation.SECONDS,
                            "30",
                            "Of gang scheduling.")
                    .between(5, Key.SHORT),
            YOUNGEST,
            PREEMPTION.flag(
                    IN + "preempt_strict_order",
                    "Strict order",
                    "Only the lowest are preempted, even if that takes more of them."));

    private RunningKeys() {}

    private static Key selecting(Key key) {
        return key.assuming("CR_Core_Memory").by(Key.Route.RESTART);
    }
}
