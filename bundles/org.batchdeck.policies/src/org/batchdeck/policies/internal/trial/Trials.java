package org.batchdeck.policies.internal.trial;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.ImportOrder;
import org.batchdeck.connector.history.Importer;
import org.batchdeck.simulator.trial.TrialResult;
import org.batchdeck.simulator.trial.TrialSetup;
import org.batchdeck.simulator.trial.Workload;
import org.batchdeck.simulator.trial.Workloads;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Opens experiments. It keeps the latest workloads and runs, so that the tables of one comparison run it once. */
@Component(service = Trials.class)
public final class Trials {
    private static final Duration USUAL_PERIOD = Duration.ofDays(30);

    private final History history;
    private final Importer importer;
    private final Memo<List<Object>, Shelf> shelves = new Memo<>(2);

    /** A workload, with its latest runs in full and the scores of many more. */
    record Shelf(Workload workload, Memo<TrialSetup, TrialResult> runs, Memo<TrialSetup, Scores> scores) {
        Shelf(Workload workload) {
            this(workload, new Memo<>(4), new Memo<>(2 * Sweep.MOST_RUNS));
        }
    }

    @Activate
    public Trials(@Reference History history, @Reference Importer importer) {
        this.history = history;
        this.importer = importer;
    }

    /**
     * Checks the order's keys and values. The work is done when a table is asked for; interrupting that thread cancels it.
     *
     * @param progress hears the share of the runs that is done, from any thread
     */
    public Experiment open(TrialOrder order, DoubleConsumer progress) {
        return new Experiment(order, warmUp -> shelf(order, warmUp), progress);
    }

    /** Collects history if that is due, as a run would. An interrupt during that would be recorded as a failed collection. */
    public void catchUp(Cluster cluster) {
        history.coverage(cluster);
    }

    private Shelf shelf(TrialOrder order, long warmUp) {
        Request request = order.request();
        ImportOrder trace = order.trace();
        if (trace != null) {
            return shelves.get(
                    List.of(trace, trace.files().stream().map(Trials::edition).toList(), request.period(), warmUp),
                    () -> new Shelf(Workloads.ofFiles(importer, trace, request.period(), warmUp)));
        }
        Cluster cluster = request.onlyCluster();
        Coverage coverage = history.coverage(cluster);
        Period period = order.lacksPeriod()
                ? new Period(Instant.now().truncatedTo(ChronoUnit.HOURS).minus(USUAL_PERIOD), null)
                : request.period();
        // What a live cluster adds after a period has ended changes little, and must not split a comparison.
        boolean settled = period.to() != null
                && coverage.missingBefore() == null
                && coverage.collectedUntil() != null
                && period.to().isBefore(coverage.collectedUntil());
        return shelves.get(
                List.of(
                        cluster,
                        settled ? Instant.now().truncatedTo(ChronoUnit.HOURS) : coverage,
                        period,
                        request.zone(),
                        warmUp),
                () -> new Shelf(Workloads.ofHistory(history, cluster, period, request.zone(), warmUp)));
    }

    /** Equal only while a file stays the same. A folder or a pipe is read anew. */
    private static Object edition(Path file) {
        try {
            BasicFileAttributes it = Files.readAttributes(file, BasicFileAttributes.class);
            return it.isRegularFile() ? List.of(file.toAbsolutePath(), it.size(), it.lastModifiedTime()) : new Object();
        } catch (IOException e) {
            return new Object();
        }
    }
}
