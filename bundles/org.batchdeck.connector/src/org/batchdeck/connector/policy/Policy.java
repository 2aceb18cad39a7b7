package org.batchdeck.connector.policy;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.edit.Entity;

/**
 * A scheduler's policy, as its driver's schemas describe it.
 *
 * @param settings those of {@link PolicyKind#POLICY} that are set, by their ids
 * @param things of the scheduler's own kinds, such as parallel environments, by the kinds' ids
 */
public record Policy(Map<String, String> settings, Map<String, List<Entity>> things) {
    /** As it would be after an edit. An empty value unsets. */
    public Policy with(Map<String, String> edited) {
        Map<String, String> merged = new TreeMap<>(settings);
        merged.putAll(edited);
        merged.values().removeIf(String::isEmpty);
        return new Policy(merged, things);
    }
}
