package org.batchdeck.connector.slurm.internal.live;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SubmitAction;

/** What Batchdeck can ask for and Slurm has no way to do. */
final class Gaps {
    private static final Set<String> ACTIONS = Stream.of(
                    Stream.of(JobVerb.values()).map(JobVerb::kind),
                    Stream.of(SubmitAction.KIND, RerunAction.KIND, CapAction.KIND, NodeVerb.REASON),
                    Stream.of(NodeVerb.values()).map(NodeVerb::kind),
                    Stream.of(SchedulerAction.Verb.values()).map(SchedulerAction.Verb::kind),
                    Stream.of(ReservationAction.Verb.values()).map(ReservationAction.Verb::kind))
            .flatMap(kinds -> kinds)
            .collect(Collectors.toUnmodifiableSet());

    private Gaps() {}

    /** Whether the kind is an action of this driver's, or a setting of one. */
    static boolean covers(String kind) {
        return ACTIONS.contains(kind) || ACTIONS.contains(kind.replaceFirst(" \\S+$", ""));
    }

    static Optional<String> whyNot(String kind) {
        return Optional.ofNullable(
                switch (kind) {
                    case "job add-nodes" -> "Slurm does not add nodes to a running job; it can only release some.";
                    case "job submit template" -> "Slurm has no job templates; a script's #SBATCH lines serve instead.";
                    case "job submit swap" -> "A Slurm job cannot ask for swap.";
                    case "job submit os" -> "Slurm does not pick nodes by operating system; ask for a feature.";
                    case "job submit architecture" -> "Slurm does not pick nodes by architecture; ask for a feature.";
                    case "job submit preemptible", "job submit preemptor" ->
                        "In Slurm, preemption follows from the QoS or the partition.";
                    case "reservation create task-memory", "reservation modify task-memory" ->
                        "Slurm does not reserve memory.";
                    case "reservation create owner-preempts", "reservation modify owner-preempts" ->
                        "A Slurm reservation has no owner whose jobs preempt others.";
                    case "reservation modify name" -> "Slurm cannot rename a reservation.";
                    case "reservation modify tasks", "reservation modify task-cores" ->
                        "Slurm cannot change the number of cores that a reservation holds.";
                    case "scheduler pause", "scheduler resume" -> SchedulerControl.NO_SWITCH;
                    default -> null;
                });
    }
}
