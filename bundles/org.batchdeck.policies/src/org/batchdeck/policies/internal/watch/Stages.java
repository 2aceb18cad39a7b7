package org.batchdeck.policies.internal.watch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.simulator.trial.Exhibit;
import org.batchdeck.simulator.trial.TrialSetup;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Opens runs as clusters. Each has a name that no other cluster has, so what the views collect of it goes to a store of
 * its own. A file in {@code simulations/} claims the name, and holds the process's id; only claimed folders are deleted.
 */
@Component(service = Stages.class)
public final class Stages {
    private static final Pattern NAME = Pattern.compile("sim-[0-9a-f]{4}");
    private final Home home;
    private final Clusters clusters;
    private final Set<String> own = ConcurrentHashMap.newKeySet();

    @Activate
    public Stages(@Reference Home home, @Reference Clusters clusters) {
        this.home = home;
        this.clusters = clusters;
    }

    /** Paused at iteration 0. The caller closes it. */
    public Cluster open(Show show) {
        Exhibit exhibit = new Exhibit(show.setup());
        String name = claim();
        // The claim stays, since a view that was still reading may store a little more.
        Player player = new Player(show, exhibit, () -> open(show), () -> empty(name));
        Cluster cluster = clusterOf(name, new WatchedDriver(show.setup(), exhibit, player));
        player.drive(cluster);
        return cluster;
    }

    /** What a run looks like at an iteration. Nothing is stored. */
    public static SavedSnapshot picture(TrialSetup setup, long iteration) {
        Exhibit exhibit = new Exhibit(setup);
        exhibit.advance(Instant.MAX, iteration);
        if (exhibit.iteration() < iteration) {
            throw Fault.badInput("This run ends with iteration " + exhibit.iteration() + ".");
        }
        Cluster cluster = clusterOf("simulation", new WatchedDriver(setup, exhibit, null));
        try {
            return SavedSnapshot.of(cluster);
        } finally {
            cluster.close();
        }
    }

    @Deactivate
    public void close() {
        own.forEach(this::release);
    }

    private static Cluster clusterOf(String name, WatchedDriver driver) {
        Transport none = new Transport() {
            @Override
            public <T> T read(Call call, Parser<T> parser) {
                throw Fault.failed("A simulation runs no commands.");
            }
        };
        return new Cluster(new Profile(name, Clusters.DEMO, null, Mode.READ_ONLY), driver, none);
    }

    private synchronized String claim() {
        Path folder = home.folder("simulations");
        try (Stream<Path> claims = Files.list(folder)) {
            for (Path claim : claims.toList()) {
                String name = String.valueOf(claim.getFileName());
                if (NAME.matcher(name).matches()
                        && Files.readString(claim) instanceof String pid
                        && pid.matches("\\d{1,18}")
                        && ProcessHandle.of(Long.parseLong(pid)).isEmpty()) {
                    release(name);
                }
            }
            String name = Stream.generate(() ->
                            "sim-%04x".formatted(ThreadLocalRandom.current().nextInt(1 << 16)))
                    .filter(it -> !isRegistered(it)
                            && !Files.exists(folder.resolve(it))
                            && foldersOf(it).noneMatch(Files::exists))
                    .findFirst()
                    .orElseThrow();
            Files.writeString(
                    folder.resolve(name), Long.toString(ProcessHandle.current().pid()), StandardOpenOption.CREATE_NEW);
            own.add(name);
            return name;
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be written", e);
        }
    }

    private void release(String name) {
        if (empty(name)) {
            delete(home.root().resolve("simulations").resolve(name));
        }
    }

    /** Unless somebody has since given its name to a real cluster. */
    private boolean empty(String name) {
        return isRegistered(name) || foldersOf(name).allMatch(Stages::delete);
    }

    private boolean isRegistered(String name) {
        return clusters.names().stream().anyMatch(name::equalsIgnoreCase);
    }

    private Stream<Path> foldersOf(String name) {
        return Stream.of("store", "state", "cache")
                .map(kind -> home.root().resolve(kind).resolve(name));
    }

    /** What cannot be deleted now keeps its claim, and is tried again later. */
    private static boolean delete(Path root) {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList().reversed()) {
                Files.deleteIfExists(path);
            }
            return true;
        } catch (IOException | UncheckedIOException e) {
            return !Files.exists(root);
        }
    }
}
