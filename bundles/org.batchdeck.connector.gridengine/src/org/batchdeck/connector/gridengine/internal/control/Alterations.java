package org.batchdeck.connector.gridengine.internal.control;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    static Optional<String> notAPriority(String priority) {
        long value = Long.parseLong(priority);
        return value < LOWEST || value > HIGHEST
                ? Optional.of(
                        priority + " is not a Grid Engine priority, which is from " + LOWEST + " to " + HIGHEST + ".")
                : Optional.empty();
    }

    Plan priority(String priority) {
        notAPriority(priority).ifPresent(why -> {
            throw Fault.badInput(why);
        });
        return plan(Map.of(), job -> true, job -> List.of("-p", priority), List.of());
    }

    Plan queue(String queues) {
        if (!QUEUES.matcher(queues).matches()) {
            throw Fault.badInput(Words.quote(queues) + " is not a list of Grid Engine queues.");
        }
        return plan(
                Map.of(),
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
        Map<String, String> refused = JobPlans.refusing(
                chosen,
                job -> job.extra().containsKey(Extras.SCRIPT)
                        ? null
                        : "Its comment could not be read, so a change to it could be neither checked nor undone.");
        return plan(
                refused,
                job -> true,
                job -> comment.isEmpty() ? List.of("-dc", Job.COMMENT) : List.of("-ac", Job.COMMENT + "=" + comment),
                List.of());
    }

    /** qalter accepts a new limit for a running job, and qstat shows it, but the job is still killed at the old one. */
    Plan limit(String seconds) {
        Map<String, String> refused = JobPlans.refusing(
                chosen,
                job -> !waits(job)
                        ? "Grid Engine cannot change the time limit of a job that has started."
                        : requests(job)
                                .filter(request -> !REQUEST.matcher(request).matches())
                                .findFirst()
                                .map(request ->
                                        "Its request " + Words.quote(request) + " could not be given again unchanged.")
                                .orElse(null));
        Set<String> numbers = numbers(without(refused));
        List<String> warnings = JobPlans.about(
                JobPlans.ids(all, job -> !waits(job) && numbers.contains(TaskIds.number(job.id()))),
                "Tasks that have started keep their old limit, though Grid Engine will show the new one");
        return plan(refused, Alterations::waits, job -> List.of("-l", limited(job, seconds)), warnings);
    }

    /** -l replaces all of a job's hard requests, so the others are given again. */
    private static String limited(Job job, String seconds) {
        return Stream.concat(
                        requests(job).filter(request -> !request.startsWith("h_rt=")),
                        seconds.equals(JobVerb.UNLIMITED) ? Stream.empty() : Stream.of("h_rt=" + seconds))
                .collect(Collectors.joining(","));
    }

    private static Stream<String> requests(Job job) {
        return Stream.ofNullable(job.extra().get(Extras.REQUESTS)).flatMap(all -> Stream.of(all.split(",", -1)));
    }

    private List<Job> without(Map<String, String> refused) {
        return chosen.stream().filter(job -> !refused.containsKey(job.id())).toList();
    }

    /** @param affected which tasks of an altered array the change matters to */
    private Plan plan(
            Map<String, String> refused,
            Predicate<Job> affected,
            Function<Job, List<String>> options,
            List<String> warnings) {
        List<Job> jobs = without(refused);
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
                steps, Stream.concat(widened.stream(), warnings.stream()).toList(), refused);
    }

    private static Set<String> numbers(List<Job> jobs) {
        return jobs.stream().map(job -> TaskIds.number(job.id())).collect(Collectors.toSet());
    }

    private static boolean waits(Job job) {
        return job.state() == JobState.PENDING;
    }
}
