package org.batchdeck.workbench.tests;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.snapshot.SavedPolicy;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.connector.snapshot.SnapshotDriver;

/** Makes up a cluster of any size, in racks of 40, and adds it as a saved snapshot. One size always gives the same. */
final class LargeCluster {
    private static final int PER_RACK = 40;
    private static final int CORES = 64;
    private static final long MEMORY = 256L << 30;
    private static final long HOUR = 3600;

    private final Random random = new Random(5);
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final List<Node> nodes = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();
    private final List<Reservation> reservations = new ArrayList<>();

    private final List<Credential> credentials = new ArrayList<>();
    private final List<Limit> limits = new ArrayList<>();

    private LargeCluster(int size) {
        while (nodes.size() < size) {
            addRun(Math.min(size - nodes.size(), 1 << random.nextInt(size < PER_RACK ? 1 : 5)));
        }
        for (int first = 0; first < size; first += 50 * PER_RACK) {
            int count = Math.min(Math.ceilDiv(size, 2), Math.min(size - first, 2 * PER_RACK));
            String name = "window" + reservations.size();
            Instant start = now.plusSeconds((reservations.size() + 1) * 6 * HOUR);
            reservations.add(new Reservation(
                    name,
                    name,
                    ReservationState.PLANNED,
                    start,
                    start.plusSeconds(4 * HOUR),
                    hosts(first, count),
                    new Resources(count * CORES, count, 0, null),
                    new Settings<ReservationSetting>(Map.of()),
                    null,
                    Map.of()));
        }
    }

    /** The caller removes it again, through {@link Clusters}. */
    static void add(String name, int size, Path folder) {
        new LargeCluster(size).addAs(name, folder);
    }

    /** With users in accounts three deep, each user with an association and a limit, as Slurm has them. */
    static void addOrganized(String name, int size, int users, int accounts, Path folder) {
        LargeCluster cluster = new LargeCluster(size);
        int faculties = 25;
        cluster.credentials.add(new Credential(Credential.ACCOUNT, "root", List.of(), Map.of()));
        for (int account = 0; account < accounts; account++) {
            Credential one = new Credential(
                    Credential.ACCOUNT,
                    "a" + account,
                    List.of(account < faculties ? "root" : "a" + account % faculties),
                    Map.of("share", "10", "max-cores", "9000"));
            cluster.limit(one, 9000, List.of(one.ref()));
        }
        for (int user = 0; user < users; user++) {
            String account = "a" + user % accounts;
            Credential place = new Credential(
                    "association",
                    "u" + user + "@" + account,
                    List.of(account),
                    List.of(new Credential.Ref(Credential.QOS, "normal")),
                    Map.of("max-cores", "512"),
                    Map.of("priority", new Entity.Inherited("5", "account root")));
            Credential one = new Credential(
                    Credential.USER,
                    "u" + user,
                    List.of(account),
                    List.of(place.ref()),
                    Map.of("default-account", account),
                    Map.of());
            cluster.credentials.add(one);
            cluster.limit(place, 512, List.of(one.ref(), new Credential.Ref(Credential.ACCOUNT, account)));
        }
        cluster.addAs(name, folder);
    }

    private void limit(Credential holder, double cores, List<Credential.Ref> covers) {
        credentials.add(holder);
        limits.add(new Limit(
                holder.ref(), "max-cores", Limit.Measure.CORES, "", Limit.Scope.TOTAL, covers, null, cores, null));
    }

    private void addAs(String name, Path folder) {
        Path file = folder.resolve(name + ".json");
        saved().write(file);
        Workbench.service(SnapshotDriver.class).add(Workbench.service(Clusters.class), name, file);
    }

    private SavedSnapshot saved() {
        return new SavedSnapshot(
                now,
                true,
                Reading.of(jobs, now),
                Reading.of(nodes, now),
                Reading.of(List.of(), now),
                Reading.of(reservations, now),
                Reading.of(List.of(), now),
                absent(),
                Reading.of(new Scheduler("Generated", null, null, null, null, null, "up", false), now),
                absent(),
                Reading.of(credentials, now),
                Reading.of(limits, now),
                SavedPolicy.none(now));
    }

    private <T> Reading<T> absent() {
        return Reading.failed("A generated cluster has none.", now);
    }

    /** Neighbours that run one job together, or none. */
    private void addRun(int count) {
        int lot = random.nextInt(100);
        NodeState state = lot < 64
                ? NodeState.ALLOCATED
                : lot < 82
                        ? NodeState.MIXED
                        : lot < 95
                                ? NodeState.IDLE
                                : lot < 97 ? NodeState.DRAINING : lot < 99 ? NodeState.DRAINED : NodeState.DOWN;
        int cores = switch (state) {
            case ALLOCATED, DRAINING -> CORES;
            case MIXED -> 8 * (1 + random.nextInt(7));
            default -> 0;
        };
        String queue = List.of("compute", "long", "shared").get(nodes.size() / (60 * PER_RACK) % 3);
        if (cores > 0) {
            long ran = 60L * random.nextInt(24 * 60);
            Instant start = now.minusSeconds(ran);
            int user = random.nextInt(200);
            jobs.add(new Job(
                    Integer.toString(1000 + jobs.size()),
                    "run",
                    JobState.RUNNING,
                    "RUNNING",
                    new Credentials("u" + user, "g" + user % 10, "a" + user % 25, queue, "normal"),
                    new Resources(count * cores, count, 0, count * cores * MEMORY / CORES),
                    new JobTimes(start, start, start, null, ran, ran + HOUR * (1 + random.nextInt(24))),
                    new Standing(null, null, null, 0, null),
                    hosts(nodes.size(), count),
                    Map.of()));
        }
        double busy = cores * (0.3 + 0.8 * random.nextDouble());
        for (int made = 0; made < count; made++) {
            nodes.add(new Node(
                    name(nodes.size()),
                    state,
                    state.name(),
                    lot < 95 ? null : "fan",
                    List.of(queue),
                    List.of("x86_64"),
                    new Resources(CORES, 1, 0, MEMORY),
                    new Resources(cores, null, 0, cores * MEMORY / CORES),
                    state == NodeState.DOWN
                            ? Node.Readings.UNKNOWN
                            : new Node.Readings(busy, (long) (busy * MEMORY / CORES / 2), null),
                    Map.of()));
        }
    }

    private static String hosts(int first, int count) {
        return HostList.compress(IntStream.range(first, first + count)
                .mapToObj(LargeCluster::name)
                .toList());
    }

    private static String name(int node) {
        return String.format(Locale.ROOT, "r%03dn%02d", node / PER_RACK + 1, node % PER_RACK + 1);
    }
}
