package org.batchdeck.connector.cluster;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Installation;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.source.SourceKind;
import org.batchdeck.connector.source.SourceList;
import org.batchdeck.connector.team.Following;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Transport;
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

    private final Home home;
    private final Path folder;
    private final JsonFile<Pace> paceFile;
    private final Transports transports;
    private final List<Driver> drivers;
    private final List<SourceKind<?>> sourceKinds;
    private final Map<String, Cluster> open = new ConcurrentHashMap<>();
    private volatile Role role = Role.COMMAND;

    public Clusters(Home home, Transports transports, List<Driver> drivers) {
        this(home, transports, drivers, List.of());
    }

    @Activate
    public Clusters(
            @Reference Home home,
            @Reference Transports transports,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Driver> drivers,
            @Reference(service = SourceKind.class, policyOption = ReferencePolicyOption.GREEDY)
                    List<SourceKind<?>> sourceKinds) {
        this.sourceKinds = sourceKinds.stream()
                .sorted(Comparator.comparing(SourceKind::id))
                .toList();
        this.home = home;
        this.transports = transports;
        this.folder = home.folder("clusters");
        paceFile = new JsonFile<>(home.root().resolve("preferences.json"), Pace.class, 1);
        this.drivers = drivers.stream().sorted(Comparator.comparing(Driver::id)).toList();
    }

    /** Until this is called, the process is a command. */
    public void actAs(Role other) {
        role = other;
    }

    /** The drivers that a new cluster can have. */
    public List<Driver> drivers() {
        return drivers.stream()
                .filter(driver ->
                        !driver.id().equals(DEMO) && !driver.capabilities().contains(Capability.SAVED))
                .toList();
    }

    public List<SourceKind<?>> sourceKinds() {
        return sourceKinds;
    }

    /** Every cluster's name, the demo last. */
    public List<String> names() {
        try (Stream<Path> files = Files.list(folder)) {
            Stream<String> saved = files.map(file -> String.valueOf(file.getFileName()))
                    .filter(file -> file.endsWith(SUFFIX) && !file.startsWith("."))
                    .map(file -> file.substring(0, file.length() - SUFFIX.length()))
                    .filter(name -> !name.equals(DEMO))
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
    public synchronized Cluster get(String wanted) {
        String name = known(wanted);
        Profile profile = file(name)
                .read()
                .or(() -> Optional.of(new Profile(DEMO, DEMO, null)).filter(demo -> name.equals(DEMO)))
                .orElseThrow(() -> Fault.failed("Cluster " + name + " has just been removed."));
        Cluster kept = open.get(name);
        if (kept == null || !kept.profile().equals(profile)) {
            return replace(name, profile);
        }
        kept.keep(paceOrUsual());
        return kept;
    }

    /** Those that this process has used and not closed. Each keeps its login. This waits for nothing. */
    public List<Cluster> opened() {
        return List.copyOf(open.values());
    }

    /** Logs out, and drops what was read. The profile stays, and the next use opens it again. */
    public synchronized void disconnect(String name) {
        Cluster cluster = open.get(name);
        if (cluster != null && cluster.isChanging()) {
            throw Fault.failed("A change to " + name + " is running, so it stays open.");
        }
        Optional.ofNullable(open.remove(name)).ifPresent(Cluster::close);
    }

    /** @throws Fault when its file is damaged or newer; the clusters then keep the usual pace */
    public Pace pace() {
        return paceFile.read().orElse(Pace.USUAL);
    }

    /** Saves it, and has the open clusters keep it from now on. */
    public void setPace(Pace wanted) {
        if (!wanted.equals(pace())) {
            paceFile.write(wanted);
        }
        opened().forEach(cluster -> cluster.keep(wanted));
    }

    /** A new cluster in place of the open one, whose login and sudo may ask again after a refusal. */
    public synchronized Cluster reconnect(String wanted) {
        return replace(known(wanted), get(wanted).profile());
    }

    public Optional<Cluster> find(String name) {
        List<String> names = names();
        closeAllBut(names);
        return names.stream().filter(name::equalsIgnoreCase).findFirst().map(this::get);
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
     * Detects what the profile leaves open, and asks its scheduler who it is. Nothing is saved.
     *
     * @throws Fault when it does not answer
     */
    public Trial tryOut(Profile wanted) {
        Profile profile = settled(wanted);
        try (Transport probe = transports.open(profile.with(null, null))) {
            Cluster trial = connect(Detection.complete(profile, drivers(), probe), Upstream.NONE);
            try {
                Scheduler scheduler = trial.snapshot(Set.of(Part.SCHEDULER)).get(Part.SCHEDULER);
                return new Trial(trial.profile(), scheduler.software(), trial::close);
            } catch (RuntimeException e) {
                trial.close();
                throw e;
            }
        }
    }

    /**
     * A new profile as it would be saved.
     *
     * @throws Fault when its name is taken
     */
    public Profile admit(Profile profile) {
        Optional<Profile> existing = find(profile.name()).map(Cluster::profile);
        if (profile.name().equalsIgnoreCase(DEMO)
                || existing.map(Profile::scheduler).isPresent()) {
            throw Fault.badInput("There is already a cluster named " + profile.name() + ".");
        }
        return settled(profile.named(existing.orElse(profile).name()));
    }

    /** Saves a new cluster, or gives a scheduler to one that had only imported history. */
    public Cluster add(Profile profile) {
        return save(admit(profile));
    }

    /** Saves another profile for a cluster. The old cluster is closed. */
    public Cluster edit(Profile profile) {
        return save(settled(profile.named(known(profile.name()))));
    }

    /** Forgets a cluster's profile and sources, even damaged ones. Its history stays, for a later cluster of the same name. */
    public void remove(String wanted) {
        String name = known(wanted);
        if (name.equals(DEMO)) {
            throw Fault.badInput("The demo cluster is built in, and cannot be removed.");
        }
        try {
            home.dropCache(name);
            Files.deleteIfExists(sourcesOf(name));
            Files.deleteIfExists(file(name).file());
        } catch (IOException e) {
            throw Fault.failed("Cluster " + name + " cannot be removed", e);
        }
        closeAllBut(names());
    }

    @Deactivate
    public void close() {
        closeAllBut(List.of());
    }

    private synchronized void closeAllBut(List<String> names) {
        for (String name : List.copyOf(open.keySet())) {
            if (!names.contains(name)) {
                Objects.requireNonNull(open.remove(name)).close();
            }
        }
    }

    /** The new one opens first, so that a login which both use is kept. */
    private Cluster replace(String name, Profile profile) {
        Cluster fresh = connect(
                profile, name.equals(DEMO) ? Upstream.NONE : new Following(home, profile, transports, () -> role));
        Optional.ofNullable(open.put(name, fresh)).ifPresent(Cluster::close);
        return fresh;
    }

    private Cluster save(Profile profile) {
        home.dropCache(profile.name());
        file(profile.name()).write(profile);
        return get(profile.name());
    }

    /** With the driver's own id, and a local command folder that holds wherever Batchdeck is started. */
    private Profile settled(Profile profile) {
        if (profile.name().equalsIgnoreCase(DEMO)) {
            if (!profile.equals(new Profile(DEMO, DEMO, null, profile.mode()))) {
                throw Fault.badInput("Only the mode of the demo cluster can be changed.");
            }
            return profile;
        }
        String scheduler = profile.scheduler();
        if (driver(scheduler)
                .filter(driver -> driver.capabilities().contains(Capability.SAVED))
                .isPresent()) {
            if (!profile.equals(new Profile(profile.name(), scheduler, null, Mode.READ_ONLY))) {
                throw Fault.badInput("A saved snapshot is read-only, and has no connection to edit.");
            }
            return profile;
        }
        Optional.ofNullable(profile.team()).ifPresent(team -> Following.check(home, team));
        String bin = profile.bin();
        return profile.with(
                scheduler == null
                        ? null
                        : Words.choose("driver for the scheduler", scheduler, drivers(), Driver::id)
                                .id(),
                bin == null || profile.ssh() != null
                        ? bin
                        : Path.of(bin).toAbsolutePath().normalize().toString());
    }

    private String known(String wanted) {
        return Words.choose("cluster", wanted, names(), name -> name);
    }

    private Cluster connect(Profile profile, Upstream upstream) {
        Optional<Driver> driver = driver(profile.scheduler()).map(found -> found.serving(profile, this::driver));
        List<String> variables = driver.flatMap(Driver::installation)
                .map(Installation::variables)
                .orElse(List.of());
        Cluster cluster = new Cluster(
                profile,
                driver.orElse(null),
                transports.open(profile, variables),
                upstream,
                new SourceList(sourcesOf(profile.name()), sourceKinds),
                new KeptReadings(() -> keptFolder(profile, driver)));
        cluster.keep(paceOrUsual());
        return cluster;
    }

    /** Only a window keeps readings. Another connection of the same name may lead to another cluster, or show more of it. */
    private Optional<Path> keptFolder(Profile profile, Optional<Driver> driver) {
        return driver.filter(one -> role == Role.WORKBENCH
                        && Collections.disjoint(one.capabilities(), Set.of(Capability.DEMO, Capability.SAVED)))
                .map(one -> home.cache(profile.name())
                        .resolve("readings-"
                                + Document.fingerprint(JsonFile.textOf(profile).getBytes(StandardCharsets.UTF_8))
                                        .substring(0, 16)));
    }

    private Pace paceOrUsual() {
        try {
            return pace();
        } catch (Fault fault) {
            return Pace.USUAL;
        }
    }

    private Optional<Driver> driver(@Nullable String id) {
        return drivers.stream().filter(driver -> driver.id().equals(id)).findFirst();
    }

    private JsonFile<Profile> file(String name) {
        return new JsonFile<>(folder.resolve(name + SUFFIX), Profile.class, PROFILE_FORMAT);
    }

    private Path sourcesOf(String name) {
        return home.root().resolve("sources").resolve(name + SUFFIX);
    }
}
