package org.batchdeck.connector.model;

import org.jspecify.annotations.Nullable;

/** Amounts for a whole job or node, never per core or per task. */
public record Resources(
        @Nullable Integer cores,
        @Nullable Integer nodes,
        @Nullable Integer gpus,
        @Nullable Long memoryBytes) {}
