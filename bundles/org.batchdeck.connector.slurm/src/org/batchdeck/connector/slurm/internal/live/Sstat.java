package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.Meter;

/**
 * Running jobs' steps, as sstat adds them up. It has each step's nodes measure anew, whatever JobAcctGatherFrequency is.
 *
 * @param prefixed whether the connection has a privilege prefix
 */
record Sstat(Commands commands, Supplier<Config> config, Supplier<Caller> caller, boolean prefixed) implements Meter {
    /** It asks the controller and the nodes about each job in turn. */
    private static final int JOBS_PER_CALL = 50;

    private static final Pattern STEP =
            Pattern.compile("(\\d+)(?:[_+]\\d+)?\\.([\\w+]+)\\|(\\d{1,9})\\|([^|]*)\\|([^|]*)\\|([^|]*)");
    private static final Pattern FAILED_STEP = Pattern.compile("StepId=(\\d+)");

    @Override
    public String name() {
        return "sstat";
    }

    @Override
    public int jobsPerCall() {
        return JOBS_PER_CALL;
    }

    @Override
    public Duration refresh() {
        return Duration.ZERO;
    }

    @Override
    public Optional<String> whyNot(Job job) {
        if (config.get().settings().getOrDefault("JobAcctGatherType", "none").endsWith("none")) {
            return Optional.of("Slurm measures no jobs here: JobAcctGatherType is not set.");
        }
        return prefixed || mayRead(job)
                ? Optional.empty()
                : Optional.of(
                        "Slurm tells a job's use only to its owner and to root, and the connection has no privilege prefix.");
    }

    @Override
    public Map<String, List<Step>> read(List<Job> jobs) {
        Map<String, Job> byNumber = new LinkedHashMap<>();
        jobs.forEach(job -> byNumber.put(
                Targets.checked(Objects.requireNonNullElse(job.details().use().ownId(), job.id())), job));
        return stepsIn(
                commands.ask(
                        !jobs.stream().allMatch(this::mayRead),
                        "sstat",
                        "--allsteps",
                        "--noheader",
                        "--parsable2",
                        "--noconvert",
                        "--jobs=" + String.join(",", byNumber.keySet()),
                        "--format=JobID,NTasks,Nodelist,TRESUsageInTot,TRESUsageOutTot"),
                byNumber);
    }

    /** sstat exits with 0 whatever it could not read, and names such steps among its errors. */
    static Map<String, List<Step>> stepsIn(Output said, Map<String, Job> byNumber) {
        if (said.out().isBlank() && (said.status() != 0 || said.errors().contains("Invalid user id"))) {
            throw Fault.failed("sstat failed: "
                    + Words.oneLine(said.errors().strip().lines().findFirst().orElse("exit status " + said.status()))
                    + ".");
        }
        Set<String> partial = FAILED_STEP
                .matcher(said.errors())
                .results()
                .map(step -> step.group(1))
                .collect(Collectors.toCollection(HashSet::new));
        List<MatchResult> rows = said.out()
                .lines()
                .flatMap(line -> Stream.of(STEP.matcher(line)).filter(Matcher::matches))
                .map(Matcher::toMatchResult)
                .toList();
        if (said.out().length() >= Output.KEPT && !rows.isEmpty()) {
            partial.add(rows.getLast().group(1));
        }
        Map<String, List<Step>> steps = new HashMap<>();
        for (MatchResult row : rows) {
            // The extern step only holds logins and the like, and its figures may be nonsense.
            if (byNumber.get(row.group(1)) instanceof Job job
                    && !row.group(2).equals("extern")
                    && row.group(5).contains("cpu=")) {
                try {
                    Step step = new Step(
                            row.group(2),
                            row.group(4).matches("[\\w.-]+") ? row.group(4) : null,
                            Integer.parseInt(row.group(3)),
                            values(job, row.group(5), row.group(6)));
                    steps.computeIfAbsent(job.id(), key -> new ArrayList<>()).add(step);
                } catch (BadValue e) {
                    partial.add(row.group(1));
                }
            }
        }
        partial.stream()
                .flatMap(number -> Stream.ofNullable(byNumber.get(number)))
                .forEach(job -> steps.remove(job.id()));
        return steps;
    }

    /** Since 23.02, Slurm may add up the percentages of the GPUs' use, and their memory. */
    private static Map<JobGauge, Double> values(Job job, String in, String out) {
        Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
        item(in, "cpu").map(Amounts::seconds).ifPresent(seconds -> values.put(JobGauge.CPU, seconds));
        amount(in, "mem").ifPresent(bytes -> values.put(JobGauge.MEMORY, bytes));
        amount(in, "fs/disk").ifPresent(bytes -> values.put(JobGauge.READS, bytes));
        amount(out, "fs/disk").ifPresent(bytes -> values.put(JobGauge.WRITES, bytes));
        int gpus = Objects.requireNonNullElse(job.resources().gpus(), 0);
        if (gpus > 0) {
            amount(in, "gres/gpuutil").ifPresent(percent -> values.put(JobGauge.GPU_USE, percent / 100 / gpus));
            amount(in, "gres/gpumem").ifPresent(bytes -> values.put(JobGauge.GPU_MEMORY, bytes));
        }
        return values;
    }

    private static Optional<Double> amount(String list, String name) {
        return item(list, name).map(text -> Amounts.bytes(text, 1)).map(Long::doubleValue);
    }

    private static Optional<String> item(String list, String name) {
        return Stream.of(list.split(","))
                .filter(item -> item.startsWith(name + "="))
                .findFirst()
                .map(item -> item.substring(name.length() + 1));
    }

    private boolean mayRead(Job job) {
        return caller.get().superuser()
                || caller.get().name().equals(job.credentials().user());
    }
}
