package org.batchdeck.connector.slurm.internal.live;

/** What sacct is asked for. */
enum RecordField implements Listing.Named {
    ID("JobID"),
    NUMBER("JobIDRaw"),
    NAME("JobName"),
    USER("User"),
    GROUP("Group"),
    ACCOUNT("Account"),
    PARTITION("Partition"),
    QOS("QOS"),
    STATE("State"),
    EXIT_CODE("ExitCode"),
    FLAGS("Flags"),
    SUBMIT("Submit"),
    ELIGIBLE("Eligible"),
    START("Start"),
    END("End"),
    ELAPSED("ElapsedRaw"),
    LIMIT("Timelimit"),
    CPU_TIME("TotalCPU"),
    CORES("AllocCPUS"),
    REQUESTED_CORES("ReqCPUS"),
    NODES("NNodes"),
    TASKS("NTasks"),
    ALLOCATED("AllocTRES"),
    REQUESTED_MEMORY("ReqMem"),
    PEAK_MEMORY("MaxRSS"),
    HOSTS("NodeList"),
    /** Last, since older releases lack it. */
    REQUESTED_QOS("QOSREQ");

    private final String title;

    RecordField(String title) {
        this.title = title;
    }

    @Override
    public String title() {
        return title;
    }
}
