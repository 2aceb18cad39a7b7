package org.batchdeck.connector.slurm.internal.live;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Cause.Kind;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Limit.Measure;
import org.batchdeck.connector.model.Limit.Scope;

/** Translates Slurm's reasons for waiting. */
final class Causes {
    /** By how the reason starts; the first that matches holds. */
    private static final List<Map.Entry<String, Cause>> STARTS = List.of(
            known("Priority", Kind.PRIORITY),
            known("Resources", Kind.RESOURCES),
            known("ReqNodeNotAvail|NodeDown|Nodes required for job are DOWN|FrontEndDown", Kind.NODES_UNAVAILABLE),
            known("BadConstraints|PartitionConfig", Kind.UNSATISFIABLE),
            known("Partition(Time|Node)Limit|MaxMemPerLimit|QOSMin", Kind.SIZE),
            known("Partition(Down|Inactive)", Kind.QUEUE_STOPPED),
            known("DependencyNeverSatisfied", Kind.BROKEN_DEPENDENCY),
            known("Dependency", Kind.DEPENDENCY),
            known("JobArrayTaskLimit", Kind.ARRAY_LIMIT),
            known("Licenses", Kind.LICENSE),
            known(Reasons.BEGIN_TIME, Kind.BEGIN_TIME),
            known("JobHeldUser", Kind.USER_HOLD),
            known("JobHeldAdmin|job requeued in", Kind.OPERATOR_HOLD),
            said("JobHoldMaxRequeue", Kind.ERROR, "It was requeued too often."),
            said(
                    "JobLaunchFailure|launch fail|SystemFailure",
                    Kind.ERROR,
                    "A node could not launch it; the log of that node's slurmd says why."),
            said(
                    "user env retrieval failed",
                    Kind.ERROR,
                    "Its user's login environment could not be read on the node."),
            known("Invalid(Account|QOS)|(Account|QOS)NotAllowed|Job's (account|QOS) not permitted|uid ", Kind.ACCESS),
            known("Reservation(Deleted|Invalid| )", Kind.RESERVATION_GONE),
            known("Reservation", Kind.RESERVATION),
            said("Cleaning", Kind.OTHER, "It was requeued, and its last run is still being cleaned up."),
            said("BurstBuffer", Kind.OTHER, "It waits for its burst buffer."),
            said("Power", Kind.OTHER, "It would take the cluster over its power cap."),
            said("SchedDefer", Kind.OTHER, "Slurm is set to defer new jobs to its next cycle."),
            said("FedJobLock", Kind.OTHER, "Another cluster of the federation is trying to start it."),
            said("QOSUsageThreshold", Kind.OTHER, "Its fair share is below the usage threshold of its QoS."));

    private static final List<Map.Entry<String, Set<Measure>>> MEASURES = List.of(
            Map.entry("cpurunminutes", Set.of(Measure.OUTSTANDING_CORE_SECONDS, Measure.OTHER)),
            Map.entry("cpuminutes", Set.of(Measure.CORE_SECONDS, Measure.OUTSTANDING_CORE_SECONDS, Measure.OTHER)),
            Map.entry("minutes|pernode|license|billing|energy|bb|unknown", Set.of(Measure.OTHER)),
            Map.entry("submit", Set.of(Measure.SUBMITTED_JOBS)),
            Map.entry("jobs|(qos|association)job", Set.of(Measure.JOBS)),
            Map.entry("wall|time", Set.of(Measure.WALL_TIME)),
            Map.entry("cpu", Set.of(Measure.CORES)),
            Map.entry("mem", Set.of(Measure.MEMORY)),
            Map.entry("node", Set.of(Measure.NODES)),
            Map.entry("gres", Set.of(Measure.GPUS, Measure.OTHER)));

    private Causes() {}

    static Cause of(Job job) {
        String reason = job.standing().reason();
        if (job.nativeState().equals("RESV_DEL_HOLD")) {
            return Cause.of(Kind.RESERVATION_GONE);
        }
        if (reason == null) {
            return Cause.of(
                    job.standing().eligibility() == Eligibility.HELD
                            ? Kind.OPERATOR_HOLD
                            : job.standing().eligibility() != Eligibility.BLOCKED
                                    ? Kind.UNSAID
                                    : job.details().asked().dependencies().isEmpty()
                                            ? Kind.BEGIN_TIME
                                            : Kind.DEPENDENCY);
        }
        return STARTS.stream()
                .filter(one -> reason.matches("(?s)(?:" + one.getKey() + ").*"))
                .findFirst()
                .map(Map.Entry::getValue)
                .orElseGet(() -> reason.matches("(Assoc|QOS|Max|AccountingPolicy)\\w*")
                        ? limit(reason.toLowerCase(Locale.ROOT))
                        : Cause.quoting(reason));
    }

    /** Such as AssocGrpCpuLimit: on what it is set, how it is counted, and what. */
    private static Cause limit(String word) {
        Set<Measure> measures = MEASURES.stream()
                .filter(one -> word.matches(".*(" + one.getKey() + ").*"))
                .findFirst()
                .map(Map.Entry::getValue)
                .orElse(Set.of(Measure.values()));
        Scope scope = word.contains("grp")
                ? Scope.TOTAL
                : word.contains("peruser")
                        ? Scope.PER_USER
                        : word.contains("peraccount")
                                ? Scope.PER_ACCOUNT
                                : word.contains("perjob")
                                        ? Scope.PER_JOB
                                        : word.contains("pernode") ? Scope.PER_NODE : null;
        return Cause.limit(limit -> measures.contains(limit.measure())
                        && (scope == null || scope == limit.scope())
                        // A budget's cap is told as its account's, even where a QoS holds it.
                        && (word.startsWith("accounting")
                                || limit.setting().equals(CapAction.SETTING)
                                || word.startsWith("assoc")
                                        != limit.holder().kind().equals(Credential.QOS)))
                .alone(scope == Scope.PER_JOB || scope == Scope.PER_NODE);
    }

    private static Map.Entry<String, Cause> known(String start, Kind kind) {
        return said(start, kind, "");
    }

    private static Map.Entry<String, Cause> said(String start, Kind kind, String detail) {
        return Map.entry(start, Cause.of(kind, detail));
    }
}
