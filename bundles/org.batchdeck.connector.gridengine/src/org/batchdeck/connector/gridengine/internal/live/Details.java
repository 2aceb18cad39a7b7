package org.batchdeck.connector.gridengine.internal.live;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.transport.Shell;
import org.jspecify.annotations.Nullable;

/**
 * What only {@code qstat -j} tells of a job.
 *
 * @param begin the earliest start that it asked for
 * @param concurrency how many of its tasks may run at once; 0 for any number
 * @param errors why a task is in its error state, by the task's number, which is 1 for a job that is no array
 * @param usage what each running task has used, by its number in the same way
 * @param merged whether its errors go to its output
 */
record Details(
        @Nullable String group,
        @Nullable Instant submit,
        @Nullable Instant begin,
        int concurrency,
        Map<String, String> errors,
        Map<String, String> extra,
        @Nullable String reservation,
        @Nullable Instant deadline,
        JobDetails.Program program,
        Map<String, Map<String, Double>> usage,
        boolean merged,
        @Nullable String home,
        @Nullable String submittedIn) {
    static final double GIB = 1L << 30;
    static final Details UNKNOWN = new Details(
            null,
            null,
            null,
            0,
            Map.of(),
            Map.of(),
            null,
            null,
            JobDetails.Program.UNKNOWN,
            Map.of(),
            false,
            null,
            null);

    /**
     * By job number.
     *
     * @param jobs a number, or {@code *}
     */
    static Map<String, Details> read(Commands commands, String jobs) {
        Map<String, Details> details = new HashMap<>();
        scan(
                commands,
                jobs,
                job -> Optional.ofNullable(job.text("JB_job_number"))
                        .ifPresent(number -> details.put(number, of(job))));
        return details;
    }

    /** Gives each job's element as it arrives, and the scheduler's messages, which have no job number. */
    static void scan(Commands commands, String jobs, Consumer<Element> records) {
        commands.xml(
                List.of("qstat", "-xml", "-j", jobs),
                Set.of("detailed_job_info", "unknown_jobs"),
                element -> element.within("djob_info").isPresent()
                        || element.within("SME_message_list").isPresent(),
                records);
    }

    /** What was known of a task's use, with what this adds. */
    JobDetails.Use use(String task, JobDetails.Use known) {
        Map<String, Double> used = usage.getOrDefault(task, Map.of());
        double peak = used.getOrDefault("maxvmem", 0.0);
        Double memory = used.get("mem");
        return new JobDetails.Use(
                null,
                known.master(),
                null,
                used.containsKey("cpu") ? used.get("cpu") : known.cpuSeconds(),
                peak > 0 ? Long.valueOf(Math.round(peak)) : known.peakMemoryBytes(),
                memory == null ? known.memoryByteSeconds() : Double.valueOf(memory * GIB));
    }

    private static Details of(Element job) {
        Map<String, String> extra = new HashMap<>();
        extra.put(Extras.SCRIPT, Objects.toString(job.text("JB_script_file"), ""));
        Optional.ofNullable(job.text("JB_cwd")).ifPresent(folder -> extra.put("cwd", folder));
        Optional.ofNullable(job.text("JB_account")).ifPresent(account -> extra.put("account string", account));
        for (Element variable : job.entries("JB_context")) {
            String value = variable.text("VA_value");
            if (Job.COMMENT.equals(variable.text("VA_variable")) && value != null) {
                extra.put(Job.COMMENT, value);
            }
        }
        Map<String, String> errors = new HashMap<>();
        Map<String, Map<String, Double>> usage = new HashMap<>();
        for (Element task : job.entries("JB_ja_tasks")) {
            usage.put(Objects.toString(task.text("JAT_task_number"), ""), usage(task));
            task.entries("JAT_message_list")
                    .forEach(message -> errors.put(
                            Objects.toString(task.text("JAT_task_number"), ""),
                            Objects.toString(message.text("QIM_message"), "")));
        }
        boolean merged = "true".equals(job.text("JB_merge_stderr"));
        return new Details(
                job.text("JB_group"),
                Amounts.epoch(job.text("JB_submission_time")),
                Amounts.epoch(job.text("JB_execution_time")),
                Objects.requireNonNullElse(Amounts.count(job.text("JB_ja_task_concurrency")), 0),
                Map.copyOf(errors),
                Map.copyOf(extra),
                "0".equals(job.text("JB_ar")) ? null : job.text("JB_ar"),
                Amounts.epoch(job.text("JB_deadline")),
                new JobDetails.Program(
                        command(job),
                        job.text("JB_cwd"),
                        path(job, "JB_stdin_path_list"),
                        path(job, "JB_stdout_path_list"),
                        path(job, merged ? "JB_stdout_path_list" : "JB_stderr_path_list"),
                        null),
                usage,
                merged,
                submitted(job, "HOME"),
                submitted(job, "WORKDIR"));
    }

    /** A parallel job's tasks on other hosts have their own figures, which add to its script's. */
    private static Map<String, Double> usage(Element task) {
        Map<String, Double> usage = new HashMap<>();
        Stream.concat(
                        task.entries("JAT_scaled_usage_list").stream(),
                        task.entries("JAT_task_list").stream()
                                .flatMap(part -> part.entries("PET_scaled_usage").stream()))
                .forEach(figure -> Optional.ofNullable(Amounts.number(figure.text("UA_value")))
                        .ifPresent(value ->
                                usage.merge(Objects.toString(figure.text("UA_name"), ""), value, Double::sum)));
        return usage;
    }

    private static @Nullable String command(Element job) {
        String script = job.text("JB_script_file");
        return script == null
                ? null
                : Shell.quote(Stream.concat(
                                Stream.of(script),
                                job.entries("JB_job_args").stream()
                                        .map(word -> Objects.toString(word.text("ST_name"), "")))
                        .toList());
    }

    /** A job may name a path for each host; this is the one for all others. */
    private static @Nullable String path(Element job, String list) {
        return job.entries(list).stream()
                .filter(path -> path.text("PN_host") == null)
                .findFirst()
                .map(path -> path.text("PN_path"))
                .orElse(null);
    }

    /** One of the variables that qsub notes of where it was called. */
    private static @Nullable String submitted(Element job, String name) {
        return job.entries("JB_env_list").stream()
                .filter(variable -> ("__SGE_PREFIX__O_" + name).equals(variable.text("VA_variable")))
                .findFirst()
                .map(variable -> variable.text("VA_value"))
                .orElse(null);
    }
}
