package org.batchdeck.connector.rule;

import java.time.Instant;
import java.util.Map;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Property;

/**
 * What a rule is given.
 *
 * @param thresholds those that the team has set, by their ids
 */
public record Look(Cluster cluster, Snapshot snapshot, Instant now, Map<String, String> thresholds) {
    /** A duration is in seconds, and a size in bytes. */
    public double number(Property threshold) {
        return Double.parseDouble(thresholds.getOrDefault(threshold.id(), threshold.usual()));
    }
}
