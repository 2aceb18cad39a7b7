package org.batchdeck.connector.slurm.internal.live;

/** What squeue is asked for. */
enum JobField implements Listing.Named {
    ID("JobArrayID"),
    RAW_ID("JobID"),
    NAME("Name"),
    STATE("State"),
    REASON("Reason"),
    USER("UserName"),
    GROUP("GroupID"),
    ACCOUNT("Account"),
    PARTITION("Partition"),
    QOS("QOS"),
    CPUS("NumCPUs"),
    NODES("NumNodes"),
    TASKS("NumTasks"),
    TRES("tres-alloc"),
    PER_JOB("tres-per-job"),
    PER_NODE("tres-per-node"),
    PER_SOCKET("tres-per-socket"),
    PER_TASK("tres-per-task"),
    SUBMIT("SubmitTime"),
    ELIGIBLE("EligibleTime"),
    START("StartTime"),
    END("EndTime"),
    USED("TimeUsed"),
    LIMIT("TimeLimit"),
    PRIORITY("PriorityLong"),
    RESTARTS("RestartCnt"),
    HOSTS("NodeList"),
    DEPENDENCY("Dependency"),
    RESERVATION("Reservation"),
    FEATURE("Feature"),
    LICENSES("Licenses"),
    COMMENT("Comment"),
    COMMAND("Command"),
    WORK_DIR("WorkDir"),
    MOST_NODES("MaxNodes"),
    TASK_CPUS("CPUsPerTask"),
    NODE_CPUS("MinCPUs"),
    MEMORY("MinMemory"),
    REQUIRED_HOSTS("ReqNodes"),
    DEADLINE("Deadline"),
    MASTER("BatchHost"),
    BATCH("BatchFlag"),
    INPUT("StdIn"),
    OUTPUT("StdOut"),
    ERRORS("StdErr"),
    PLANNED_HOSTS("SchedNodes");

    private final String title;

    JobField(String title) {
        this.title = title;
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public boolean prose() {
        return this == COMMENT;
    }
}
