package org.batchdeck.connector.cluster;

/** What a process is to its clusters. */
public enum Role {
    COMMAND,
    WORKBENCH,
    /** It reads the scheduler itself, and it alone collects for a team. */
    AGENT
}
