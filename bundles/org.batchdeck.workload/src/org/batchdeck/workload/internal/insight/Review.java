package org.batchdeck.workload.internal.insight;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.workload.internal.site.Sampled;
import org.jspecify.annotations.Nullable;

/**
 * All that is said of one attempt's size.
 *
 * @param sizes a row for each resource: what it had, used and should ask for
 * @param options that request, to paste
 * @param cores the mean use over time, for a report's chart
 */
public record Review(
        Attempt attempt,
        List<Finding> findings,
        Table sizes,
        Settings<JobSetting> request,
        String options,
        Table cores,
        List<Notice> notices) {
    private static final int BARS = 48;

    private record Amount(
            String resource,
            Unit unit,
            @Nullable Number had,
            @Nullable Number used,
            @Nullable Number next,
            String basis) {}

    /** @param spelling gives the scheduler's own options; none if it has no command to submit with */
    static Review of(
            Need need, ZoneId zone, Function<Settings<JobSetting>, List<String>> spelling, List<Notice> known) {
        List<Notice> notices = new ArrayList<>(known);
        Use use = need.use();
        if (!need.showsItsNeeds()) {
            notices.add(partial(
                    "It has not run well for long enough to show what it needs, so nothing smaller is advised."));
        } else if (!use.attempt().state().ended()) {
            notices.add(partial("It is still running, and may yet need more than it has so far."));
        }
        Settings<JobSetting> request = need.request();
        List<String> options = List.of();
        try {
            options = spelling.apply(request);
        } catch (Fault fault) {
            notices.add(partial("The scheduler's own options for this size are unknown. " + fault.sentence()));
        }
        if (options.isEmpty()) {
            options = request.values().entrySet().stream()
                    .flatMap(value -> Stream.of(
                            "--" + value.getKey().id(),
                            value.getKey().description().form().typed(value.getValue(), zone)))
                    .toList();
        }
        return new Review(
                use.attempt(),
                new Insights(need, zone).findings(),
                sizes(need),
                request,
                Shell.quote(options),
                cores(use),
                notices);
    }

    /** A form's values for a job like this one, of the advised size. */
    public Map<JobSetting, String> resubmission(JobDetails.Program program, ZoneId zone) {
        Map<JobSetting, String> typed = new EnumMap<>(JobSetting.class);
        request.values()
                .forEach((setting, value) ->
                        typed.put(setting, setting.description().form().typed(value, zone)));
        List<String> command =
                Shell.split(Objects.toString(program.command(), "")).orElse(List.of());
        typed.put(JobSetting.SCRIPT, command.isEmpty() ? "" : command.getFirst());
        typed.put(JobSetting.ARGUMENTS, Shell.quote(command.stream().skip(1).toList()));
        typed.put(JobSetting.FOLDER, Objects.toString(program.folder(), ""));
        typed.put(JobSetting.NAME, Objects.toString(attempt.name(), ""));
        typed.put(
                JobSetting.QUEUE,
                Objects.toString(attempt.credentials().queue(), "").split("@", 2)[0]);
        typed.put(JobSetting.ACCOUNT, Objects.toString(attempt.credentials().account(), ""));
        typed.put(JobSetting.QOS, Objects.toString(attempt.credentials().qos(), ""));
        return typed;
    }

    private static Table sizes(Need need) {
        Use use = need.use();
        Integer gpus = use.held().gpus();
        List<Amount> rows = new ArrayList<>();
        String siblings = Objects.equals(need.coresAsked(), use.held().cores()) || need.coresAsked() == null
                ? ""
                : "; it asked for " + need.coresAsked() + ", the rest are sibling threads";
        rows.add(new Amount(
                "Cores",
                Unit.COUNT,
                use.held().cores(),
                use.busyCores(),
                need.cores(),
                (use.isSampled(JobGauge.CPU) ? "95th percentile of the samples" : "Mean, from accounting") + siblings));
        if (use.nodes() > 1) {
            rows.add(new Amount(
                    "Nodes",
                    Unit.COUNT,
                    use.held().nodes(),
                    use.coresByNode().isEmpty()
                            ? null
                            : use.nodes() - use.idleNodes().size(),
                    need.nodes(),
                    "Busy ones, from the samples"));
        }
        if (gpus != null && gpus > 0) {
            rows.add(new Amount(
                    "GPUs",
                    Unit.COUNT,
                    gpus,
                    use.gpuUse() instanceof Double share ? share * gpus : null,
                    need.gpus() * need.nodes(),
                    use.isSampled(JobGauge.GPU_USE) ? "Mean of the samples" : "Mean, from accounting"));
        }
        rows.add(new Amount(
                "Memory on a node",
                Unit.BYTES,
                need.memoryAsked(),
                use.peakMemory() == null ? null : use.fullestNode(),
                need.memory(),
                (use.isMemoryVirtual() ? "Peak, virtual" : "Peak")
                        + (need.grant().isDefaultMemory(use.attempt()) ? "; it had the default memory" : "")));
        rows.add(new Amount(
                "Time",
                Unit.SECONDS,
                use.attempt().times().limitSeconds(),
                use.attempt().times().runSeconds(),
                need.limit(),
                "Run time"));
        return Table.of(
                List.<Field<Amount>>of(
                        Field.of("resource", "Resource", Unit.TEXT, Amount::resource),
                        Field.of("had", "Had", Unit.MIXED, row -> quantity(row.unit(), row.had())),
                        Field.of(
                                "used",
                                "Used",
                                Unit.MIXED,
                                row -> quantity(row.used() instanceof Double ? Unit.NUMBER : row.unit(), row.used())),
                        Field.of("next", "Next time", Unit.MIXED, row -> quantity(row.unit(), row.next())),
                        Field.of(
                                "basis",
                                "What was measured",
                                Unit.TEXT,
                                row -> row.used() == null ? "Nothing" : row.basis())),
                rows);
    }

    private static Table cores(Use use) {
        List<JobSeries.Point> points = use.points(JobGauge.CPU);
        List<List<JobSeries.Point>> bars = new ArrayList<>();
        if (!points.isEmpty()) {
            Instant first = points.getFirst().from();
            long width = Duration.between(first, points.getLast().time()).toSeconds() / BARS + 1;
            bars.addAll(points.stream()
                    .collect(Collectors.groupingBy(
                            point -> Duration.between(first, point.from()).toSeconds() / width,
                            TreeMap::new,
                            Collectors.toList()))
                    .values());
        }
        return Table.of(
                List.<Field<List<JobSeries.Point>>>of(
                        Field.of(
                                "period",
                                "From",
                                Unit.TIME,
                                bar -> bar.getFirst().from()),
                        Field.of("series", "Series", Unit.TEXT, bar -> "Cores busy"),
                        Field.of(
                                "value",
                                "Mean",
                                Unit.NUMBER,
                                bar -> Double.isNaN(Sampled.mean(bar)) ? null : Sampled.mean(bar))),
                bars);
    }

    private static @Nullable Quantity quantity(Unit unit, @Nullable Number value) {
        return value == null ? null : new Quantity(unit, value);
    }

    private static Notice partial(String sentence) {
        return new Notice(Notice.Kind.PARTIAL, sentence);
    }
}
