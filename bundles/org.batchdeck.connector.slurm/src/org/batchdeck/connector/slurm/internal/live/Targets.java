package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;

/** Names jobs as Slurm's commands want them, and knows which others those names reach. */
final class Targets {
    /** Far below the 128 KiB that one argument, and so a command sent over SSH, may have. */
    private static final int LETTERS_PER_STEP = 50_000;

    /** Each name is one request, and the controller answers nobody else while it writes those tasks to accounting. */
    private static final int TASKS_PER_NAME = 20;

    /** Anything else, scontrol might take for a job's name. */
    private static final Pattern ID = Pattern.compile("\\d{1,10}([_+]\\d{1,9})?");

    private final JobVerb verb;
    /** By a record's or a heterogeneous job's number, the listed jobs that share it and were not asked for. */
    private final Map<String, List<String>> unasked = new HashMap<>();

    Targets(JobAction action, Snapshot before) {
        verb = action.verb();
        action.items().forEach(Targets::checked);
        Set<String> asked = new HashSet<>(action.items());
        for (Job job : before.get(Part.JOBS)) {
            if (!asked.contains(job.id()) && (isTask(job) || isComponent(job))) {
                unasked.computeIfAbsent(family(job), key -> new ArrayList<>()).add(job.id());
            }
        }
    }

    /** As few steps as a command line's length allows. The command is given the names and the number of jobs. */
    List<Plan.Step> steps(List<Job> jobs, BiFunction<List<String>, Integer, Call> command) {
        List<Plan.Step> steps = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<String> items = new ArrayList<>();
        int letters = 0;
        for (Iterator<Map.Entry<String, List<Job>>> all = named(jobs).entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<String, List<Job>> target = all.next();
            names.add(target.getKey());
            target.getValue().forEach(job -> items.add(job.id()));
            letters += target.getKey().length() + 1;
            if (letters >= LETTERS_PER_STEP || !all.hasNext()) {
                steps.add(new Plan.Step(command.apply(List.copyOf(names), items.size()), List.copyOf(items)));
                names.clear();
                items.clear();
                letters = 0;
            }
        }
        return steps;
    }

    /** The jobs that were not asked for, and that these jobs' names reach all the same. */
    List<String> alsoReached(List<Job> jobs) {
        return relatives(jobs.stream().filter(job -> verb == JobVerb.RUN_NEXT ? isTask(job) : takesWhole(job)));
    }

    /** The components that were not asked for, of these jobs. */
    List<String> otherComponents(List<Job> jobs) {
        return relatives(jobs.stream().filter(Targets::isComponent));
    }

    /** How many records the controller changes. Waiting tasks share one, until only some of them are changed. */
    long records(List<Job> jobs) {
        return jobs.stream()
                .map(job -> isTask(job) && !unasked.containsKey(family(job)) ? family(job) : job.id())
                .distinct()
                .count();
    }

    private Map<String, List<Job>> named(List<Job> jobs) {
        Map<String, List<Job>> named = new LinkedHashMap<>();
        Map<String, List<Job>> sharingARecord = new LinkedHashMap<>();
        Set<String> whole =
                jobs.stream().filter(this::takesWhole).map(Targets::number).collect(Collectors.toSet());
        for (Job job : jobs) {
            if (verb == JobVerb.RUN_NEXT) {
                // "top" knows neither ranges nor components, only records.
                add(named, checked(record(job)), job);
            } else if (isTask(job)) {
                add(sharingARecord, record(job), job);
            } else {
                add(named, whole.contains(number(job)) ? number(job) : job.id(), job);
            }
        }
        Map<String, List<Job>> byArray = new LinkedHashMap<>();
        sharingARecord.forEach((record, tasks) -> {
            // Named all at once they stay one record, which takes no longer than a single job.
            String name = ranges(tasks);
            if (tasks.size() > 1 && !unasked.containsKey(record) && name.length() < LETTERS_PER_STEP) {
                named.put(name, tasks);
            } else {
                tasks.forEach(task -> add(byArray, number(task), task));
            }
        });
        for (List<Job> tasks : byArray.values()) {
            for (int from = 0; from < tasks.size(); from += TASKS_PER_NAME) {
                List<Job> some = tasks.subList(from, Math.min(tasks.size(), from + TASKS_PER_NAME));
                named.put(ranges(some), some);
            }
        }
        return named;
    }

    /** Whether Slurm does this to a component only by doing it to its whole job. */
    private boolean takesWhole(Job job) {
        return isComponent(job)
                && switch (verb) {
                    case SUSPEND, RESUME, REQUEUE -> true;
                    case CANCEL, SIGNAL -> job.id().endsWith("+0");
                    default -> false;
                };
    }

    private List<String> relatives(Stream<Job> jobs) {
        return jobs.map(Targets::family)
                .distinct()
                .flatMap(family -> unasked.getOrDefault(family, List.of()).stream())
                .toList();
    }

    /** Such as {@code 12_[1-3,7]}. The array's bare number would also reach tasks that have ended. */
    private static String ranges(List<Job> tasks) {
        if (tasks.size() == 1) {
            return tasks.getFirst().id();
        }
        int[] indexes = tasks.stream()
                .mapToInt(task -> Integer.parseInt(task.id().substring(task.id().indexOf('_') + 1)))
                .sorted()
                .toArray();
        StringJoiner ranges = new StringJoiner(",", number(tasks.getFirst()) + "_[", "]");
        int first = 0;
        for (int last = 0; last < indexes.length; last++) {
            if (last + 1 == indexes.length || indexes[last + 1] != indexes[last] + 1) {
                ranges.add(indexes[first] + (first == last ? "" : "-" + indexes[last]));
                first = last + 1;
            }
        }
        return ranges.toString();
    }

    private static void add(Map<String, List<Job>> groups, String key, Job job) {
        groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(job);
    }

    static String checked(String id) {
        if (!ID.matcher(id).matches()) {
            throw Fault.badInput(Words.quote(id) + " is not the id of a single Slurm job.");
        }
        return id;
    }

    private static String family(Job job) {
        return isTask(job) ? record(job) : number(job);
    }

    private static String record(Job job) {
        return job.extra().getOrDefault(JobField.RAW_ID.title(), job.id());
    }

    private static String number(Job job) {
        return job.id().substring(0, Numbers.endOfDigits(job.id(), 0));
    }

    private static boolean isTask(Job job) {
        return job.id().contains("_");
    }

    private static boolean isComponent(Job job) {
        return job.id().contains("+");
    }
}
