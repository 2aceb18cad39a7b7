package org.batchdeck.connector.dataset;

import org.jspecify.annotations.Nullable;

/** A value that carries its own unit. */
public record Quantity(Unit unit, @Nullable Object value) {}
