package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.model.Forecast;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Output;

/** One job as sbatch is given it. */
final class Submission {
    private static final Pattern MADE = Pattern.compile("(?m)^(\\d+)(?:;\\S+)?$");
    private static final Pattern FORESEEN = Pattern.compile(
            "Job \\d+ to start at (\\d+)(?: a)? using (\\d+) processors on nodes (\\S+) in partition (\\S+)");
    private static final Map<String, String> MAIL = Map.of("start", "BEGIN", "end", "END", "failure", "FAIL");

    /** These would overrule the script's own directives, unseen by the preview. */
    private static final List<String> CLEARED = List.of("SBATCH_", "SLURM_CLUSTERS", "SLURM_HOSTFILE", "SLURM_HINT");

    private final Commands commands;
    private final SubmitAction action;
    private final Settings<JobSetting> settings;
    private final Caller caller;
    private final Optional<String> other;
    private final List<String> arguments = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    Submission(Commands commands, Caller caller, SubmitAction action) {
        this.commands = commands;
        this.caller = caller;
        this.action = action;
        settings = action.settings();
        other = settings.text(JobSetting.USER).filter(user -> !user.equals(caller.name()));
    }

    /** A job inherits sbatch's environment, so nothing is put into it. */
    Plan plan(Snapshot before) {
        Call call = call("--parsable", Map.of());
        Set<String> listed = before.get(Part.JOBS).stream()
                .flatMap(job ->
                        Stream.of(job.id(), job.whole(), job.extra().getOrDefault(JobField.RAW_ID.title(), job.id())))
                .collect(Collectors.toSet());
        List<String> gone = Stream.of(JobSetting.AFTER, JobSetting.AFTER_SUCCESS)
                .flatMap(setting -> settings.list(setting).stream())
                .filter(id -> !listed.contains(id))
                .toList();
        if (!gone.isEmpty()) {
            warnings.add("Slurm may ignore a dependency on a job that is not in the queue, however it ended: "
                    + Words.some(gone) + ".");
        }
        return new Plan(List.of(new Plan.Step(call, action.items(), MADE)), List.copyOf(warnings));
    }

    /** Those that its settings give, without the command and the script. */
    List<String> options() {
        settings.values().forEach(this::option);
        return List.copyOf(arguments);
    }

    /** Each core is asked for as a task, so srun would start a threaded program once for each. */
    static Optional<String> caveatFor(Settings<JobSetting> size) {
        long nodes = size.number(JobSetting.NODES).orElse(1L);
        return size.number(JobSetting.CORES)
                .filter(cores -> cores > nodes)
                .map(cores -> "The options and a resubmission ask for " + cores
                        + " tasks of one core. For a threaded program, submit with --ntasks=" + nodes
                        + " --cpus-per-task=" + Math.ceilDiv(cores, nodes) + " instead.");
    }

    Forecast forecast() {
        Output said = commands.transport().ask(call("--test-only", Map.of("SLURM_TIME_FORMAT", "%s")));
        String text = (said.errors() + "\n" + said.out()).strip();
        if (said.status() != 0) {
            String why = text.lines()
                    .map(line -> line.replaceFirst("^(sbatch: )?(error: |allocation failure: )?", "")
                            .replaceFirst("\\.$", ""))
                    .collect(Collectors.joining("; "));
            return new Forecast(false, null, null, "Slurm would not take it: " + why + ".");
        }
        Matcher start = FORESEEN.matcher(text);
        return start.find()
                ? new Forecast(
                        true,
                        Facts.time(start.group(1)),
                        NodeLists.valid(start.group(3)),
                        "Slurm would give it " + Words.count(Long.parseLong(start.group(2)), "core") + " in "
                                + start.group(4) + ".")
                : new Forecast(true, null, null, "Slurm would take it, and names no start.");
    }

    private Call call(String mode, Map<String, String> environment) {
        arguments.addAll(List.of("sbatch", mode));
        settings.values().forEach(this::option);
        List<String> conditions = new ArrayList<>();
        Map.of(JobSetting.AFTER, "afterany", JobSetting.AFTER_SUCCESS, "afterok")
                .forEach((setting, word) -> {
                    if (settings.has(setting)) {
                        conditions.add(word + ":" + ids(setting));
                    }
                });
        if (!conditions.isEmpty()) {
            add("dependency", conditions.stream().sorted().collect(Collectors.joining(",")));
        }
        other.ifPresentOrElse(this::asOther, this::asCaller);
        String script = path(JobSetting.SCRIPT);
        // A bare name would be looked for on the PATH, and a bare colon starts another component.
        arguments.add(script.contains("/") ? script : "./" + script);
        if (action.arguments().contains(":")) {
            throw JobSetting.ARGUMENTS.refusal("sbatch drops a colon that stands alone.");
        }
        arguments.addAll(action.arguments());
        return new Call(List.copyOf(arguments), environment, CLEARED, Commands.LONG, other.isPresent());
    }

    private void option(JobSetting setting, String value) {
        switch (setting) {
            case NAME -> add("job-name", value);
            case QUEUE -> add("partition", value);
            case DURATION -> add("time", minutes(Long.parseLong(value)));
            case CORES -> {
                if (Long.parseLong(value) < settings.number(JobSetting.NODES).orElse(1L)) {
                    throw setting.refusal("There are fewer cores than nodes.");
                }
                add("ntasks", value);
                // The script's own cores per task would multiply the number.
                add("cpus-per-task", 1);
            }
            case NODES -> add("nodes", value);
            case GPUS -> add("gres", "gpu:" + value);
            case MEMORY -> add("mem", Math.ceilDiv(Long.parseLong(value), Amounts.MIB) + "M");
            case FEATURES -> add("constraint", value.replace(',', '&'));
            case HOSTS -> add("nodelist", value);
            case START -> add("begin", Facts.spelled(Instant.parse(value)));
            case RESERVATION -> add("reservation", value);
            case ARRAY ->
                add(
                        "array",
                        value
                                + settings.text(JobSetting.ARRAY_RUNNING)
                                        .map("%"::concat)
                                        .orElse(""));
            case FOLDER -> add("chdir", path(setting));
            case INPUT -> add("input", path(setting));
            case OUTPUT -> add("output", path(setting));
            case ERRORS -> add("error", path(setting));
            case ACCOUNT -> add("account", value);
            case QOS -> add("qos", value);
            case PRIORITY -> add("priority", priority(Long.parseLong(value)));
            case HOLD -> arguments.addAll(settings.is(setting) ? List.of("--hold") : List.of());
            case RESTARTABLE -> arguments.add(settings.is(setting) ? "--requeue" : "--no-requeue");
            case MAIL ->
                add("mail-type", settings.list(setting).stream().map(MAIL::get).collect(Collectors.joining(",")));
            case MAIL_TO -> add("mail-user", value);
            case SCRIPT, ARGUMENTS, AFTER, AFTER_SUCCESS, ARRAY_RUNNING, USER, GROUP, SAMPLE_EVERY -> {}
            case TEMPLATE, SWAP, OS, ARCHITECTURE, PREEMPTIBLE, PREEMPTOR ->
                throw setting.refusal("Slurm has no such thing.");
        }
    }

    private void asOther(String user) {
        List<String> groups = Caller.groupsOf(commands, user);
        add("uid", user);
        // With --uid alone, the job would run in root's group.
        add(
                "gid",
                settings.text(JobSetting.GROUP)
                        .or(() -> Optional.ofNullable(groups)
                                .flatMap(all -> all.stream().findFirst()))
                        .orElseThrow(
                                () -> JobSetting.USER.refusal("The cluster knows no user " + Words.quote(user) + ".")));
        // NONE alone still passes on every SLURM_ variable, and a token may be among them.
        add("export", "NONE");
        add("export-file", "/dev/null");
        warnings.add(
                "Only root can submit for someone else. The script and its #SBATCH lines are read with root's rights; the job gets none of your environment.");
        if (!settings.has(JobSetting.FOLDER)) {
            warnings.add("Unless the script names a working folder, the job runs in yours, where " + user
                    + " may be unable to write.");
        }
    }

    private void asCaller() {
        List<String> groups = caller.groups();
        settings.text(JobSetting.GROUP)
                .filter(group -> groups == null || groups.indexOf(group) != 0)
                .ifPresent(group -> {
                    if (!caller.name().equals("root")) {
                        throw JobSetting.GROUP.refusal("Slurm lets only root choose a job's group.");
                    }
                    add("gid", group);
                });
    }

    /** No shell is there to expand a tilde. */
    private String path(JobSetting setting) {
        String path = settings.text(setting).orElseThrow();
        if (!path.startsWith("~")) {
            return path;
        }
        if (other.isPresent() || !path.matches("~(/.*)?")) {
            throw setting.refusal("Write the home folder out in full.");
        }
        return commands.transport().text(ClusterFiles.script("printf %s \"$HOME\"")) + path.substring(1);
    }

    private String ids(JobSetting setting) {
        for (String id : settings.list(setting)) {
            if (!id.matches("\\d{1,10}(_\\d{1,9})?")) {
                throw setting.refusal(Words.quote(id) + " is not the number of a Slurm job, array or task.");
            }
        }
        return String.join(":", settings.list(setting));
    }

    private long minutes(long seconds) {
        if (seconds > JobControl.LONGEST_LIMIT.toSeconds()) {
            throw JobSetting.DURATION.refusal("Slurm takes up to 365 days.");
        }
        return Math.ceilDiv(seconds, 60);
    }

    private long priority(long priority) {
        if (priority < 1 || priority > JobControl.HIGHEST_PRIORITY) {
            throw JobSetting.PRIORITY.refusal("Slurm takes 1 to " + JobControl.HIGHEST_PRIORITY + ".");
        }
        if (other.isEmpty() && !caller.operator()) {
            throw JobSetting.PRIORITY.refusal("Slurm heeds it only from operators and administrators.");
        }
        return priority;
    }

    private void add(String option, Object value) {
        arguments.add("--" + option + "=" + value);
    }
}
