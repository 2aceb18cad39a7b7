package org.batchdeck.connector.gridengine.internal.control;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.gridengine.internal.notation.Xml;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;

/**
 * The changes that qalter makes. It makes them only to a whole job, so they reach every task of an array.
 *
 * @param chosen the jobs and tasks that were asked for
 * @param all every job of the cluster
 */
record Alterations(Collection<Job> chosen, List<Job> all) {
    private static final int LOWEST = -1023;
    private static final int HIGHEST = 1024;
    private static final Pattern QUEUES = Pattern.compile("[^-\\s\\p{Cntrl}][^\\s\\p{Cntrl}]*");
    /** Printable ASCII, without the space that -l splits at. */
    private static final Pattern REQUEST = Pattern.compile("[^-=][^=]*=[!-~]+");

    Plan priority(String priority) {
        long value = Long.parseLong(priority);
        if (value < LOWEST || value > HIGHEST) {
            throw Fault.badInput(
                    priority + " is not a Grid Engine priority, which is from " + LOWEST + " to " + HIGHEST + ".");
        }
        return plan(chosen, job -> true, job -> List.of("-p", priority), List.of());
    }

    Plan queue(String queues) {
        if (!QUEUES.matcher(queues).matches()) {
            throw Fault.badInput(Words.quote(queues) + " is not a list of Grid Engine queues.");
        }
        return plan(
                chosen,
                Alterations::waits,
                job -> List.of("-q", queues),
                queues.contains("*")
                        ? List.of(Words.quote(queues) + " is a pattern: the jobs may run in any queue that it matches.")
                        : List.of());
    }

    Plan comment(String comment) {
        if (comment.contains(",")
                || comment.contains(Xml.LESS_THAN)
                || comment.chars().anyMatch(letter -> Character.isISOControl(letter) || letter >= '\uFFFE')) {
            throw Fault.badInput("The comment " + Words.quote(comment)
                    + " would not come back unchanged: in Grid Engine it can hold no comma, line break or other control character, nor "
                    + Xml.LESS_THAN + ".");
        }
        List<String> unread = JobPlans.ids(chosen, job -> !job.extra().containsKey(Extras.SCRIPT));
        if (!unread.isEmpty()) {
            throw Fault.failed("The comment of " + Words.some(unread)
                    + " could not be read, so a change to it could be neither checked nor undone.");
        }
        return plan(
                chosen,
                job -> true,
                job -> comment.isEmpty() ? List.of("-dc", Job.COMMENT) : List.of("-ac", Job.COMMENT + "=" + comment),
                List.of());
    }

    /** qalter accepts a new limit for a running job, and qstat shows it, but the job is still killed at the old one. */
    Plan limit(String seconds) {
        List<String> started = JobPlans.ids(chosen, job -> !waits(job));
        List<String> warnings = new ArrayList<>(
                JobPlans.about(started, "Grid Engine cannot change the time limit of a job that has started"));
        if (started.size() == chosen.size()) {
            throw Fault.badInput(warnings.getFirst());
        }
        List<Job> waiting = chosen.stream().filter(Alterations::waits).toList();
        Set<String> numbers = numbers(waiting);
        warnings.addAll(JobPlans.about(
                JobPlans.ids(all, job -> !waits(job) && numbers.contains(TaskIds.number(job.id()))),
                "Tasks that have started keep their old limit, though Grid Engine will show the new one"));
        return plan(waiting, Alterations::waits, job -> List.of("-l", requests(job, seconds)), warnings);
    }

    /** -l replaces all of a job's hard requests, so the others are given again. */
    private static String requests(Job job, String seconds) {
        List<String> requests = new ArrayList<>();
        String earlier = job.extra().get(Extras.REQUESTS);
        for (String request : earlier == null ? new String[0] : earlier.split(",", -1)) {
            if (!REQUEST.matcher(request).matches()) {
                throw Fault.badInput("The time limit of job " + job.id() + " cannot be set, since its request "
                        + Words.quote(request) + " could not be given again unchanged.");
            } else if (!request.startsWith("h_rt=")) {
                requests.add(request);
            }
        }
        if (!seconds.equals(JobVerb.UNLIMITED)) {
            requests.add("h_rt=" + seconds);
        }
        return String.join(",", requests);
    }

    /** @param affected which tasks of an altered array the change matters to */
    private Plan plan(
            Collection<Job> jobs, Predicate<Job> affected, Function<Job, List<String>> options, List<String> warnings) {
        Map<List<String>, List<String>> numbersByOptions = new LinkedHashMap<>();
        Map<String, List<String>> touched = new HashMap<>();
        for (Job job : jobs) {
            String number = TaskIds.number(job.id());
            if (touched.putIfAbsent(number, new ArrayList<>()) == null) {
                numbersByOptions
                        .computeIfAbsent(options.apply(job), key -> new ArrayList<>())
                        .add(number);
            }
        }
        Set<String> asked = Set.copyOf(JobPlans.ids(jobs, job -> true));
        List<String> others = new ArrayList<>();
        for (Job job : all) {
            List<String> tasks = touched.get(TaskIds.number(job.id()));
            if (tasks != null && affected.test(job)) {
                tasks.add(job.id());
                if (!asked.contains(job.id())) {
                    others.add(job.id());
                }
            }
        }
        List<Plan.Step> steps = new ArrayList<>();
        numbersByOptions.forEach((option, numbers) -> JobPlans.steps(
                        numbers, "qalter", option.getFirst(), option.getLast())
                .forEach(step -> steps.add(new Plan.Step(
                        step.call(),
                        step.items().stream()
                                .flatMap(number -> touched.getOrDefault(number, List.of()).stream())
                                .toList()))));
        List<String> widened = JobPlans.about(
                others,
                "Grid Engine alters an array only as a whole, so this also changes "
                        + Words.count(others.size(), "other task"));
        return new Plan(
                steps, Stream.concat(widened.stream(), warnings.stream()).toList());
    }

    private static Set<String> numbers(List<Job> jobs) {
        return jobs.stream().map(job -> TaskIds.number(job.id())).collect(Collectors.toSet());
    }

    private static boolean waits(Job job) {
        return job.state() == JobState.PENDING;
    }
}
