package org.batchdeck.connector.gridengine.internal.live;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Extras;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.ClusterFiles;
import org.jspecify.annotations.Nullable;

/** All that can be learnt of one job: {@code qstat -j}, and the files that it names. */
public final class Inspection {
    private static final Pattern FACT = Pattern.compile("([a-z][^:]{0,40}):\\s*(.*)");
    private static final Pattern OF_A_TASK = Pattern.compile("(.+?) +(\\d+)");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(HOME|USER|JOB_ID|JOB_NAME|HOSTNAME|TASK_ID)");

    private final Job job;
    private final String number;

    /** Null for a job that is no array. */
    private final @Nullable String task;

    private final ClusterFiles files;
    private final Instant now;
    private final Map<String, String> facts = new LinkedHashMap<>();

    private Inspection(Job job, Commands commands, Instant now) {
        this.job = job;
        this.now = now;
        number = TaskIds.number(job.id());
        task = number.equals(job.id()) ? null : job.id().substring(number.length() + 1);
        files = new ClusterFiles(commands.transport());
    }

    public static Dossier of(Job job, Commands commands, Instant now) {
        Inspection it = new Inspection(job, commands, now);
        Details details;
        try {
            details = Details.read(commands, it.number).get(it.number);
            if (details == null) {
                throw Fault.failed("Job " + it.number + " has left the queue.");
            }
            it.readFacts(commands.text("qstat", "-j", it.number));
        } catch (Fault e) {
            Reading<String> none = Reading.failed(e.sentence(), now);
            return new Dossier(job.details(), Map.of(), none, none, none);
        }
        JobDetails.Program program = details.program();
        return new Dossier(
                it.completed(details),
                Collections.unmodifiableMap(it.facts),
                it.script(details),
                it.tail(details, program.output(), "o"),
                details.merged()
                        ? Reading.failed("Its errors go to its output.", now)
                        : it.tail(details, program.errors(), "e"));
    }

    private JobDetails completed(Details details) {
        JobDetails.Asked asked = job.details().asked();
        JobDetails.Use use = job.details().use();
        return new JobDetails(
                new JobDetails.Asked(
                        asked.nodes(),
                        asked.tasks(),
                        asked.perTask(),
                        asked.perNode(),
                        asked.requiredHosts(),
                        asked.excludedHosts(),
                        asked.features(),
                        details.reservation(),
                        details.deadline(),
                        asked.dependencies()),
                details.program(),
                job.times().start() == null ? use : details.use(Objects.requireNonNullElse(task, "1"), use));
    }

    /** Of an array's lines for each task, only this task's are kept. The times are in UTC, and say so. */
    private void readFacts(String text) {
        String label = null;
        for (String line : text.lines().toList()) {
            Matcher fact = FACT.matcher(line);
            if (fact.matches()) {
                Matcher own = OF_A_TASK.matcher(fact.group(1));
                label = !own.matches()
                        ? fact.group(1)
                        : own.group(2).equals(Objects.requireNonNullElse(task, "1")) ? own.group(1) : null;
                // A job's environment often holds its owner's secrets.
                label = "env_list".equals(label) ? null : label;
            }
            if (label != null && !line.isBlank()) {
                String zone =
                        Set.of("submission_time", "execution_time", "deadline").contains(label) ? " UTC" : "";
                facts.merge(
                        label,
                        (fact.matches() ? fact.group(2) : line).strip() + zone,
                        (first, more) -> first + "\n" + more);
            }
        }
    }

    /** No command prints the qmaster's own copy, which its spool may keep in a database. */
    private Reading<String> script(Details details) {
        String script = details.extra().getOrDefault(Extras.SCRIPT, "");
        if (facts.getOrDefault("job_type", "").contains("binary") || script.isEmpty()) {
            return Reading.failed("It runs a command, not a script.", now);
        } else if (script.equals("STDIN")) {
            return Reading.failed("Its script was piped to qsub, and Grid Engine does not show its copy.", now);
        }
        String path = within(details.submittedIn(), script);
        Reading<String> file = files.tail(path, now);
        return file.value() == null
                ? file
                : file.partly("This is " + Words.oneLine(path)
                        + " as it is now; Grid Engine runs the copy that it took at submission."
                        + (file.partial() == null ? "" : " " + file.partial()));
    }

    /** @param kind the letter in a default name */
    private Reading<String> tail(Details details, @Nullable String given, String kind) {
        if (job.state() == JobState.PENDING && !job.nativeState().contains("R")) {
            return Reading.failed("It has not started.", now);
        }
        String home = Objects.toString(details.home(), "");
        String folder = resolved(Objects.requireNonNullElse(details.program().folder(), home), home);
        String path = given == null ? folder : within(folder, resolved(given, home));
        if (!path.startsWith("/")) {
            return Reading.failed("Grid Engine does not tell which folder it runs in.", now);
        }
        String name = job.name() + "." + kind + number + (task == null ? "" : "." + task);
        return files.tail(given == null || isFolder(path) ? within(path, name) : path, now);
    }

    private boolean isFolder(String path) {
        try {
            return files.transport()
                            .ask(ClusterFiles.script("[ -d \"$1\" ]", path))
                            .status()
                    == 0;
        } catch (Fault e) {
            // Reading it fails in the same way, and says why.
            return false;
        }
    }

    private String resolved(String path, String home) {
        return PLACEHOLDER
                .matcher(path.replaceFirst("^~(?=/|$)", "\\$HOME"))
                .replaceAll(found -> Matcher.quoteReplacement(Objects.requireNonNullElse(
                        switch (found.group(1)) {
                            case "HOME" -> home;
                            case "USER" -> job.credentials().user();
                            case "JOB_ID" -> number;
                            case "JOB_NAME" -> job.name();
                            case "HOSTNAME" -> job.details().use().master();
                            default -> Objects.requireNonNullElse(task, "0");
                        },
                        found.group())));
    }

    private static String within(@Nullable String folder, String path) {
        return path.startsWith("/") || folder == null || folder.isEmpty()
                ? path
                : folder.replaceFirst("/$", "") + "/" + path;
    }
}
