package org.batchdeck.policies.internal.trial;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.LogOptions;
import org.batchdeck.connector.command.RequestOptions;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.watch.Stages;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code batchdeck simulate}. */
@Component(property = Command.PATH + "=simulate")
@CommandLine.Command(
        description = "Replay past jobs under a policy.",
        footer = {
            "%nExamples:",
            "  batchdeck simulate trace.swf --set backfill=shortest-first",
            "  batchdeck simulate --current --from -30d --set add-nodes=8 --show comparison",
            "  batchdeck simulate trace.swf --vary load=0.8..1.2:0.1"
        })
public final class SimulateCommand implements Command {
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);

    private final Trials trials;

    @Parameters(
            paramLabel = "TRACE",
            arity = "0..*",
            description = "Logs that import can read; by default the cluster's history. Nothing is stored.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting of the policy, the machine or the load. --show settings lists them.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--current",
            description = "Start from the cluster's policy, not from submit order with first-fit backfill.")
    private boolean current;

    @Option(
            names = "--show",
            paramLabel = "TABLE",
            description = "metrics, comparison, winners, fidelity, unmodelled, series or settings.")
    private @Nullable String show;

    @Option(
            names = "--by",
            paramLabel = "LIST",
            description = "Show the winners by account, user, size, group, queue or qos.")
    private @Nullable String by;

    @Option(
            names = "--vary",
            paramLabel = "KEY=VALUES",
            description = "Sweep a setting over A,B,C or FROM..TO:STEP. May be repeated.")
    private Map<String, String> varied = new LinkedHashMap<>();

    @Option(
            names = "--goals",
            paramLabel = "LIST",
            description = "What a sweep trades off; by default wait-mean,utilization,fairness.")
    private @Nullable String goals;

    @Option(
            names = "--snapshot",
            paramLabel = "FILE",
            description = "Save the simulated cluster as a snapshot, in place of a table.")
    private @Nullable Path snapshot;

    @Option(
            names = "--iteration",
            paramLabel = "N",
            description = "For --snapshot: stop after so many instants at which something happens.")
    private @Nullable Long iteration;

    @Mixin
    private LogOptions logs = new LogOptions();

    @Mixin
    private RequestOptions period = new RequestOptions();

    @Activate
    public SimulateCommand(@Reference Trials trials) {
        this.trials = trials;
    }

    @Override
    public int run(Invocation invocation) {
        TrialTable table = table();
        boolean onCluster = (files.isEmpty() && table != TrialTable.SETTINGS)
                || current
                || !invocation.clusterNames().isEmpty();
        Request request = new Request(
                onCluster ? List.of(invocation.cluster()) : List.of(),
                period.period(invocation),
                invocation.zone(),
                Map.of(
                        Winners.BY.id(),
                        Objects.requireNonNullElse(by, Winners.BY.fallback()),
                        Sweep.VARY.id(),
                        TrialOrder.text(varied),
                        Sweep.GOALS.id(),
                        Objects.requireNonNullElse(goals, Sweep.GOALS.fallback())));
        TrialOrder order = new TrialOrder(
                request, files.isEmpty() ? null : logs.order("", files, invocation), onCluster, current, settings);
        Experiment experiment = trials.open(order, reporter(invocation));
        if (snapshot != null && iteration != null) {
            SavedSnapshot picture = Stages.picture(experiment.edited(), iteration);
            picture.write(snapshot);
            invocation.say("Saved iteration " + iteration + ", at "
                    + Unit.TIME.format(picture.time(), invocation.zone()) + ", as " + snapshot + ".");
            return experiment.workload().account().rejected() > 0 ? DONE_WITH_REJECTS : DONE;
        }
        Table result = table.of(experiment);
        invocation.print(
                invocation.format() == TableFormat.TABLE && !table.presets().isEmpty()
                        ? result.columns(table.presets().getFirst().columnsOf(result))
                        : result);
        return table != TrialTable.SETTINGS && experiment.workload().account().rejected() > 0
                ? DONE_WITH_REJECTS
                : DONE;
    }

    private TrialTable table() {
        TrialTable table = show != null
                ? Words.choose("table", show, TrialTable.class)
                : !varied.isEmpty() ? TrialTable.SWEEP : by != null ? TrialTable.WINNERS : TrialTable.METRICS;
        if ((snapshot == null) != (iteration == null)
                || (iteration != null && (iteration < 0 || show != null || table != TrialTable.METRICS))) {
            throw Fault.badInput("--snapshot goes with an --iteration from 0 up, and shows no table.");
        }
        if (by != null && table != TrialTable.WINNERS) {
            throw Fault.badInput("--by goes only with --show winners.");
        }
        if (table == TrialTable.SWEEP ? varied.isEmpty() : !varied.isEmpty() || goals != null) {
            throw Fault.badInput("A sweep needs --vary, and shows no other table.");
        }
        return table;
    }

    private static DoubleConsumer reporter(Invocation invocation) {
        AtomicLong last = new AtomicLong(System.nanoTime());
        return share -> {
            if (invocation.interactive() && System.nanoTime() - last.get() > BETWEEN_REPORTS.toNanos()) {
                last.set(System.nanoTime());
                invocation.say("The simulation is " + (int) (100 * share) + "% done.");
            }
        };
    }
}
