package org.batchdeck.workload.internal.sizing;

import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobMetrics;
import org.batchdeck.workload.internal.site.Rates;
import org.batchdeck.workload.internal.site.Site;
import org.batchdeck.workload.internal.site.Sites;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rightsize}. */
@Component(service = Command.class, property = Command.PATH + "=rightsize")
@CommandLine.Command(
        description = "Replay a finished job under a policy that resizes it, and print what that would save.",
        footer = "%nExample: batchdeck rightsize 812 --set lower=40%% --set step=auto")
public final class RightsizeCommand implements Command {
    private static final List<String> TABLES = List.of("summary", "moves", "sizes", "settings");

    private final JobMetrics metrics;
    private final Sites sites;

    @Parameters(paramLabel = "ID", arity = "0..1", description = "A job that ran to its end in one attempt.")
    private @Nullable String id;

    @Option(
            names = "--metrics",
            paramLabel = "FILE",
            description = "In place of a job, a CSV file as job metrics writes it.")
    private @Nullable Path file;

    @Option(names = "--cores", paramLabel = "N", description = "The cores that the file's job had.")
    private @Nullable String cores;

    @Option(names = "--memory", paramLabel = "SIZE", description = "Its memory on all nodes together, such as 64G.")
    private @Nullable String memory;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting of the policy. --show settings lists them.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--cheapest",
            description = "Search for the ratios, durations and steps that cost least, and use those.")
    private boolean cheapest;

    @Option(names = "--show", paramLabel = "TABLE", description = "summary, moves, sizes or settings.")
    private String show = TABLES.getFirst();

    @Activate
    public RightsizeCommand(@Reference JobMetrics metrics, @Reference Sites sites) {
        this.metrics = metrics;
        this.sites = sites;
    }

    @Override
    public int run(Invocation invocation) {
        String table = Words.choose("table", show, TABLES, name -> name);
        Map<SizingSetting, String> typed = SizingSetting.named(settings);
        typed.forEach((setting, text) -> setting.normal(text, ZonedDateTime.now(invocation.zone())));
        if (table.equals("settings") && id == null && file == null) {
            invocation.print(listed(typed));
            return DONE;
        }
        Recorded run = recorded(invocation, typed);
        if (cheapest) {
            Map<SizingSetting, String> found = run.cheapest(typed);
            typed.putAll(found);
            invocation.say("The cheapest settings found are "
                    + found.entrySet().stream()
                            .map(one -> one.getKey().id() + "=" + one.getValue())
                            .collect(Collectors.joining(" "))
                    + ".");
        }
        Replayed replayed = run.replay(typed);
        invocation.print(
                switch (table) {
                    case "moves" -> replayed.moves();
                    case "sizes" -> replayed.sizes();
                    case "settings" -> listed(typed);
                    default -> replayed.summary();
                });
        return DONE;
    }

    private Recorded recorded(Invocation invocation, Map<SizingSetting, String> typed) {
        if (id != null && !id.isBlank() && file == null && cores == null && memory == null) {
            Cluster cluster = invocation.cluster();
            return Recorded.of(
                    metrics.read(cluster, JobMetrics.Query.of(id.strip())),
                    sites.of(cluster),
                    sites.rates(cluster, invocation.zone()));
        }
        if (id != null || file == null || cores == null || cores.isBlank() || memory == null || memory.isBlank()) {
            throw Fault.badInput("Name either a job, or a file with --metrics and its size with --cores and --memory.");
        }
        ZonedDateTime now = ZonedDateTime.now(invocation.zone());
        long count = Long.parseLong(JobSetting.CORES.normal(cores, now));
        long bytes = Long.parseLong(memory.matches("[1-9]\\d{6,15}") ? memory : JobSetting.MEMORY.normal(memory, now));
        Trace trace = MetricsFile.read(file, invocation.zone());
        // A file may come from anywhere, so no cluster prices it unless one is asked for.
        if (invocation.clusterNames().isEmpty() && !typed.containsKey(SizingSetting.MACHINES)) {
            return Recorded.of(trace, count, bytes, Site.UNKNOWN, Rates.NONE);
        }
        return Recorded.of(
                trace,
                count,
                bytes,
                sites.of(invocation.cluster()),
                sites.rates(invocation.cluster(), invocation.zone()));
    }

    private static Table listed(Map<SizingSetting, String> typed) {
        return Table.of(
                List.<Field<SizingSetting>>of(
                        Field.of("setting", "Setting", Unit.TEXT, Setting::id),
                        Field.of("value", "Value", Unit.TEXT, setting -> typed.getOrDefault(setting, setting.usual())),
                        Field.of(
                                "help",
                                "Meaning",
                                Unit.TEXT,
                                setting -> setting.description().label() + ". "
                                        + setting.description().help())),
                List.of(SizingSetting.values()));
    }
}
