package org.batchdeck.connector.snapshot;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Rebuilds a snapshot from what is known to be harmless, giving each name the same numbered alias wherever it stands. */
final class Aliases {
    /** A scheduler's reason starts with a word of its own; what follows may name nodes, users or jobs. */
    private static final Pattern CODE = Pattern.compile("[A-Z][a-zA-Z]+(?=$|[,(:])");

    private final Map<String, Map<String, String>> byKind = new HashMap<>();
    private final CredentialAliases credentials = new CredentialAliases(this::alias);

    SavedSnapshot applyTo(SavedSnapshot saved) {
        // Nodes first, so that their numbers follow the racks.
        Reading<List<Node>> nodes =
                map(saved.nodes(), all -> all.stream().map(this::node).toList());
        return new SavedSnapshot(
                saved.time(),
                saved.demo(),
                map(saved.jobs(), all -> all.stream().map(this::job).toList()),
                nodes,
                map(saved.queues(), all -> all.stream().map(this::queue).toList()),
                map(
                        saved.reservations(),
                        all -> all.stream().map(this::reservation).toList()),
                map(
                        saved.licenses(),
                        all -> all.stream()
                                .map(it -> new License(
                                        alias("license", it.name()),
                                        one("server", it.server()),
                                        it.total(),
                                        it.used(),
                                        it.reserved(),
                                        null))
                                .toList()),
                Reading.failed("An anonymized snapshot has none of the scheduler's settings.", saved.time()),
                map(
                        saved.scheduler(),
                        it -> new Scheduler(
                                it.product(),
                                it.version(),
                                null,
                                null,
                                null,
                                it.mode(),
                                "up",
                                it.accounting(),
                                it.paused())),
                map(
                        saved.identity(),
                        it -> new Identity(
                                alias("user", it.user()),
                                all("group", it.groups()),
                                all("account", it.accounts()),
                                all("queue", it.queues()),
                                all("qos", it.qos()))),
                map(
                        saved.credentials(),
                        all -> all.stream().map(credentials::credential).toList()),
                map(saved.limits(), all -> all.stream().map(credentials::limit).toList()),
                new PolicyAliases(this::alias).applyTo(saved.policy()));
    }

    private Job job(Job job) {
        Credentials who = job.credentials();
        Standing standing = job.standing();
        Matcher code = CODE.matcher(Objects.toString(standing.reason(), ""));

        return new Job(
                job.id(),
                alias("job", job.name()),
                job.state(),
                job.nativeState(),
                new Credentials(
                        one("user", who.user()),
                        one("group", who.group()),
                        one("account", who.account()),
                        several("queue", who.queue()),
                        one("qos", who.qos())),
                job.resources(),
                job.times(),
                new Standing(
                        standing.eligibility(),
                        code.lookingAt() ? code.group() : null,
                        standing.priority(),
                        standing.restarts(),
                        standing.expectedStart(),
                        hosts(standing.expectedHosts())),
                hosts(job.hosts()),
                details(job.details()),
                Map.of());
    }

    private JobDetails details(JobDetails details) {
        JobDetails.Asked asked = details.asked();
        JobDetails.Use use = details.use();
        // Some schedulers let a dependency name a job.
        List<JobDetails.Dependency> byId = asked.dependencies().stream()
                .filter(one -> one.job().matches("[0-9_.+]*"))
                .toList();
        return new JobDetails(
                new JobDetails.Asked(
                        asked.nodes(),
                        asked.tasks(),
                        asked.perTask(),
                        asked.perNode(),
                        hosts(asked.requiredHosts()),
                        hosts(asked.excludedHosts()),
                        null,
                        several("reservation", asked.reservation()),
                        asked.deadline(),
                        byId),
                JobDetails.Program.UNKNOWN,
                new JobDetails.Use(
                        use.ownId(),
                        hosts(use.master()),
                        use.suspendedSeconds(),
                        use.cpuSeconds(),
                        use.peakMemoryBytes(),
                        use.memoryByteSeconds()));
    }

    private Reservation reservation(Reservation one) {
        Map<ReservationSetting, String> settings = new EnumMap<>(ReservationSetting.class);
        one.settings().values().forEach((setting, value) -> {
            String harmless = switch (setting.description().form()) {
                case COUNT, INTEGER, SIZE, DURATION, TIME, FLAG, CHOICE, CHOICES -> value;
                default ->
                    switch (setting) {
                        case NAME -> alias("reservation", one.id());
                        case HOSTS -> hosts(value);
                        case USERS -> several("user", value);
                        case GROUPS -> several("group", value);
                        case ACCOUNTS -> several("account", value);
                        case QOS -> several("qos", value);
                        case QUEUE, QUEUES -> several("queue", value);
                        case FEATURES -> several("feature", value);
                        default -> null;
                    };
            };
            settings.put(setting, Objects.toString(harmless, ""));
        });
        String name = alias("reservation", one.id());
        return new Reservation(
                name,
                name,
                one.state(),
                one.start(),
                one.end(),
                hosts(one.hosts()),
                one.resources(),
                new Settings<>(settings),
                one.usedCoreSeconds(),
                Map.of());
    }

    private @Nullable String hosts(@Nullable String list) {
        return list == null ? null : HostList.compress(aliases("node", HostList.expand(list)));
    }

    private @Nullable String several(String kind, @Nullable String names) {
        return names == null ? null : String.join(",", aliases(kind, Words.items(names)));
    }

    private Node node(Node node) {
        return new Node(
                alias("node", node.name()),
                node.state(),
                node.nativeState(),
                null,
                aliases("queue", node.queues()),
                aliases("feature", node.features()),
                node.installed(),
                node.allocated(),
                node.readings(),
                details(node.details()),
                Map.of());
    }

    private NodeDetails details(NodeDetails it) {
        NodeDetails.Hardware hardware = it.hardware();
        Map<String, NodeDetails.Consumable> consumables = new TreeMap<>();
        new TreeMap<>(it.consumables()).forEach((name, amount) -> consumables.put(alias("resource", name), amount));
        return new NodeDetails(
                new NodeDetails.Hardware(
                        hardware.architecture(),
                        one("os", hardware.os()),
                        hardware.sockets(),
                        hardware.threadsPerCore(),
                        hardware.processorMegahertz()),
                it.swap(),
                it.disk(),
                consumables,
                it.marks(),
                new NodeDetails.Times(
                        it.times().booted(),
                        it.times().lastBusy(),
                        it.times().withdrawn(),
                        one("user", it.times().withdrawnBy())),
                Map.of());
    }

    private Queue queue(Queue queue) {
        return new Queue(
                alias("queue", queue.name()),
                queue.state(),
                queue.nativeState(),
                queue.preferred(),
                queue.limitSeconds(),
                Map.of(),
                queue.slots(),
                queue.defaultSeconds());
    }

    /** Notices name users and hosts too, so only the fact of each is kept. */
    static <T> Reading<T> map(Reading<T> reading, UnaryOperator<T> change) {
        T value = reading.value();
        return new Reading<>(
                value == null ? null : change.apply(value),
                reading.time(),
                reading.failure() == null ? null : "This part could not be read.",
                reading.partial() == null ? null : "The scheduler showed only a part of this.");
    }

    private @Nullable String one(String kind, @Nullable String name) {
        return name == null ? null : alias(kind, name);
    }

    private @Nullable List<String> all(String kind, @Nullable List<String> names) {
        return names == null ? null : aliases(kind, names);
    }

    private List<String> aliases(String kind, List<String> names) {
        return names.stream().map(name -> alias(kind, name)).toList();
    }

    private String alias(String kind, String name) {
        Map<String, String> known = byKind.computeIfAbsent(kind, key -> new HashMap<>());
        String next = kind + (known.size() + 1);
        return known.computeIfAbsent(name, key -> next);
    }
}
