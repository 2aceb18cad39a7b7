package org.batchdeck.workload.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Narrowing;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code finished-jobs}: single attempts from the store. */
@Component(service = Dataset.class)
public final class FinishedJobsDataset implements Dataset {
    static final String ID = "finished-jobs";

    private static final Parameter LIMIT = new Parameter("limit", "The most rows, or all.", "20000", List.of());

    /** What the history keeps of a job. */
    private static final Set<String> KEPT =
            Set.of(("id name state user group account queue qos cores nodes gpus memory hosts submit eligible start "
                            + "end wait run limit limit-used timeline core-seconds cpu-seconds cpu-efficiency peak-memory memory-seconds array exit-code template")
                    .split(" "));

    private static final List<Field<JobsDataset.Row>> FIELDS = JobFields.ALL.stream()
            .filter(field -> KEPT.contains(field.column().id()))
            .map(field -> field.column().target() instanceof Column.Target target
                            && target.dataset().equals(JobsDataset.ID)
                    ? field.leadingTo(ID, target.column())
                    : field)
            .toList();

    private final History history;

    @Activate
    public FinishedJobsDataset(@Reference History history) {
        this.history = history;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Jobs that ended in a period, latest first; one that was requeued has a row for each attempt.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(LIMIT);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "id name state user account cores run end"),
                Preset.of("Credentials", "id name state user group account queue qos"),
                Preset.of("Times", "id state submit start end wait run limit limit-used"),
                Preset.of("Resources", "id state cores nodes gpus memory hosts"),
                Preset.of("Used resources", "id state core-seconds cpu-seconds cpu-efficiency memory peak-memory"),
                Preset.of("Diagnostics", "id name state exit-code run limit hosts"),
                Preset.of("Timeline", "id state user cores timeline"));
    }

    @Override
    public boolean narrowsByFilter() {
        return true;
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return Optional.of(JobDataset.subject(String.valueOf(row.value(0, "id")), (Instant) row.value(0, "end")));
    }

    @Override
    public Table read(Request request) {
        String most = LIMIT.in(request);
        if (!most.matches("all|[1-9]\\d{0,8}")) {
            throw Fault.badInput("The limit is a number of rows, or all.");
        }
        int limit = most.equals("all") ? Integer.MAX_VALUE - 1 : Integer.parseInt(most);
        Cluster cluster = request.onlyCluster();
        List<JobsDataset.Row> rows = find(history, cluster, request, limit + 1);
        Table table = Table.of(LiveDataset.inOwnWords(cluster, FIELDS), rows.subList(0, Math.min(limit, rows.size())))
                .noting(history.notices(List.of(cluster), request.period(), request.zone()));
        return rows.size() <= limit
                ? table
                : table.noting(List.of(new Notice(
                        Notice.Kind.PARTIAL,
                        "These are the latest " + Words.count(limit, "row")
                                + ". The filter searches the whole history, as in end<last-month.")));
    }

    /** The latest attempts that ended in the request's period and pass its filter. */
    static List<JobsDataset.Row> find(History history, Cluster cluster, Request request, int limit) {
        Instant now = cluster.now();
        Period period = request.period();
        Narrowing wanted = new Narrowing(request.filter(), request.zone());
        UnaryOperator<List<Attempt>> sieve = attempts -> {
            List<Attempt> ended = attempts.stream()
                    .filter(one -> one.state().ended()
                            && (one.times().end() == null
                                    ? period.equals(Period.ALL)
                                    : period.holds(one.times().end())))
                    .toList();
            List<Field<Attempt>> fields = FIELDS.stream()
                    .map(field -> new Field<Attempt>(
                            field.column(), one -> field.getter().get(JobsDataset.Row.of(one, now))))
                    .toList();
            Table kept = Filter.apply(request.filter(), Table.of(fields, ended), request.zone());
            return IntStream.range(0, kept.size())
                    .mapToObj(row -> (Attempt) kept.source(row))
                    .toList();
        };
        // A wrong filter is refused even where there is no history.
        Filter.apply(request.filter(), Table.of(FIELDS, List.of()), request.zone());
        AttemptSearch search = new AttemptSearch(
                wanted.earliest("end").or(() -> wanted.earliest("start")).orElse(period.from()),
                wanted.latest("end").orElse(period.to()),
                null,
                wanted.valuesOf("id").isEmpty() ? wanted.valuesOf("array") : wanted.valuesOf("id"),
                Stream.of(
                                Dimension.USER,
                                Dimension.GROUP,
                                Dimension.ACCOUNT,
                                Dimension.QOS,
                                Dimension.STATE,
                                Dimension.NAME)
                        .filter(dimension ->
                                !wanted.valuesOf(dimension.column().id()).isEmpty())
                        .collect(Collectors.toMap(
                                dimension -> dimension,
                                dimension -> wanted.valuesOf(dimension.column().id()))),
                sieve,
                limit);
        return history.attempts(cluster, search).stream()
                .map(attempt -> JobsDataset.Row.of(attempt, now))
                .toList();
    }
}
