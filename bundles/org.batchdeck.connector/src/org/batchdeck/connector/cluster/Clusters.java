package org.batchdeck.connector.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Transports;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The home's clusters: the demo, and one profile file each for the others. Other processes' changes are seen. */
@Component(service = Clusters.class)
public final class Clusters {
    /** The name of the demo cluster, and the id of its driver. */
    public static final String DEMO = "demo";

    private static final int PROFILE_FORMAT = 1;
    private static final String SUFFIX = ".json";

    private final Path folder;
    private final Transports transports;
    private final List<Driver> drivers;
    private final Map<Profile, Cluster> open = new ConcurrentHashMap<>();

    @Activate
    public Clusters(
            @Reference Home home,
            @Reference Transports transports,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Driver> drivers) {
        this.transports = transports;
        this.folder = home.folder("clusters");
        this.drivers = drivers.stream().sorted(Comparator.comparing(Driver::id)).toList();
    }

    /** The drivers that a new cluster can have. */
    public List<Driver> drivers() {
        return drivers.stream().filter(driver -> !driver.id().equals(DEMO)).toList();
    }

    /** Every cluster's name, the demo last. */
    public List<String> names() {
        try (Stream<Path> files = Files.list(folder)) {
            Stream<String> saved = files.map(file -> String.valueOf(file.getFileName()))
                    .filter(file -> file.endsWith(SUFFIX) && !file.startsWith("."))
                    .map(file -> file.substring(0, file.length() - SUFFIX.length()))
                    .sorted(NaturalOrder::compare);
            return Stream.concat(saved, driver(DEMO).map(Driver::id).stream()).toList();
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be read", e);
        }
    }

    /**
     * The cluster of that name. Letter case is ignored, as some file systems would ignore it.
     *
     * @throws Fault listing the clusters, when there is none
     */
    public Cluster get(String wanted) {
        String name = Words.choose("cluster", wanted, names(), known -> known);
        Profile profile = name.equals(DEMO)
                ? new Profile(DEMO, DEMO, null)
                : file(name).read().orElseThrow(() -> Fault.failed("Cluster " + name + " has just been removed."));
        return open.computeIfAbsent(profile, this::connect);
    }

    public Optional<Cluster> find(String name) {
        return names().stream().filter(name::equalsIgnoreCase).findFirst().map(this::get);
    }

    /** The named clusters. With no name: the only one other than the demo, else the demo. */
    public List<Cluster> select(List<String> wanted) {
        if (!wanted.isEmpty()) {
            return wanted.stream().map(this::get).distinct().toList();
        }
        List<String> real = names().stream().filter(name -> !name.equals(DEMO)).toList();
        if (real.size() > 1) {
            throw Fault.badInput(
                    "There are several clusters, so name one with --cluster: " + String.join(", ", real) + ".");
        }
        return List.of(get(real.isEmpty() ? DEMO : real.getFirst()));
    }

    /**
     * Asks the profile's scheduler who it is, saving nothing.
     *
     * @throws Fault when it does not answer
     */
    public Scheduler test(Profile profile) {
        Cluster trial = connect(admit(profile));
        try {
            return trial.snapshot(Set.of(Part.SCHEDULER)).get(Part.SCHEDULER);
        } finally {
            trial.close();
        }
    }

    /** Saves a new cluster, or gives a scheduler to one that had only imported history. */
    public Cluster add(Profile profile) {
        Profile admitted = admit(profile);
        file(admitted.name()).write(admitted);
        return get(admitted.name());
    }

    /** Forgets a cluster's profile, even a damaged one. Its history stays, for a later cluster of the same name. */
    public void remove(String wanted) {
        String name = Words.choose("cluster", wanted, names(), known -> known);
        if (name.equals(DEMO)) {
            throw Fault.badInput("The demo cluster is built in, and cannot be removed.");
        }
        try {
            Files.deleteIfExists(file(name).file());
        } catch (IOException e) {
            throw Fault.failed("Cluster " + name + " cannot be removed", e);
        }
    }

    @Deactivate
    public void close() {
        open.values().forEach(Cluster::close);
    }

    /** The profile as it would be saved. */
    private Profile admit(Profile profile) {
        Optional<Profile> existing = find(profile.name()).map(Cluster::profile);
        if (profile.name().equalsIgnoreCase(DEMO)
                || existing.map(Profile::scheduler).isPresent()) {
            throw Fault.badInput("There is already a cluster named " + profile.name() + ".");
        }
        String scheduler = profile.scheduler();
        String bin = profile.bin();
        return new Profile(
                existing.orElse(profile).name(),
                scheduler == null
                        ? null
                        : Words.choose("driver for the scheduler", scheduler, drivers(), Driver::id)
                                .id(),
                bin == null ? null : Path.of(bin).toAbsolutePath().normalize().toString(),
                profile.mode());
    }

    private Cluster connect(Profile profile) {
        return new Cluster(profile, driver(profile.scheduler()).orElse(null), transports.open(profile));
    }

    private Optional<Driver> driver(@Nullable String id) {
        return drivers.stream().filter(driver -> driver.id().equals(id)).findFirst();
    }

    private JsonFile<Profile> file(String name) {
        return new JsonFile<>(folder.resolve(name + SUFFIX), Profile.class, PROFILE_FORMAT);
    }
}
