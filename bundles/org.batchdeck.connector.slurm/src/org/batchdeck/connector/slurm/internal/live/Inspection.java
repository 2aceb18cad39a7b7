package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Output;
import org.jspecify.annotations.Nullable;

/** Asks about one job. The connection's privilege prefix is used only where Slurm would refuse the caller. */
record Inspection(Commands commands, Config config, Caller caller, Job job, Instant now) {
    private static final Set<String> PROSE = Set.of(
            "JobName",
            "Command",
            "WorkDir",
            "Comment",
            "AdminComment",
            "SystemComment",
            "StdErr",
            "StdIn",
            "StdOut",
            "Extra",
            "SubmitLine");

    Dossier dossier() {
        Map<String, String> facts = facts();
        JobDetails listed = job.details();
        JobDetails.Asked asked = listed.asked();
        StepUse steps = job.state() == JobState.RUNNING
                ? StepUse.read(commands, ownId(), config.accounting(), !own() && !caller.superuser())
                : StepUse.UNKNOWN;
        JobDetails details = new JobDetails(
                new JobDetails.Asked(
                        asked.nodes(),
                        asked.tasks(),
                        asked.perTask(),
                        asked.perNode(),
                        asked.requiredHosts(),
                        NodeLists.valid(facts.getOrDefault("ExcNodeList", "")),
                        asked.features(),
                        asked.reservation(),
                        asked.deadline(),
                        asked.dependencies()),
                listed.program(),
                new JobDetails.Use(
                        listed.use().ownId(),
                        listed.use().master(),
                        suspended(facts),
                        steps.cpuSeconds(),
                        steps.peakMemoryBytes(),
                        null));
        facts.replaceAll((key, value) -> {
            Instant time = key.matches(".*Time|Deadline|LastSchedEval") ? Facts.time(value) : null;
            return time == null ? value : time.toString();
        });
        facts.putAll(steps.facts());
        Reading<String> output = tail(listed.program().output());
        boolean joined =
                Objects.equals(listed.program().output(), listed.program().errors());
        return new Dossier(
                details,
                Collections.unmodifiableMap(facts),
                script(),
                output,
                joined ? output : tail(listed.program().errors()));
    }

    /** Of a job that the controller has forgotten meanwhile, what the list had. */
    private Map<String, String> facts() {
        try {
            String text = commands.text(
                    "scontrol", "--local", "--all", "show", "job", job.id().contains("_") ? job.id() : ownId());
            if (job.id().contains("+")) {
                // The first component's number stands for all of them.
                text = Stream.of(text.split("\\n\\s*\\n(?=JobId=)"))
                        .filter(record -> record.startsWith("JobId=" + ownId() + " "))
                        .findFirst()
                        .orElse("");
            }
            Map<String, String> known = new HashMap<>(job.extra());
            known.put("JobName", job.name());
            return Facts.parse(text, PROSE, known);
        } catch (Fault e) {
            return new TreeMap<>(job.extra());
        }
    }

    /** Unlike the list, this also tells of a job that has no time limit. */
    private @Nullable Long suspended(Map<String, String> facts) {
        Instant start = Facts.time(facts.get("StartTime"));
        Instant resumed = Facts.time(facts.get("SuspendTime"));
        String ran = facts.getOrDefault("SecsPreSuspend", "");
        if (!"RUNNING".equals(facts.get("JobState")) || start == null || !ran.matches("\\d{1,12}")) {
            return job.details().use().suspendedSeconds();
        }
        return resumed == null ? 0 : Duration.between(start, resumed).toSeconds() - Long.parseLong(ran);
    }

    private Reading<String> script() {
        if (job.details().program().output() == null) {
            return Reading.failed("It is not a batch job, so it has no script.", now);
        }
        try {
            Output said = commands.ask(
                    !own() && !caller.operator(),
                    "scontrol",
                    "--local",
                    "write",
                    "batch_script",
                    job.id().contains("+") ? Targets.checked(job.whole()) : ownId(),
                    "-");
            return said.status() != 0 || said.out().isEmpty()
                    ? Reading.failed(
                            "Slurm does not give the script: "
                                    + Words.oneLine(said.errors().strip()) + ".",
                            now)
                    : Reading.of(said.out(), now)
                            .partly(said.out().length() >= Output.KEPT ? "This is only its start." : null);
        } catch (Fault e) {
            return Reading.failed(e.sentence(), now);
        }
    }

    private Reading<String> tail(@Nullable String path) {
        if (path == null) {
            return Reading.failed("It is not a batch job, so Slurm keeps no file of its output.", now);
        }
        if (job.id().contains("+") && !job.id().endsWith("+0")) {
            return Reading.failed("The script runs in component " + job.whole() + "+0, which has its output.", now);
        }
        // A file of that name would be some earlier job's.
        if (job.state() == JobState.PENDING
                && Objects.requireNonNullElse(job.standing().restarts(), 0) == 0) {
            return Reading.failed("The job has not started.", now);
        }
        try {
            return new ClusterFiles(commands.transport()).tail(FileNames.resolve(path, job, this::host), now);
        } catch (Fault e) {
            return Reading.failed(e.sentence(), now);
        }
    }

    private String host() {
        String master = job.details().use().master();
        if (master == null) {
            throw Fault.failed("The file is named after a node, and the job has none.");
        }
        return Facts.parse(commands.text("scontrol", "--all", "show", "node", master), Set.of(), Map.of())
                .getOrDefault("NodeHostName", master)
                .replaceFirst("\\..*", "");
    }

    private boolean own() {
        return caller.name().equals(job.credentials().user());
    }

    private String ownId() {
        return Targets.checked(Objects.requireNonNullElse(job.details().use().ownId(), job.id()));
    }
}
