package org.batchdeck.connector.gridengine.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.TaskIds;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.Meter;
import org.jspecify.annotations.Nullable;

/** Running jobs' usage, as their hosts last reported it to the qmaster. */
public final class JobUsage implements Meter {
    private static final int JOBS_PER_CALL = 500;
    /** Grid Engine's own default, for where qconf is denied. */
    private static final Duration USUAL_REFRESH = Duration.ofSeconds(40);

    private static final Duration REMEMBERED = Duration.ofMinutes(5);
    /** It takes over the totals of a parallel job's tasks as they end. */
    private static final String PAST = "past_usage";

    private final Commands commands;
    private final InstantSource clock;
    private Duration refresh = USUAL_REFRESH;
    private Instant forgetAt = Instant.MIN;
    private volatile boolean resident;

    public JobUsage(Commands commands, InstantSource clock) {
        this.commands = commands;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "qstat";
    }

    @Override
    public int jobsPerCall() {
        return JOBS_PER_CALL;
    }

    @Override
    public String label(JobGauge gauge) {
        return gauge == JobGauge.MEMORY && !resident ? JobSample.Origin.VIRTUAL : "";
    }

    @Override
    public synchronized Duration refresh() {
        if (clock.instant().isAfter(forgetAt)) {
            forgetAt = clock.instant().plus(REMEMBERED);
            try {
                refresh = Optional.ofNullable(commands.merged("-sconf").get("load_report_time"))
                        .map(Amounts::seconds)
                        .map(Duration::ofSeconds)
                        .orElse(USUAL_REFRESH);
            } catch (Fault denied) {
                // What was known stands.
            }
        }
        return refresh;
    }

    @Override
    public Map<String, List<Step>> read(List<Job> jobs) {
        Map<String, Job> wanted =
                jobs.stream().collect(Collectors.toMap(Job::id, job -> job, (first, second) -> first));
        List<String> numbers = TaskIds.arguments(
                jobs.stream().map(job -> TaskIds.number(job.id())).distinct().toList());
        Map<String, List<Step>> steps = new HashMap<>();
        Details.scan(commands, String.join(",", numbers), element -> {
            String number = Objects.toString(element.text("JB_job_number"), "");
            for (Element task : element.entries("JB_ja_tasks")) {
                if (wanted.getOrDefault(number + "." + task.text("JAT_task_number"), wanted.get(number))
                        instanceof Job job) {
                    steps.put(job.id(), steps(job, task));
                }
            }
        });
        return steps;
    }

    /** The script, and each task of a tightly integrated parallel job, whose id is a number and its host. */
    private List<Step> steps(Job job, Element task) {
        List<Step> steps = new ArrayList<>();
        step("script", job.details().use().master(), task.entries("JAT_scaled_usage_list"))
                .ifPresent(steps::add);
        for (Element part : task.entries("JAT_task_list")) {
            String id = Objects.toString(part.text("PET_id"), PAST);
            if (!id.equals(PAST)) {
                String host = id.substring(id.indexOf('.') + 1);
                String node = HostList.expand(Objects.toString(job.hosts(), "")).stream()
                        .filter(name -> name.equals(host) || name.startsWith(host + "."))
                        .findFirst()
                        .orElse(null);
                step(id, node, part.entries("PET_scaled_usage")).ifPresent(steps::add);
            }
        }
        return steps;
    }

    /** Empty until its host has reported. Only some releases have resident memory and swap. */
    private Optional<Step> step(String id, @Nullable String node, List<Element> figures) {
        Map<String, Double> used = new HashMap<>();
        figures.forEach(figure -> Optional.ofNullable(Amounts.number(figure.text("UA_value")))
                .ifPresent(value -> used.put(Objects.toString(figure.text("UA_name"), ""), value)));
        if (!used.containsKey("cpu")) {
            return Optional.empty();
        }
        resident |= used.containsKey("rss");
        Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
        Map.of(
                        JobGauge.CPU,
                        "cpu",
                        JobGauge.MEMORY,
                        resident ? "rss" : "vmem",
                        JobGauge.SWAP,
                        "swap",
                        JobGauge.IO,
                        "io")
                .forEach((gauge, name) -> Optional.ofNullable(used.get(name))
                        .ifPresent(value -> values.put(gauge, gauge == JobGauge.IO ? value * Details.GIB : value)));
        // No process has no memory: the host has not measured yet.
        return values.getOrDefault(JobGauge.MEMORY, 1.0) == 0
                ? Optional.empty()
                : Optional.of(new Step(id, node, 1, values));
    }
}
