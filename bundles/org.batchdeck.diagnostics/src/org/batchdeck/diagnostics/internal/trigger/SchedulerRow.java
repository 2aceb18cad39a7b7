package org.batchdeck.diagnostics.internal.trigger;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;

/** The scheduler as a table of one row, for a trigger's filters. */
final class SchedulerRow {
    static final String ANSWERS = "answers";
    static final String PAUSED = "paused";

    private SchedulerRow() {}

    static Table of(Cluster cluster) {
        Snapshot now = cluster.snapshot(Set.of(Part.SCHEDULER, Part.JOBS, Part.NODES));
        Optional<List<Node>> nodes = fresh(now, Part.NODES);
        Function<JobState, Optional<Long>> jobs = state -> fresh(now, Part.JOBS)
                .map(all -> all.stream().filter(job -> job.state() == state).count());
        return Table.of(
                List.<Field<Cluster>>of(
                        Field.of("name", "Name", Unit.TEXT, Cluster::name),
                        Field.of(
                                ANSWERS,
                                "Answers",
                                Unit.FLAG,
                                row -> fresh(now, Part.SCHEDULER).isPresent()),
                        Field.of(
                                "failure",
                                "Failure",
                                Unit.TEXT,
                                row -> now.reading(Part.SCHEDULER)
                                        .map(Reading::failure)
                                        .orElse(null)),
                        Field.of(
                                PAUSED,
                                "Paused",
                                Unit.FLAG,
                                row -> now.find(Part.SCHEDULER)
                                        .map(Scheduler::paused)
                                        .orElse(null)),
                        Field.of(
                                "pending",
                                "Pending",
                                Unit.COUNT,
                                row -> jobs.apply(JobState.PENDING).orElse(null)),
                        Field.of(
                                "running",
                                "Running",
                                Unit.COUNT,
                                row -> jobs.apply(JobState.RUNNING).orElse(null)),
                        Field.of(
                                "nodes-down",
                                "Nodes down",
                                Unit.COUNT,
                                row -> nodes.map(all -> all.stream()
                                                .filter(node -> node.state() == NodeState.DOWN)
                                                .count())
                                        .orElse(null)),
                        Field.of(
                                "cores-used",
                                "Cores used",
                                Unit.RATIO,
                                row -> nodes.map(all -> Totals.ratio(
                                                Totals.sum(
                                                        all,
                                                        node -> node.allocated().cores()),
                                                Totals.sum(all, Node::coresInService)))
                                        .orElse(null))),
                List.of(cluster));
    }

    private static <T> Optional<T> fresh(Snapshot snapshot, Part<T> part) {
        return snapshot.reading(part)
                .filter(reading -> reading.failure() == null)
                .flatMap(reading -> Optional.ofNullable(reading.value()));
    }
}
