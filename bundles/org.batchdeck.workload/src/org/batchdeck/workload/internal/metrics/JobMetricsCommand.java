package org.batchdeck.workload.internal.metrics;

import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.usage.JobMetrics;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code job metrics}. */
@Component(service = Command.class, property = Command.PATH + "=job metrics")
@CommandLine.Command(
        description = "Print what a job used over time.",
        footer = "%nExample: batchdeck job metrics 812 --format csv > metrics.csv")
public final class JobMetricsCommand implements Command {
    private final JobMetrics metrics;

    @Parameters(paramLabel = "ID", description = "A job, or one task of an array.")
    private String id = "";

    @Option(names = "--nodes", description = "A row for each of its nodes, where they can be told apart.")
    private boolean nodes;

    @Option(names = "--from", paramLabel = "TIME", description = "The first time to print.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "The time before which to stop.")
    private @Nullable String to;

    @Activate
    public JobMetricsCommand(@Reference JobMetrics metrics) {
        this.metrics = metrics;
    }

    @Override
    public int run(Invocation invocation) {
        if (id.isBlank()) {
            throw Fault.badInput("Name the job by its id.");
        }
        JobMetrics.Query query = new JobMetrics.Query(
                id.strip(), null, Period.parse(from, to, invocation.zone()), nodes, JobMetrics.Query.ALL);
        invocation.print(JobMetricsDataset.table(metrics.read(invocation.cluster(), query), nodes));
        return DONE;
    }
}
