package org.batchdeck.connector.role;

import org.batchdeck.connector.text.Words;

/** A group of actions that a {@link Rank} allows or not. */
public enum Permission {
    SUBMIT("Submit jobs, and keep outlines"),
    OWN_JOBS("Hold, release, cancel, requeue, signal and modify their own jobs"),
    ALL_JOBS("Do the same to anyone's jobs, and submit for others"),
    JOB_PRIORITY("Set jobs' priority, run them next, suspend and resume them"),
    RESERVATIONS("Create, modify and delete reservations"),
    NODES("Drain, resume, reboot and power nodes, keep notes on them, run maintenance, and handle alerts"),
    TRIGGERS("Keep triggers, and say where alerts are sent"),
    QUEUE_STATE("Open and close queues, and pause scheduling"),
    CONFIGURATION("Edit nodes, queues, rules and the scheduler; reconfigure it and shut it down"),
    CREDENTIALS("Edit users, groups, accounts, QoS and their limits"),
    CHARGING("Set rates, budgets and credits, and close months"),
    ROLES("Edit and assign roles, and set the scheduler's own levels"),
    COMMANDS("Type any command in the Console"),
    OTHER("Whatever else an installed bundle adds");

    private final String sentence;

    Permission(String sentence) {
        this.sentence = sentence;
    }

    /** What actions of a kind need, as {@link Action#kind} names it. */
    public static Permission of(String kind) {
        return switch (kind) {
            case "job submit" -> SUBMIT;
            case "job set-priority", "job run-next", "job suspend", "job resume" -> JOB_PRIORITY;
            case "scheduler pause", "scheduler resume" -> QUEUE_STATE;
            case "outline folder" -> CONFIGURATION;
            default ->
                switch (kind.split(" ", 2)[0]) {
                    case "job" -> ALL_JOBS;
                    case "outline" -> SUBMIT;
                    case "reservation" -> RESERVATIONS;
                    case "node", "alert", "maintenance", "maintenance-reboot" -> NODES;
                    case "trigger", "notification" -> TRIGGERS;
                    case "mail" -> CONFIGURATION;
                    case "pause" -> QUEUE_STATE;
                    case "queue", "scheduler", "rule", "policy", "power", "lost-change" -> CONFIGURATION;
                    case "share-node", "complex", "parallel-environment", "host-group" -> CONFIGURATION;
                    case "user", "group", "account", "qos" -> CREDENTIALS;
                    case "rate", "charging", "budget", "budget-push", "statement" -> CHARGING;
                    case "role", "role-holder" -> ROLES;
                    case "command" -> COMMANDS;
                    default -> OTHER;
                };
        };
    }

    public String id() {
        return Words.id(name());
    }

    public String sentence() {
        return sentence;
    }
}
