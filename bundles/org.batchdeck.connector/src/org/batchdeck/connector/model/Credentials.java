package org.batchdeck.connector.model;

import org.jspecify.annotations.Nullable;

/** On whose behalf and where a job runs. A pending job may name several queues, joined by commas. */
public record Credentials(
        @Nullable String user,
        @Nullable String group,
        @Nullable String account,
        @Nullable String queue,
        @Nullable String qos) {
    /** Its credential of one {@link Credential#kind}; null for a kind that is the scheduler's own. */
    public @Nullable String of(String kind) {
        return switch (kind) {
            case Credential.USER -> user;
            case Credential.GROUP -> group;
            case Credential.ACCOUNT -> account;
            case Credential.QUEUE -> queue;
            case Credential.QOS -> qos;
            default -> null;
        };
    }
}
