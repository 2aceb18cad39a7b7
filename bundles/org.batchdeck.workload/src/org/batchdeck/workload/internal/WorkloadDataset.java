package org.batchdeck.workload.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code workload}: running and pending work, summed up. */
@Component(service = Dataset.class)
public final class WorkloadDataset extends LiveDataset<WorkloadDataset.Sum> {
    private static final Parameter BY = new Parameter(
            "by", "What the rows are.", "user", List.of("user", "account", "queue", "group", "qos", "cluster"));

    record Sum(
            @Nullable String name,
            int running,
            int pending,
            int eligible,
            @Nullable Long cores,
            @Nullable Long gpus,
            @Nullable Long coresWanted,
            @Nullable Long longestWait) {

        static Sum of(@Nullable String name, List<JobsDataset.Row> rows) {
            List<Job> running = rows.stream()
                    .map(JobsDataset.Row::job)
                    .filter(job -> job.state() == JobState.RUNNING)
                    .toList();
            List<Job> pending = rows.stream()
                    .map(JobsDataset.Row::job)
                    .filter(job -> job.state() == JobState.PENDING)
                    .toList();
            List<JobsDataset.Row> eligible = rows.stream()
                    .filter(row -> row.job().standing().eligibility() == Eligibility.ELIGIBLE)
                    .toList();
            return new Sum(
                    name,
                    running.size(),
                    pending.size(),
                    eligible.size(),
                    Totals.sum(running, job -> job.resources().cores()),
                    Totals.sum(running, job -> job.resources().gpus()),
                    Totals.sum(eligible, row -> row.job().resources().cores()),
                    eligible.stream()
                            .flatMap(row -> Stream.ofNullable(row.waited()))
                            .max(Long::compare)
                            .orElse(null));
        }
    }

    @Override
    public String id() {
        return "workload";
    }

    @Override
    public String description() {
        return "Running and pending work now, by user, account or queue; most cores first.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(BY);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    @Override
    protected List<Field<Sum>> fields() {
        return List.of(
                Field.of("name", "Name", Unit.TEXT, Sum::name),
                Field.of("running", "Running jobs", Unit.COUNT, Sum::running),
                Field.of("cores", "Cores in use", Unit.COUNT, Sum::cores),
                Field.of("gpus", "GPUs in use", Unit.COUNT, Sum::gpus),
                Field.of("pending", "Pending jobs", Unit.COUNT, Sum::pending),
                Field.of("eligible", "Eligible jobs", Unit.COUNT, Sum::eligible),
                Field.of("cores-wanted", "Cores wanted", Unit.COUNT, Sum::coresWanted),
                Field.of("longest-wait", "Longest wait", Unit.SECONDS, Sum::longestWait));
    }

    @Override
    protected List<Sum> rows(Snapshot snapshot, Request oneCluster) {
        Table jobs = JobsDataset.table(snapshot);
        String by = BY.in(oneCluster);
        String cluster = oneCluster.clusters().getFirst().name();
        int column = by.equals("cluster") ? -1 : jobs.indexOf(by);
        Map<Optional<String>, List<JobsDataset.Row>> groups = new HashMap<>();
        if (column < 0) {
            // An empty queue is still one row of totals.
            groups.put(Optional.of(cluster), new ArrayList<>());
        }
        for (int row = 0; row < jobs.size(); row++) {
            Optional<String> name =
                    column < 0 ? Optional.of(cluster) : Optional.ofNullable((String) jobs.value(row, column));
            groups.computeIfAbsent(name, key -> new ArrayList<>()).add((JobsDataset.Row) jobs.source(row));
        }
        return groups.entrySet().stream()
                .map(group -> Sum.of(group.getKey().orElse(null), group.getValue()))
                .sorted(Comparator.comparingLong((Sum sum) -> -Objects.requireNonNullElse(sum.cores(), 0L))
                        .thenComparing(sum -> Objects.toString(sum.name(), ""), NaturalOrder::compare))
                .toList();
    }
}
