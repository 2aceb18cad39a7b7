package org.batchdeck.connector.gridengine.internal.notation;

/** The keys of a job's {@code extra} that planning reads back. */
public final class Extras {
    /** All of its {@code -l} requests, as {@code -l} takes them. */
    public static final String REQUESTS = "hard resource_list";
    /** Present whenever the job's details, and so its comment, were read. */
    public static final String SCRIPT = "script_file";

    /** Of a reservation: what it has that no setting holds, as words. */
    public static final String BEYOND_SETTINGS = "beyond its settings";

    /** Not a key: the start of the name of an access list that holds one group. */
    public static final String GROUP_LIST = "group_";

    private Extras() {}

    /** Its parallel environment and slots, such as {@code mpi 8}. */
    public static final String PARALLEL = "parallel environment";
}
