package org.batchdeck.diagnostics.internal.alert;

import java.util.Map;

/**
 * How a team has set one rule.
 *
 * @param thresholds those that are not as usual, by their ids
 */
public record Tuning(boolean off, Map<String, String> thresholds) {
    static final Tuning USUAL = new Tuning(false, Map.of());
}
