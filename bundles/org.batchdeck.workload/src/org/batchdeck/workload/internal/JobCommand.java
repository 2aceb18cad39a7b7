package org.batchdeck.workload.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the {@code job} commands share: which jobs, and the way through a change. */
public abstract class JobCommand implements Command {
    private final Changes changes;

    @Parameters(paramLabel = "ID", arity = "0..*", description = "An array's id stands for all of its tasks.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--filter", paramLabel = "TEXT", description = "Instead of ids, such as 'user:u1 state:pending'.")
    private String filter = "";

    JobCommand(Changes changes) {
        this.changes = changes;
    }

    /** Each verb to apply, with its argument as typed. */
    abstract Map<JobVerb, String> verbs();

    /** Whether it changes something that Batchdeck itself keeps of the jobs. */
    boolean keepsMore() {
        return false;
    }

    /** The actions that do so. */
    List<Action> kept(Cluster cluster, List<String> jobs) {
        return List.of();
    }

    @Override
    public final int run(Invocation invocation) {
        if (ids.stream().allMatch(id -> Words.items(id).isEmpty()) == filter.isBlank()) {
            throw Fault.badInput("Name the jobs either by their ids or with --filter.");
        }
        if (!Filter.isPrecise(filter)) {
            throw Fault.badInput(
                    "To choose jobs for a change, each term of the filter must name its column, as in user:u1.");
        }
        List<JobAction> wanted = verbs().isEmpty() && keepsMore() ? List.of() : JobAction.ofAll(verbs(), List.of());
        Cluster cluster = invocation.cluster();
        Snapshot now = cluster.snapshot(Set.of(Part.JOBS));
        List<String> chosen = filter.isBlank()
                ? JobChoice.expand(ids, now.get(Part.JOBS))
                : JobChoice.idsOf(Filter.apply(filter, JobsDataset.table(now), invocation.zone()));
        if (chosen.isEmpty()) {
            invocation.say("No job matches the filter.");
            return DONE;
        }
        List<String> jobs = chosen.stream().distinct().toList();
        return ChangeFlow.run(
                invocation,
                changes,
                cluster,
                Stream.concat(wanted.stream().map(action -> action.only(jobs)), kept(cluster, jobs).stream())
                        .toList());
    }
}
