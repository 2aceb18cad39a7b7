package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;

/**
 * One verb on some jobs.
 *
 * @param items job ids, exactly as the driver gave them
 * @param argument in the form that its {@link JobVerb} describes
 */
public record JobAction(JobVerb verb, List<String> items, String argument) implements Action {

    /** @throws Fault when what was typed is no argument of that verb */
    public static JobAction of(JobVerb verb, List<String> ids, String typed) {
        return new JobAction(verb, ids.stream().distinct().toList(), verb.normal(typed));
    }

    /** One action for each verb, with its argument as typed. */
    public static List<JobAction> ofAll(Map<JobVerb, String> verbs, List<String> ids) {
        if (verbs.isEmpty()) {
            throw Fault.badInput("Name something to change.");
        }
        return verbs.entrySet().stream()
                .map(verb -> of(verb.getKey(), ids, verb.getValue()))
                .toList();
    }

    @Override
    public String kind() {
        return verb.kind();
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        Permission needed = Permission.of(kind());
        return Set.of(
                needed == Permission.ALL_JOBS
                                && jobsIn(before).values().stream()
                                        .allMatch(job ->
                                                user.equals(job.credentials().user()))
                        ? Permission.OWN_JOBS
                        : needed);
    }

    @Override
    public String describe() {
        String jobs = verb.phrase() + " " + Words.named("job", items);
        return switch (verb) {
            case SIGNAL -> jobs + " with " + argument;
            case SET_LIMIT ->
                jobs + " to "
                        + (argument.equals(JobVerb.UNLIMITED) ? argument : Durations.format(Long.parseLong(argument)));
            case SET_PRIORITY, SET_QOS, SET_QUEUE -> jobs + " to " + argument;
            case ADD_NODES, RELEASE_NODES -> jobs + ": " + argument;
            case SET_COMMENT -> jobs + " to " + Words.quote(argument);
            default -> jobs;
        };
    }

    @Override
    public JobAction only(List<String> some) {
        return new JobAction(verb, some, argument);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    /** Its jobs as a snapshot has them, by id, in the action's order. Those that are not there are left out. */
    public Map<String, Job> jobsIn(Snapshot snapshot) {
        Set<String> wanted = new HashSet<>(items);
        Map<String, Job> found = snapshot.get(Part.JOBS).stream()
                .filter(job -> wanted.contains(job.id()))
                .collect(Collectors.toMap(Job::id, job -> job, (first, second) -> first));
        Map<String, Job> ordered = new LinkedHashMap<>();
        items.stream().filter(found::containsKey).forEach(id -> ordered.put(id, found.get(id)));
        return ordered;
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Map<String, Job> jobs = jobsIn(before);
        Map<String, Result> results = new LinkedHashMap<>();
        for (String id : items) {
            Job job = jobs.get(id);
            if (job == null) {
                results.put(id, new Result(Result.Verdict.FAILED, "There is no such job."));
            } else if (!verb.suits(job)) {
                results.put(
                        id,
                        new Result(
                                Result.Verdict.FAILED,
                                verb == JobVerb.RELEASE_NODES && job.state() == JobState.RUNNING
                                        ? "It has only one node."
                                        : "It is " + job.state().word() + "."));
            } else if (verb.reached(job, job, argument)) {
                results.put(id, new Result(Result.Verdict.UNCHANGED, already(job)));
            }
        }
        return results;
    }

    @Override
    public List<String> warnings(Snapshot before) {
        Collection<Job> jobs = jobsIn(before).values();
        List<String> warnings = new ArrayList<>();
        long stopped = jobs.stream().filter(job -> verb.ends(job, argument)).count();
        if (stopped > 0) {
            warnings.add(
                    "This ends the work of " + Words.count(stopped, "started job") + ", which cannot be brought back.");
        }
        if (verb == JobVerb.RELEASE_NODES && !jobs.isEmpty()) {
            warnings.add("Whatever runs on the released nodes is ended, and the nodes may not be had back.");
        }
        List<String> unset = jobs.stream()
                .filter(job -> verb.opposite() == verb && verb.setting(job) == null)
                .map(Job::id)
                .toList();
        if (!unset.isEmpty()) {
            warnings.add("With no earlier value to go back to, this cannot be undone for " + Words.some(unset) + ".");
        }
        return warnings;
    }

    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        Map<String, Job> now = jobsIn(after);
        Set<String> reached = jobsIn(before).values().stream()
                .filter(job -> verb.reached(job, now.get(job.id()), argument))
                .map(Job::id)
                .collect(Collectors.toSet());
        return verb.leavesATrace() ? Optional.of(reached) : Optional.empty();
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        JobVerb opposite = verb.opposite();
        if (opposite == null) {
            return List.of();
        }
        Map<String, List<String>> byArgument = new LinkedHashMap<>();
        for (Job job : jobsIn(before).values()) {
            String earlier = opposite.setting(job);
            if (earlier != null) {
                byArgument.computeIfAbsent(earlier, key -> new ArrayList<>()).add(job.id());
            }
        }
        return byArgument.entrySet().stream()
                .<Action>map(entry -> new JobAction(opposite, entry.getValue(), entry.getKey()))
                .toList();
    }

    private String already(Job job) {
        return verb == JobVerb.RELEASE && job.standing().eligibility() == Eligibility.BLOCKED
                ? "It is not held, but waits on something else: "
                        + Objects.requireNonNullElse(job.standing().reason(), "no reason is given") + "."
                : "It is so already.";
    }
}
