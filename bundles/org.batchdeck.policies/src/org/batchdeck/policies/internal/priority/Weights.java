package org.batchdeck.policies.internal.priority;

import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.policies.internal.setting.PolicySchemas;

/**
 * The weights and caps of a policy.
 *
 * @param usual what its settings are while not set, by their ids
 */
public record Weights(Policy policy, Map<String, String> usual) {
    public static Weights of(Cluster cluster, Policy policy) {
        return new Weights(
                policy,
                PolicySchemas.settings(cluster).stream()
                        .collect(Collectors.toMap(Setting::id, PolicySchemas::usualOf)));
    }

    /** @param edited in the settings' forms; an empty value unsets */
    Weights with(Map<String, String> edited) {
        return new Weights(policy.with(edited), usual);
    }

    /** NaN when the setting is no number. */
    double weight(JobPriority.Weighing weighing) {
        return weighing.weight() == null ? 1 : number(weighing.weight(), 0);
    }

    double cap(JobPriority.Weighing weighing) {
        return weighing.cap() == null ? Double.POSITIVE_INFINITY : number(weighing.cap(), Double.POSITIVE_INFINITY);
    }

    private double number(String id, double unset) {
        String text = policy.settings().getOrDefault(id, usual.getOrDefault(id, ""));
        try {
            return text.isEmpty() ? unset : Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
