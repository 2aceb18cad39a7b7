package org.batchdeck.simulator.trial;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.JobSettings;
import org.batchdeck.connector.policy.NodeSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PreemptionSettings;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.policy.ViolationSettings;
import org.batchdeck.connector.setting.Property;

/** Which parts of a policy count in a replay. */
public final class TrialPolicy {
    private TrialPolicy() {}

    /** Under which the jobs that started before the period start again as they really did, whatever is being tried. */
    static PolicyModel forWarmUp(PolicyModel policy) {
        Map<String, String> kept = new HashMap<>();
        Stream.of(NodeSettings.NODE_ALLOCATION, JobSettings.JOB_OVERRUN, JobSettings.PRIORITY_ACCRUAL)
                .forEach(setting -> kept.put(setting.id(), policy.text(setting)));
        if (policy.text(NodeSettings.NODE_BUSY).equals("used")) {
            kept.put(NodeSettings.NODE_BUSY.id(), "used");
        }
        return new PolicyModel(kept, List.of());
    }

    /** The values that can make a difference: policies with equal ones give equal replays. */
    public static Map<String, String> effective(PolicyModel policy) {
        Map<String, String> values = new HashMap<>();
        PolicyModel.SETTINGS.stream()
                .filter(setting -> counts(setting, policy))
                .forEach(setting -> values.put(setting.id(), policy.text(setting)));
        // Recorded jobs have one task a node, and their run times already hold the speed of their nodes.
        values.replace(NodeSettings.NODE_SHARING.id(), "single-task", "single-job");
        values.replace(NodeSettings.NODE_ALLOCATION.id(), "fastest", "first");
        values.replace(NodeSettings.NODE_ALLOCATION.id(), "balanced", "first");
        return values;
    }

    private static boolean counts(Property setting, PolicyModel policy) {
        String id = setting.id();
        String priority = policy.text(PrioritySettings.KIND);
        if (id.startsWith("multifactor-")) {
            return priority.equals(PrioritySettings.MULTIFACTOR);
        }
        if (id.matches(".*-(weight|cap|job-value)")) {
            return priority.equals(PrioritySettings.MOAB);
        }
        if (id.matches("(cores|memory)-violation-.*")) {
            String when =
                    policy.text((id.startsWith("cores") ? ViolationSettings.CORES : ViolationSettings.MEMORY).when());
            return id.endsWith("-time") ? when.equals("after-duration") : !when.equals("never");
        }
        return switch (id) {
            case "fair-share-window", "fair-share-depth", "fair-share-decay" -> priority.equals(PrioritySettings.MOAB);
            case "fair-share-algorithm",
                    "fair-share-half-life",
                    "fair-share-never-fades",
                    "fair-share-dampening",
                    "site-factor" -> priority.equals(PrioritySettings.MULTIFACTOR);
            case "preempt-mode", "preempt-order", "preempt-exempt-time" ->
                !policy.text(PreemptionSettings.PREEMPT_BY).equals("none");
            case "preemptor-qos", "preemptee-qos" ->
                policy.text(PreemptionSettings.PREEMPT_BY).equals("qos");
            case "backfill-metric" -> policy.text(BackfillSettings.BACKFILL).matches("best-fit|greedy");
            case "reservation-creators", "scale-by-speed", "ignore-nice" -> false;
            default -> !id.matches("(swap|disk)-violation.*");
        };
    }
}
