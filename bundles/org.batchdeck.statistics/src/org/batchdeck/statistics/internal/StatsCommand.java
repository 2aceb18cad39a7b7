package org.batchdeck.statistics.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.RequestOptions;
import org.batchdeck.connector.history.History;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code batchdeck stats}. */
@Component(property = Command.PATH + "=stats")
@CommandLine.Command(
        description = "Compute metrics from a cluster's history.",
        footer = "%nExample: batchdeck stats --metric jobs,core-hours --by account --from last-month --to this-month")
public final class StatsCommand implements Command {
    private final StatsDataset stats;

    @Option(
            names = "--metric",
            paramLabel = "LIST",
            description = "Such as jobs,core-hours,wait-mean. A wrong name lists them all.")
    private List<String> metrics = new ArrayList<>();

    @Option(
            names = "--by",
            paramLabel = "LIST",
            description = "Of cluster, user, group, account, queue, qos, state, name, template, size and duration.")
    private List<String> dimensions = new ArrayList<>();

    @Option(names = "--every", paramLabel = "STEP", description = "hour, day, week or month.")
    private String every = "";

    @Option(
            names = "--only",
            paramLabel = "DIMENSION=LIST",
            description = "Only attempts with one of these values, such as user=ana,bo. May be repeated.")
    private List<String> only = new ArrayList<>();

    @Mixin
    private RequestOptions period = new RequestOptions();

    @Activate
    public StatsCommand(@Reference History history) {
        stats = new StatsDataset(history);
    }

    @Override
    public int run(Invocation invocation) {
        Map<String, String> settings = Map.of(
                StatsDataset.METRIC.id(),
                metrics.isEmpty() ? StatsDataset.METRIC.fallback() : String.join(",", metrics),
                StatsDataset.BY.id(),
                String.join(",", dimensions),
                StatsDataset.EVERY.id(),
                every,
                StatsDataset.ONLY.id(),
                String.join(";", only));
        invocation.print(stats.read(period.request(invocation, settings)));
        return DONE;
    }
}
