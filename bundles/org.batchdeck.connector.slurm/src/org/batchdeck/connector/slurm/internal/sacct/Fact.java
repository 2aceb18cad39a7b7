package org.batchdeck.connector.slurm.internal.sacct;

/** The fields of sacct that an attempt is made from. */
enum Fact {
    JOB_ID("JobID", Kind.ID),
    JOB_ID_RAW("JobIDRaw", Kind.ID),
    JOB_NAME("JobName", Kind.TEXT),
    CLUSTER("Cluster", Kind.WORD),
    USER("User", Kind.WORD),
    GROUP("Group", Kind.WORD),
    ACCOUNT("Account", Kind.WORD),
    PARTITION("Partition", Kind.LIST),
    QOS("QOS", Kind.WORD),
    QOS_REQ("QOSREQ", Kind.WORD),
    STATE("State", Kind.STATE),
    EXIT_CODE("ExitCode", Kind.FIGURE),
    FLAGS("Flags", Kind.LIST),
    SUBMIT("Submit", Kind.TIME),
    ELIGIBLE("Eligible", Kind.TIME),
    START("Start", Kind.TIME),
    END("End", Kind.TIME),
    ELAPSED("Elapsed", Kind.DURATION),
    ELAPSED_RAW("ElapsedRaw", Kind.WHOLE),
    SUSPENDED("Suspended", Kind.DURATION),
    TIMELIMIT("Timelimit", Kind.DURATION),
    TIMELIMIT_RAW("TimelimitRaw", Kind.WHOLE),
    TOTAL_CPU("TotalCPU", Kind.DURATION),
    ALLOC_CPUS("AllocCPUS", Kind.COUNT),
    NCPUS("NCPUS", Kind.COUNT),
    REQ_CPUS("ReqCPUS", Kind.COUNT),
    ALLOC_NODES("AllocNodes", Kind.COUNT),
    NNODES("NNodes", Kind.COUNT),
    NTASKS("NTasks", Kind.COUNT),
    ALLOC_TRES("AllocTRES", Kind.TRES),
    REQ_TRES("ReqTRES", Kind.TRES),
    REQ_MEM("ReqMem", Kind.MEMORY),
    MAX_RSS("MaxRSS", Kind.FIGURE),
    NODE_LIST("NodeList", Kind.HOSTS);

    private final String title;
    private final Kind kind;

    Fact(String title, Kind kind) {
        this.title = title;
        this.kind = kind;
    }

    String title() {
        return title;
    }

    Kind kind() {
        return kind;
    }
}
