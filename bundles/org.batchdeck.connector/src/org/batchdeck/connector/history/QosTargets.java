package org.batchdeck.connector.history;

import java.util.HashMap;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What a cluster promises the jobs of each QoS, by its name. The metric {@code qos-target-met} judges by it. */
public record QosTargets(Map<String, Target> targets) {

    /** The most that a job should suffer before it starts: one of the two, the other being null. */
    public record Target(
            @Nullable Long waitSeconds, @Nullable Double expansionFactor) {

        public Target {
            if ((waitSeconds == null) == (expansionFactor == null)) {
                throw Fault.badInput("A target is either a wait or an expansion factor.");
            }
            if (waitSeconds != null && waitSeconds < 0) {
                throw Fault.badInput("A wait cannot be negative.");
            }
            if (expansionFactor != null && !(expansionFactor >= 1 && Double.isFinite(expansionFactor))) {
                throw Fault.badInput("An expansion factor is a number of at least 1.");
            }
        }
    }

    public QosTargets {
        targets = Map.copyOf(targets);
    }

    public static Document<QosTargets> of(Documents documents, String cluster) {
        return documents.open(cluster, "qos-targets", QosTargets.class, 1, new QosTargets(Map.of()));
    }

    public QosTargets with(String qos, Target target) {
        Map<String, Target> changed = new HashMap<>(targets);
        changed.put(qos, target);
        return new QosTargets(changed);
    }

    /** @throws Fault when that QoS has no target */
    public QosTargets without(String qos) {
        Map<String, Target> changed = new HashMap<>(targets);
        if (changed.remove(qos) == null) {
            throw Fault.badInput("QoS " + Words.quote(qos) + " has no target.");
        }
        return new QosTargets(changed);
    }
}
