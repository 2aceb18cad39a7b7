package org.batchdeck.diagnostics.internal.alert;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.diagnostics.internal.rule.job.JobAtLimit;
import org.batchdeck.diagnostics.internal.rule.job.JobBrokenDependency;
import org.batchdeck.diagnostics.internal.rule.job.JobIdle;
import org.batchdeck.diagnostics.internal.rule.job.JobImpossible;
import org.batchdeck.diagnostics.internal.rule.job.JobInError;
import org.batchdeck.diagnostics.internal.rule.job.JobLongHeld;
import org.batchdeck.diagnostics.internal.rule.job.JobOverLimit;
import org.batchdeck.diagnostics.internal.rule.job.JobOverRequest;
import org.batchdeck.diagnostics.internal.rule.job.JobRequeued;
import org.batchdeck.diagnostics.internal.rule.job.JobStarving;
import org.batchdeck.diagnostics.internal.rule.job.JobStuckCompleting;
import org.batchdeck.diagnostics.internal.rule.node.NodeBusyWithNoJob;
import org.batchdeck.diagnostics.internal.rule.node.NodeDown;
import org.batchdeck.diagnostics.internal.rule.node.NodeFailingJobs;
import org.batchdeck.diagnostics.internal.rule.node.NodeFlapping;
import org.batchdeck.diagnostics.internal.rule.node.NodeLongDrained;
import org.batchdeck.diagnostics.internal.rule.node.NodeOverloaded;
import org.batchdeck.diagnostics.internal.rule.node.NodeShortOfDisk;
import org.batchdeck.diagnostics.internal.rule.node.NodeShortOfMemory;
import org.batchdeck.diagnostics.internal.rule.node.NodeUnreachable;
import org.batchdeck.diagnostics.internal.rule.queue.IdleCores;
import org.batchdeck.diagnostics.internal.rule.queue.LicenseExhausted;
import org.batchdeck.diagnostics.internal.rule.queue.QueueDisabled;
import org.batchdeck.diagnostics.internal.rule.queue.QueueInAlarm;
import org.batchdeck.diagnostics.internal.rule.queue.QueueInError;
import org.batchdeck.diagnostics.internal.rule.queue.QueueSuspended;
import org.batchdeck.diagnostics.internal.rule.queue.ReservationUnused;
import org.batchdeck.diagnostics.internal.rule.scheduler.AccountingBehind;
import org.batchdeck.diagnostics.internal.rule.scheduler.CollectionStopped;
import org.batchdeck.diagnostics.internal.rule.scheduler.SchedulerSlow;
import org.batchdeck.diagnostics.internal.rule.scheduler.SchedulerUnreachable;
import org.batchdeck.diagnostics.internal.rule.scheduler.StoreShortOfDisk;

/** A scheduler whose state a test sets, with all of this bundle's rules. Nodes named {@code r1n1} stand in rack r1. */
final class Site implements Driver, Session, Dataset, AutoCloseable {
    final Documents documents;
    final Cluster cluster;
    final Alerts alerts;
    final Map<Part<?>, Object> state = new HashMap<>();
    final Map<Part<?>, String> failures = new HashMap<>();
    final List<Attempt> attempts = new ArrayList<>();
    Instant collectedUntil = Instant.now();
    String partial;

    Site(Path folder) {
        Home home = new Home(folder);
        documents = new Documents(home);
        Store store = (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (proxy, method, arguments) ->
                        method.getName().equals("coverage") ? new Coverage(1, null, null, collectedUntil) : attempts);
        cluster = new Cluster(new Profile("site", "site", null), this, new Transport() {
            @Override
            public <T> T read(Call call, Parser<T> parser) {
                return null;
            }
        });
        alerts = new Alerts(
                documents,
                List.of(
                        new JobAtLimit(),
                        new JobBrokenDependency(),
                        new JobIdle(documents),
                        new JobImpossible(),
                        new JobInError(),
                        new JobLongHeld(),
                        new JobOverLimit(),
                        new JobOverRequest(documents),
                        new JobRequeued(),
                        new JobStarving(),
                        new JobStuckCompleting(),
                        new NodeBusyWithNoJob(),
                        new NodeDown(),
                        new NodeFailingJobs(store),
                        new NodeFlapping(documents),
                        new NodeLongDrained(),
                        new NodeOverloaded(),
                        new NodeShortOfDisk(),
                        new NodeShortOfMemory(),
                        new NodeUnreachable(),
                        new IdleCores(),
                        new LicenseExhausted(),
                        new QueueDisabled(),
                        new QueueInAlarm(),
                        new QueueInError(),
                        new QueueSuspended(),
                        new ReservationUnused(),
                        new AccountingBehind(documents, store),
                        new CollectionStopped(documents),
                        new SchedulerSlow(),
                        new SchedulerUnreachable(),
                        new StoreShortOfDisk(home)),
                () -> new Datasets(List.of(this)));
        Stream.of(Part.JOBS, Part.RESERVATIONS, Part.LICENSES, Part.LIMITS).forEach(part -> state.put(part, List.of()));
        state.put(Part.NODES, nodes(2, 4, Map.of()));
        state.put(Part.QUEUES, List.of(queue("q", QueueState.OPEN, null)));
        state.put(Part.SCHEDULER, new Scheduler("Site", null, null, null, null, null, "up", true));
        state.put(Part.CONTROL, new Control(List.of(), null, Map.of(), List.of()));
    }

    /** Each open alert as its rule and subject, after a new reading. */
    Set<String> check() {
        try {
            cluster.fresh(state.keySet());
        } catch (Fault expected) {
            assertTrue(failures.containsValue(expected.sentence()));
        }
        return alerts.check(cluster).open().stream()
                .map(alert -> alert.rule() + " " + alert.subject())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Handling handling() {
        return new Handling(alerts, cluster, ZoneOffset.UTC);
    }

    static List<Node> nodes(int racks, int each, Map<String, Set<Mark>> down) {
        return IntStream.range(0, racks * each)
                .mapToObj(at -> "r" + (at / each + 1) + "n" + (at % each + 1))
                .map(name -> node(
                        name,
                        down.containsKey(name) ? NodeState.DOWN : NodeState.ALLOCATED,
                        8,
                        8.0,
                        10,
                        10,
                        down.getOrDefault(name, Set.of())))
                .toList();
    }

    /** Of 8 cores, and 100 bytes of memory and of disk. */
    static Node node(
            String name, NodeState state, int allocated, double load, long memory, long disk, Set<Mark> marks) {
        NodeDetails none = NodeDetails.UNKNOWN;
        return new Node(
                name,
                state,
                "",
                null,
                List.of(name.startsWith("r") ? "q" : "side"),
                List.of(),
                new Resources(8, 1, 0, 100L),
                new Resources(allocated, 1, 0, null),
                new Node.Readings(load, memory, load > 12),
                new NodeDetails(
                        none.hardware(),
                        none.swap(),
                        new NodeDetails.Space(100L, disk),
                        Map.of(),
                        marks,
                        none.times(),
                        Map.of()),
                Map.of());
    }

    static Queue queue(String name, QueueState state, Queue.SlotCounts slots) {
        return new Queue(name, state, "", false, null, Map.of(), slots, null);
    }

    /** A running one has run for two hours. */
    static Job job(
            String id,
            String user,
            String queue,
            JobState state,
            Standing standing,
            int cores,
            Duration age,
            Double busyCores) {
        return new Job(
                id,
                "",
                state,
                "",
                new Credentials(user, null, null, queue, null),
                new Resources(cores, 1, null, null),
                new JobTimes(Instant.now().minus(age), null, null, null, 7200L, null),
                standing,
                null,
                new JobDetails(
                        JobDetails.Asked.UNKNOWN,
                        JobDetails.Program.UNKNOWN,
                        new JobDetails.Use(null, null, null, busyCores == null ? null : busyCores * 7200, null, null)),
                Map.of());
    }

    static Standing standing(Eligibility eligibility, String reason) {
        return new Standing(eligibility, reason, null, 0, null);
    }

    @Override
    public String id() {
        return "nodes";
    }

    @Override
    public List<Cause> causes(Job job, Map<String, String> facts) {
        return List.of(
                switch (String.valueOf(job.standing().reason())) {
                    case "DependencyNeverSatisfied" -> Cause.of(Cause.Kind.BROKEN_DEPENDENCY);
                    case "QOSMaxWallDurationPerJobLimit" ->
                        Cause.limit(limit -> true).alone(true);
                    case "QOSMaxJobsPerUserLimit" -> Cause.limit(limit -> true);
                    default -> Cause.quoting(job.standing().reason());
                });
    }

    @Override
    public String title() {
        return "Site";
    }

    @Override
    public String description() {
        return "The racks.";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Optional.empty();
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return this;
    }

    @Override
    public Table read(Request request) {
        return Table.of(
                List.<Field<Node>>of(
                        Field.of("name", "", Unit.TEXT, Node::name),
                        Field.of("rack", "", Unit.TEXT, node -> node.name().split("n")[0])),
                cluster.latest().get(Part.NODES));
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        Snapshot snapshot = Snapshot.EMPTY;
        for (Part<?> part : parts) {
            snapshot = with(snapshot, part);
        }
        return snapshot;
    }

    @SuppressWarnings("unchecked")
    private <T> Snapshot with(Snapshot snapshot, Part<T> part) {
        return snapshot.with(
                part,
                failures.containsKey(part)
                        ? Reading.failed(failures.get(part), Instant.now())
                        : Reading.of((T) state.get(part), Instant.now()).partly(partial));
    }

    @Override
    public void close() {
        cluster.close();
    }
}
