package org.batchdeck.connector.slurm.internal.live;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The commands for an action on jobs. */
final class JobControl {
    static final long HIGHEST_PRIORITY = 4_294_967_293L;
    private static final int COMMENT_BYTES = 1024;

    /** Slurm shows a longer limit as INVALID, and a far longer one wraps around to a few minutes. */
    static final Duration LONGEST_LIMIT = Duration.ofDays(365);

    /** The controller waits for accounting after each job that it changes. */
    private static final Duration PER_JOB = Duration.ofMillis(500);

    private JobControl() {}

    static Plan rerun(RerunAction ended) {
        // These ids come from the history, which an import may have filled with anything.
        Map<Boolean, List<String>> sound =
                ended.items().stream().collect(Collectors.partitioningBy(id -> id.matches("\\d+([_+]\\d+)?")));
        return new Plan(
                Plan.inBulk(
                        sound.getOrDefault(true, List.of()),
                        some -> Commands.call(
                                        Commands.LONG.plus(PER_JOB.multipliedBy(some.size())),
                                        List.of("scontrol", "requeue", String.join(",", some)))
                                .asPrivileged()),
                List.of(
                        "Slurm requeues only batch jobs that allow it, and forgets an ended job after MinJobAge, by default five minutes."),
                sound.getOrDefault(false, List.of()).stream()
                        .collect(Collectors.toMap(id -> id, id -> "This is not a Slurm job's id.")));
    }

    static Plan plan(JobAction asked, Snapshot before) {
        if (asked.verb() == JobVerb.RELEASE_NODES) {
            return Shrinking.plan(asked, before);
        }
        Map<String, String> refused = new LinkedHashMap<>();
        asked.jobsIn(before).forEach((id, job) -> {
            if (asked.verb() == JobVerb.SET_PRIORITY
                    && Objects.equals(job.standing().priority(), 0L)) {
                refused.put(id, "Slurm refuses a priority for a held job; release it first.");
            }
        });
        JobAction action = asked.only(
                asked.items().stream().filter(id -> !refused.containsKey(id)).toList());
        Targets targets = new Targets(action, before);
        List<Job> jobs = List.copyOf(action.jobsIn(before).values());
        List<Plan.Step> steps = new ArrayList<>();
        for (List<Job> alike : jobs.stream()
                .collect(Collectors.groupingBy(job -> lot(action, job), LinkedHashMap::new, Collectors.toList()))
                .values()) {
            steps.addAll(targets.steps(
                    alike,
                    (names, count) -> Commands.call(
                                    Commands.LONG.plus(PER_JOB.multipliedBy(count)),
                                    command(action, alike.getFirst(), names))
                            .asPrivileged()));
        }
        return new Plan(steps, jobs.isEmpty() ? List.of() : JobWarnings.of(action, jobs, targets), refused);
    }

    /** Whether the hold is one that the job's owner can release. */
    static boolean ownersHold(@Nullable String reason) {
        return "JobHeldUser".equals(reason) || "job requeued in held state".equals(reason);
    }

    /** Jobs share a command only if they have this in common. */
    private static Object lot(JobAction action, Job job) {
        return switch (action.verb()) {
            case RUN_NEXT -> job.credentials();
            // A signal cannot be read back, so one owner's refusal must not put the others' in doubt.
            case SIGNAL -> String.valueOf(job.credentials().user());
            case RESUME -> stopped(job);
            default -> "";
        };
    }

    private static List<String> command(JobAction action, Job sample, List<String> names) {
        String argument = action.argument();
        String list = String.join(",", names);
        return switch (action.verb()) {
            case HOLD -> List.of("scontrol", ownersHold(argument) ? "uhold" : "hold", list);
            case RELEASE -> List.of("scontrol", "release", list);
            case SUSPEND -> List.of("scontrol", "suspend", list);
            case RESUME -> stopped(sample) ? signal("CONT", names) : List.of("scontrol", "resume", list);
            case REQUEUE -> List.of("scontrol", "requeue", list);
            case RUN_NEXT -> List.of("scontrol", "top", list);
            case ADD_NODES, RELEASE_NODES -> throw Fault.failed("Slurm cannot resize this job.");
            case CANCEL -> Stream.concat(Stream.of("scancel"), names.stream()).toList();
            case SIGNAL -> signal(argument, names);
            case SET_PRIORITY -> update(list, "Priority=" + priority(argument));
            case SET_LIMIT -> update(list, "TimeLimit=" + minutes(argument));
            case SET_QOS -> update(list, "QOS=" + qos(argument));
            case SET_QUEUE -> update(list, "Partition=" + argument);
            case SET_COMMENT -> update(list, "Comment=" + comment(argument));
        };
    }

    /** Halted by a signal, which "scontrol resume" does not undo. */
    private static boolean stopped(Job job) {
        return job.nativeState().equals("STOPPED");
    }

    /** Without --full, a job that has no srun steps would silently get nothing. */
    private static List<String> signal(String name, List<String> names) {
        return Stream.concat(Stream.of("scancel", "--full", "--signal=" + name), names.stream())
                .toList();
    }

    private static List<String> update(String list, String setting) {
        return List.of("scontrol", "update", "JobId=" + list, setting);
    }

    private static long priority(String argument) {
        long priority = Long.parseLong(argument);
        if (priority < 0 || priority > HIGHEST_PRIORITY) {
            throw Fault.badInput(
                    "Slurm cannot take the priority " + priority + ": it must be from 0 to " + HIGHEST_PRIORITY + ".");
        }
        return priority;
    }

    private static String minutes(String argument) {
        if (argument.equals(JobVerb.UNLIMITED)) {
            return "UNLIMITED";
        }
        long seconds = Long.parseLong(argument);
        if (seconds < 1 || seconds > LONGEST_LIMIT.toSeconds()) {
            throw Fault.badInput("Slurm cannot take that time limit: give up to 365 days, or say unlimited.");
        }
        return Long.toString(Math.ceilDiv(seconds, 60));
    }

    /** Slurm would take capitals, and then show a name that is not the one asked for. */
    private static String qos(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (!name.equals(lower)) {
            throw Fault.badInput("Slurm's QoS have names in lower case: write " + Words.quote(lower) + ".");
        }
        return name;
    }

    private static String comment(String text) {
        if (text.getBytes(StandardCharsets.UTF_8).length > COMMENT_BYTES) {
            throw Fault.badInput("The comment is too long: Slurm takes up to 1,024 bytes.");
        }
        if (text.equals("(null)")) {
            throw Fault.badInput("The comment \"(null)\" cannot be set: it is how Slurm shows that there is none.");
        }
        return text;
    }
}
