package org.batchdeck.connector.gridengine.internal.live;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.model.Job;
import org.jspecify.annotations.Nullable;

/**
 * What only {@code qstat -j} tells of a job.
 *
 * @param begin the earliest start that it asked for
 * @param concurrency how many of its tasks may run at once; 0 for any number
 * @param errors why a task is in its error state, by the task's number, which is 1 for a job that is no array
 */
record Details(
        @Nullable String group,
        @Nullable Instant submit,
        @Nullable Instant begin,
        int concurrency,
        Map<String, String> errors,
        Map<String, String> extra) {
    static final Details UNKNOWN = new Details(null, null, null, 0, Map.of(), Map.of());

    /** By job number. */
    static Map<String, Details> read(Commands commands) {
        Map<String, Details> details = new HashMap<>();
        commands.xml(
                List.of("qstat", "-xml", "-j", "*"),
                Set.of("detailed_job_info", "unknown_jobs"),
                element -> element.within("djob_info").isPresent()
                        || element.within("SME_message_list").isPresent(),
                job -> Optional.ofNullable(job.text("JB_job_number"))
                        .ifPresent(number -> details.put(number, of(job))));
        return details;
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
        for (Element task : job.entries("JB_ja_tasks")) {
            task.entries("JAT_message_list")
                    .forEach(message -> errors.put(
                            Objects.toString(task.text("JAT_task_number"), ""),
                            Objects.toString(message.text("QIM_message"), "")));
        }
        return new Details(
                job.text("JB_group"),
                Amounts.epoch(job.text("JB_submission_time")),
                Amounts.epoch(job.text("JB_execution_time")),
                Objects.requireNonNullElse(Amounts.count(job.text("JB_ja_task_concurrency")), 0),
                Map.copyOf(errors),
                Map.copyOf(extra));
    }
}
