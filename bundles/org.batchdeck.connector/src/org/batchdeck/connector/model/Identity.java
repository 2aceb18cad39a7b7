package org.batchdeck.connector.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The user that the scheduler takes us for, and what that user may use. A null list is one that it cannot tell. */
public record Identity(
        String user,
        @Nullable List<String> groups,
        @Nullable List<String> accounts,
        @Nullable List<String> queues,
        @Nullable List<String> qos) {}
