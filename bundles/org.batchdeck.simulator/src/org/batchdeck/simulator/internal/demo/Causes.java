package org.batchdeck.simulator.internal.demo;

import java.util.Map;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Cause.Kind;
import org.batchdeck.connector.model.Limit.Measure;
import org.jspecify.annotations.Nullable;

/** Translates the demo's reasons for waiting. */
final class Causes {
    private static final Map<String, Measure> MEASURES = Map.of(
            "MaxJobs",
            Measure.JOBS,
            "MaxCores",
            Measure.CORES,
            "MaxNodes",
            Measure.NODES,
            "MaxGPUs",
            Measure.GPUS,
            "MaxCoreTime",
            Measure.OUTSTANDING_CORE_SECONDS,
            "Budget",
            Measure.CORE_SECONDS);

    private Causes() {}

    static Cause of(@Nullable String reason) {
        String[] words = String.valueOf(reason).split(" of ", 2);
        if (words.length == 2) {
            return Cause.limit(limit -> limit.holder().words().equals(words[1])
                    && (words[0].equals("SoftLimit")
                            ? limit.soft() != null
                            : limit.measure() == MEASURES.get(words[0])));
        }
        return switch (words[0]) {
            case "Priority" -> Cause.of(Kind.PRIORITY);
            case "Resources" -> Cause.of(Kind.RESOURCES);
            case "Dependency" -> Cause.of(Kind.DEPENDENCY);
            case "DependencyNeverSatisfied" -> Cause.of(Kind.BROKEN_DEPENDENCY);
            case "JobArrayTaskLimit" -> Cause.of(Kind.ARRAY_LIMIT);
            case "BeginTime" -> Cause.of(Kind.BEGIN_TIME);
            case "JobHeldUser" -> Cause.of(Kind.USER_HOLD);
            case "JobHeldAdmin" -> Cause.of(Kind.OPERATOR_HOLD);
            case "JobLaunchFailure" -> Cause.of(Kind.ERROR, "A node could not launch it.");
            case "DeferHold" -> Cause.of(Kind.ERROR, "It was deferred too often.");
            case "Deferred" ->
                Cause.of(Kind.OTHER, "It is deferred for a while after a failed start, and is then tried again.");
            case "InvalidUser", "InvalidAccount", "InvalidQOS", "PartitionAccess" -> Cause.of(Kind.ACCESS);
            case "PartitionTimeLimit",
                    "PartitionNodeLimit",
                    "SystemMaxWallTime",
                    "SystemMaxCores",
                    "SystemMaxCoreTime" -> Cause.of(Kind.SIZE);
            case "SingleTask" ->
                Cause.of(Kind.UNSATISFIABLE, "The policy gives each task a node of its own, and there are too few.");
            case "PartitionDown" -> Cause.of(Kind.QUEUE_STOPPED);
            case "SchedulingPaused" -> Cause.of(Kind.PAUSED);
            case "Licenses" -> Cause.of(Kind.LICENSE);
            case "NodeLimit" -> Cause.of(Kind.RESOURCES, "The nodes that suit it are at their own limits.");
            case "ReqNodeNotAvail" -> Cause.of(Kind.NODES_UNAVAILABLE);
            case "Reservation" -> Cause.of(Kind.RESERVATION);
            case "ReservationDeleted" -> Cause.of(Kind.RESERVATION_GONE);
            default -> Cause.quoting(reason);
        };
    }
}
