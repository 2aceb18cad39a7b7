package org.batchdeck.policies.internal.watch;

import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.trial.Experiment;
import org.batchdeck.policies.internal.trial.TrialOrder;
import org.batchdeck.simulator.trial.TrialSetup;

/**
 * What is watched.
 *
 * @param origin the cluster to come back to
 * @param description a sentence for every view
 */
public record Show(TrialSetup setup, Cluster origin, String description) {
    /** The edited side of an experiment. It reads the workload. */
    public static Show of(Experiment experiment, TrialOrder order, Cluster origin) {
        String edits = order.typed().entrySet().stream()
                .map(it -> it.getKey() + "=" + Words.oneLine(it.getValue()))
                .collect(Collectors.joining(", "));
        return new Show(
                experiment.edited(),
                origin,
                "This is a simulation: a replay of "
                        + (order.trace() == null ? "the jobs of " + origin.name() : "a log")
                        + (edits.isEmpty() ? "" : " with " + edits) + ".");
    }
}
