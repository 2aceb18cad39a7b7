package org.batchdeck.resources.internal.maintenance;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.RerunAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code killed-jobs}. */
@Component(service = {Dataset.class, KilledJobsDataset.class})
public final class KilledJobsDataset implements Dataset {
    public static final String ID = "killed-jobs";
    public static final Parameter HOSTS = new Parameter("hosts", "A host list. By default all nodes.", "", List.of());

    private static final Duration USUAL_PERIOD = Duration.ofDays(7);
    /** A sick node fails jobs for a while before anyone takes it out. */
    private static final Duration AILING = Duration.ofMinutes(15);

    private static final List<Field<Row>> FIELDS = List.of(
            Field.<Row>of("id", "Job", Unit.TEXT, Row::id).leadingTo(Dimension.JOBS, "id"),
            Field.of("name", "Name", Unit.TEXT, Row::name),
            Field.of("fate", "Since then", Unit.STATE, Row::fate),
            Field.of("state", "State", Unit.STATE, Row::state),
            Field.of("user", "User", Unit.TEXT, row -> row.who().user()),
            Field.of("account", "Account", Unit.TEXT, row -> row.who().account()),
            Field.of("end", "End", Unit.TIME, row -> row.times().end()),
            Field.of("run", "Run time", Unit.SECONDS, row -> row.times().runSeconds()),
            Field.<Row>of("hosts", "Nodes", Unit.HOSTS, Row::hosts).leadingTo(NodesDataset.ID, "name"));

    private final History history;

    /** What has become of a killed job. */
    enum Fate implements Status {
        /** The scheduler still has it as running, on a node that is down. */
        STUCK(Tone.BAD),
        LOST(Tone.BAD),
        REQUEUED(Tone.WAITING),
        RAN_AGAIN(Tone.GOOD);

        private final Tone tone;

        Fate(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    record Row(
            String id,
            @Nullable String name,
            Fate fate,
            JobState state,
            Credentials who,
            JobTimes times,
            @Nullable String hosts) {}

    @Activate
    public KilledJobsDataset(@Reference History history) {
        this.history = history;
    }

    /** For those of these rows whose jobs are not on their way again. */
    public static List<Action> requeuing(Table rows) {
        Map<Fate, List<String>> ids = IntStream.range(0, rows.size())
                .mapToObj(row -> (Row) rows.source(row))
                .collect(Collectors.groupingBy(Row::fate, Collectors.mapping(Row::id, Collectors.toList())));
        return Stream.<Action>concat(
                        Stream.ofNullable(ids.get(Fate.STUCK)).map(stuck -> JobAction.of(JobVerb.REQUEUE, stuck, "")),
                        Stream.ofNullable(ids.get(Fate.LOST))
                                .map(lost ->
                                        new RerunAction(lost.stream().distinct().toList())))
                .toList();
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The jobs that nodes killed, by default in the last 7 days, and whether they have run again.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(HOSTS);
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        Period period = request.period().equals(Period.ALL)
                ? new Period(Instant.now().minus(USUAL_PERIOD), null)
                : request.period();
        Set<String> wanted = new HashSet<>(HostList.expand(HOSTS.in(request)));
        Set<Part<?>> parts = Set.of(Part.NODES, Part.JOBS);
        Snapshot now = cluster.snapshot(parts);
        List<Attempt> failed = history.attempts(
                cluster,
                new AttemptSearch(
                        period.from(),
                        period.to(),
                        null,
                        List.of(),
                        Map.of(Dimension.STATE, List.of(JobState.NODE_FAIL.word(), JobState.FAILED.word())),
                        some -> killed(some, wanted, now.find(Part.NODES).orElse(List.of())),
                        Integer.MAX_VALUE));
        List<Attempt> later = failed.isEmpty()
                ? List.of()
                : history.attempts(
                        cluster,
                        new AttemptSearch(
                                period.from(),
                                null,
                                null,
                                failed.stream().map(Attempt::id).distinct().toList(),
                                Map.of(),
                                all -> all,
                                Integer.MAX_VALUE));
        return Table.of(LiveDataset.inOwnWords(cluster, FIELDS), rows(failed, later, wanted, now))
                .noting(history.notices(List.of(cluster), period, request.zone()))
                .noting(cluster.notices(now, parts, request.zone()));
    }

    /** @param wanted none for all */
    static List<Attempt> killed(List<Attempt> failed, Set<String> wanted, List<Node> nodes) {
        Map<String, Instant> withdrawn = new HashMap<>();
        nodes.forEach(node -> Optional.ofNullable(node.details().times().withdrawn())
                .ifPresent(time -> withdrawn.put(node.name(), time)));
        return failed.stream()
                .filter(one -> HostList.expand(Objects.toString(one.hosts(), "")).stream()
                        .filter(host -> wanted.isEmpty() || wanted.contains(host))
                        .anyMatch(host -> one.state() == JobState.NODE_FAIL
                                || (withdrawn.get(host) instanceof Instant out
                                        && one.times().end() instanceof Instant end
                                        && new Period(out.minus(AILING), out.plusSeconds(60)).holds(end))))
                .toList();
    }

    /** @param later every attempt of the killed jobs */
    static List<Row> rows(List<Attempt> killed, List<Attempt> later, Set<String> wanted, Snapshot now) {
        List<Job> jobs = now.find(Part.JOBS).orElse(List.of());
        List<String> down = now.find(Part.NODES).orElse(List.of()).stream()
                .filter(node -> node.state() == NodeState.DOWN && (wanted.isEmpty() || wanted.contains(node.name())))
                .map(Node::name)
                .toList();
        Set<String> queued =
                jobs.stream().filter(job -> !job.state().ended()).map(Job::id).collect(Collectors.toSet());
        Map<String, Instant> lastStart = new HashMap<>();
        later.forEach(one -> Optional.ofNullable(one.times().start())
                .ifPresent(start -> lastStart.merge(one.id(), start, BinaryOperator.maxBy(Comparator.naturalOrder()))));
        return Stream.concat(
                        Job.startedOn(down, jobs).stream()
                                .filter(job -> job.state() != JobState.COMPLETING)
                                .map(job -> new Row(
                                        job.id(),
                                        job.name(),
                                        Fate.STUCK,
                                        job.state(),
                                        job.credentials(),
                                        job.times(),
                                        job.hosts())),
                        killed.stream().map(one -> {
                            boolean again = one.times().start() instanceof Instant start
                                    && lastStart.getOrDefault(one.id(), start).isAfter(start);
                            return new Row(
                                    one.id(),
                                    one.name(),
                                    again ? Fate.RAN_AGAIN : queued.contains(one.id()) ? Fate.REQUEUED : Fate.LOST,
                                    one.state(),
                                    one.credentials(),
                                    one.times(),
                                    one.hosts());
                        }))
                .toList();
    }
}
