package org.batchdeck.connector.model;

import java.util.List;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.Share;

/**
 * Names one part of a snapshot, which is read, and fails, on its own.
 *
 * @param <T> what the part holds
 */
public record Part<T>(String name) {
    public static final Part<List<Job>> JOBS = new Part<>("jobs");
    public static final Part<List<Node>> NODES = new Part<>("nodes");
    public static final Part<List<Queue>> QUEUES = new Part<>("queues");
    public static final Part<List<Reservation>> RESERVATIONS = new Part<>("reservations");
    public static final Part<List<Credential>> CREDENTIALS = new Part<>("credentials");
    public static final Part<List<Limit>> LIMITS = new Part<>("limits");
    public static final Part<List<License>> LICENSES = new Part<>("licenses");
    public static final Part<Policy> POLICY = new Part<>("policy");
    public static final Part<List<Share>> SHARES = new Part<>("shares");
    public static final Part<List<JobPriority>> PRIORITIES = new Part<>("priorities");
    public static final Part<Control> CONTROL = new Part<>("control");
    public static final Part<Vitals> HEALTH = new Part<>("health figures");
    public static final Part<Scheduler> SCHEDULER = new Part<>("scheduler");
    public static final Part<Identity> IDENTITY = new Part<>("identity");
}
