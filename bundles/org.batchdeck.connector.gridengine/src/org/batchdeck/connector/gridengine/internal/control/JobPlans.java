package org.batchdeck.connector.gridengine.internal.control;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.notation.Hold;
import org.batchdeck.connector.gridengine.internal.notation.States;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The commands for what is done to single jobs and tasks. */
public final class JobPlans {
    private JobPlans() {}

    /** Why Grid Engine cannot do this; empty when it can. */
    public static Optional<String> whyNot(JobVerb verb) {
        return switch (verb) {
            case SIGNAL -> Optional.of("Grid Engine has no command that sends a signal to a job.");
            case ADD_NODES, RELEASE_NODES -> Optional.of("Grid Engine cannot resize a running job.");
            case RUN_NEXT -> Optional.of("Grid Engine cannot move a job to the front; raise its priority instead.");
            case SET_QOS -> Optional.of("Grid Engine has no QoS.");
            default -> Optional.empty();
        };
    }

    public static Plan plan(JobAction action, Snapshot before) {
        Collection<Job> jobs = action.jobsIn(before).values();
        List<String> ids = action.items();
        Alterations whole = new Alterations(jobs, before.get(Part.JOBS));
        return switch (action.verb()) {
            case HOLD -> hold(ids, Hold.in(action.argument()));
            case RELEASE ->
                action.argument().equals(JobVerb.OWN_HOLD)
                        ? unless(jobs, JobPlans::otherHolds, "qrls", "-h", Hold.USER.letter())
                        : release(jobs);
            case CANCEL -> new Plan(steps(ids, "qdel"), List.of());
            case SUSPEND -> new Plan(steps(ids, "qmod", "-sj"), List.of());
            case RESUME ->
                unless(
                        jobs,
                        job -> States.any(job.nativeState(), "ST")
                                ? "Its queue has suspended it, and it resumes only with that queue."
                                : null,
                        "qmod",
                        "-usj");
            case REQUEUE ->
                new Plan(
                        steps(ids, "qmod", "-rj"),
                        List.of("Grid Engine requeues only jobs that are rerunnable, by qsub -r y or by their queue."));
            case SET_PRIORITY -> whole.priority(action.argument());
            case SET_LIMIT -> whole.limit(action.argument());
            case SET_QUEUE -> whole.queue(action.argument());
            case SET_COMMENT -> whole.comment(action.argument());
            case SIGNAL, RUN_NEXT, SET_QOS, ADD_NODES, RELEASE_NODES ->
                throw Fault.badInput(whyNot(action.verb()).orElseThrow());
        };
    }

    /** @param earlier the holds to bring back; none for a new hold */
    private static Plan hold(List<String> ids, List<Hold> earlier) {
        return earlier.isEmpty()
                ? new Plan(
                        steps(ids, "qhold", "-h", Hold.USER.letter()),
                        List.of("This is a user hold, which a job's owner can release."))
                : new Plan(
                        earlier.stream()
                                .flatMap(hold -> steps(ids, "qhold", "-h", hold.letter()).stream())
                                .toList(),
                        List.of());
    }

    /** One command for each kind, since a qrls that is denied only some of its kinds says "modified" of the job. */
    private static Plan release(Collection<Job> jobs) {
        List<Plan.Step> steps = new ArrayList<>();
        for (Hold hold : Hold.values()) {
            steps.addAll(steps(ids(jobs, job -> holds(job).contains(hold)), "qrls", "-h", hold.letter()));
        }
        List<String> broken = ids(jobs, job -> job.nativeState().contains("E"));
        steps.addAll(steps(broken, "qmod", "-cj"));
        List<String> warnings =
                new ArrayList<>(about(broken, "Clearing an error state does not mend its cause, and cannot be undone"));
        warnings.addAll(about(
                ids(jobs, job -> holds(job).contains(Hold.OPERATOR)),
                "Only an operator or manager can lift an operator hold"));
        warnings.addAll(about(
                ids(jobs, job -> holds(job).contains(Hold.SYSTEM)), "Only a manager can lift a system hold"));
        warnings.addAll(
                about(
                        ids(jobs, job -> holds(job).size() > 1),
                        "If one of several holds is denied, the others are still lifted, and the release fails with the job held by that one"));
        return new Plan(steps, warnings);
    }

    private static @Nullable String otherHolds(Job job) {
        List<String> others = holds(job).stream()
                .filter(hold -> hold != Hold.USER)
                .map(Hold::reason)
                .toList();
        return others.isEmpty()
                ? null
                : "It would stay held by its " + String.join(" and ", others) + "; a release lifts every kind of hold.";
    }

    /** One command for the jobs that there is no objection to. */
    private static Plan unless(Collection<Job> jobs, Function<Job, @Nullable String> objection, String... command) {
        Map<String, String> refused = refusing(jobs, objection);
        return new Plan(steps(ids(jobs, job -> !refused.containsKey(job.id())), command), List.of(), refused);
    }

    /** @param objection a sentence, or null for none */
    static Map<String, String> refusing(Collection<Job> jobs, Function<Job, @Nullable String> objection) {
        Map<String, String> refused = new LinkedHashMap<>();
        jobs.forEach(job -> Optional.ofNullable(objection.apply(job)).ifPresent(why -> refused.put(job.id(), why)));
        return refused;
    }

    /** A hold whose kind was not seen is taken for the one that qrls lifts by default. */
    private static List<Hold> holds(Job job) {
        List<Hold> holds = Hold.in(job.standing().reason());
        return holds.isEmpty() && job.standing().eligibility() == Eligibility.HELD ? List.of(Hold.USER) : holds;
    }

    /** Each id is an argument of its own: qmod takes no list of tasks with commas. */
    static List<Plan.Step> steps(List<String> ids, String... command) {
        return Plan.inBulk(
                ids,
                some -> Commands.call(Stream.concat(Stream.of(command), TaskIds.arguments(some).stream())
                                .toList())
                        .asPrivileged());
    }

    static List<String> ids(Collection<Job> jobs, Predicate<Job> which) {
        return jobs.stream().filter(which).map(Job::id).toList();
    }

    /** A warning that names these jobs; none if there are none. */
    static List<String> about(List<String> ids, String warning) {
        return ids.isEmpty() ? List.of() : List.of(warning + ": " + Words.some(ids) + ".");
    }
}
