package org.batchdeck.connector.slurm.internal.live;

/** What sinfo is asked for. */
enum NodeField implements Listing.Named {
    NAME("NodeList"),
    PARTITION("PartitionName"),
    STATE("StateComplete"),
    CPUS("CPUsState"),
    MEMORY("Memory"),
    ALLOCATED_MEMORY("AllocMem"),
    FREE_MEMORY("FreeMem"),
    LOAD("CPUsLoad"),
    GRES("Gres"),
    GRES_USED("GresUsed"),
    FEATURES("Features"),
    REASON("Reason"),
    REASON_USER("User"),
    REASON_TIME("TimeStamp"),
    SHAPE("SocketCoreThread"),
    WEIGHT("Weight"),
    VERSION("Version"),
    COMMENT("Comment");

    private final String title;

    NodeField(String title) {
        this.title = title;
    }

    @Override
    public String title() {
        return title;
    }
}
