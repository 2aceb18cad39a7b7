package org.batchdeck.connector.model;

import org.jspecify.annotations.Nullable;

/** On whose behalf and where a job runs. A pending job may name several queues, joined by commas. */
public record Credentials(
        @Nullable String user,
        @Nullable String group,
        @Nullable String account,
        @Nullable String queue,
        @Nullable String qos) {}
