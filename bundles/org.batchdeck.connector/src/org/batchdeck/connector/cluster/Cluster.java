package org.batchdeck.connector.cluster;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.source.SourceList;
import org.batchdeck.connector.source.Sources;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;
import org.jspecify.annotations.Nullable;

/** One cluster: its profile, its driver and its latest snapshot. Safe for any thread. */
public final class Cluster {
    private final Profile profile;
    private final @Nullable Driver driver;
    private final Journal journal;
    private final AtomicInteger changing = new AtomicInteger();
    private final Transport transport;
    private final Upstream upstream;
    private final Session session;
    private final Sources sources;
    private final Poller poller;
    private volatile Pace pace = Pace.USUAL;

    /** @param driver null when the cluster has only history, or its driver is not installed */
    public Cluster(Profile profile, @Nullable Driver driver, Transport transport) {
        this(profile, driver, transport, Upstream.NONE, SourceList.NONE, new KeptReadings(Optional::empty));
    }

    Cluster(
            Profile profile,
            @Nullable Driver driver,
            Transport transport,
            Upstream upstream,
            SourceList added,
            KeptReadings kept) {
        journal = new Journal(profile.name(), this::lineFor);
        this.upstream = upstream;
        this.transport = transport;
        this.profile = profile;
        this.driver = driver;
        session = driver == null ? this::unwatchable : driver.open(profile, reading());
        sources = new Sources(
                machine().isPresent() ? added : SourceList.NONE,
                source -> journal.reading(transport, UnaryOperator.identity(), call -> source.service()),
                (source, why) -> journal.failed(source.service(), why));
        poller = new Poller(
                profile.name(),
                can(Capability.DEMO) ? this::counted : session,
                sources,
                upstream,
                kept,
                () -> pace.intervalFor(driver));
    }

    public String name() {
        return profile.name();
    }

    public Profile profile() {
        return profile;
    }

    public Optional<Driver> driver() {
        return Optional.ofNullable(driver);
    }

    public Optional<Playback> playback() {
        return driver().flatMap(Driver::playback);
    }

    /** The cluster that a watched simulation was opened from; else itself. */
    public Cluster origin() {
        return playback().map(Playback::origin).orElse(this);
    }

    /** By its own clock, if it is a simulation that has one. */
    public Instant now() {
        return playback().map(it -> it.position().time()).orElseGet(Instant::now);
    }

    /** For a cluster whose own clock has moved: all that was read is old, and the watched parts are read before this returns. */
    public void moved() {
        poller.expire();
    }

    public boolean can(Capability capability) {
        return driver != null && driver.capabilities().contains(capability);
    }

    /** For the collector. Snapshots come through {@link #snapshot}, which spares the scheduler. */
    public Session session() {
        return session;
    }

    /** A snapshot in which these parts are recent, stale or failed. It may wait for the scheduler. */
    public Snapshot snapshot(Set<Part<?>> parts) {
        return poller.snapshot(parts);
    }

    /**
     * These parts as they are now, never stale.
     *
     * @throws Fault when one cannot be read
     */
    public Snapshot fresh(Set<Part<?>> parts) {
        Snapshot snapshot = poller.reread(parts);
        for (Part<?> part : parts) {
            snapshot.reading(part).map(Reading::failure).ifPresent(failure -> {
                throw Fault.failed(failure);
            });
        }
        return snapshot;
    }

    /** Runs one command of a change. It is for {@code Changes}, which previews, confirms and logs. */
    public Output perform(Call call) throws Unfinished {
        if (profile.mode() == Mode.READ_ONLY) {
            throw Fault.failed("The connection to " + name() + " is read-only.");
        }
        return journal.changing(call, serviceOf(call), () -> session.perform(pace.limiting(call), transport));
    }

    /** Runs a whole change, during which the cluster is not closed on request. */
    public <T> T changing(Supplier<T> change) {
        changing.incrementAndGet();
        try {
            return change.get();
        } finally {
            changing.decrementAndGet();
        }
    }

    /** A command as someone would type it where the scheduler is, privilege prefix included. */
    public String lineFor(Call call) {
        String prefix = call.privileged() && profile.privilege() != null ? profile.privilege() + " " : "";
        return call.title() == null
                ? prefix + Shell.quote(call.arguments())
                : "# " + Words.oneLine(call.title()) + (prefix.isEmpty() ? "" : ", behind " + prefix.strip());
    }

    /** For reading only, like a driver's. Empty for a cluster that has no machine behind it. */
    public Optional<Transport> machine() {
        return can(Capability.WATCH) && !can(Capability.DEMO) && !can(Capability.SAVED)
                ? Optional.of(reading())
                : Optional.empty();
    }

    public Upstream upstream() {
        return upstream;
    }

    public Sources sources() {
        return sources;
    }

    public Journal journal() {
        return journal;
    }

    /** What has been read so far, without waiting. */
    public Snapshot latest() {
        return poller.latest();
    }

    /** Whether a slow one of these parts has not been read yet, so that {@link #meanwhile} is worth asking. It waits for nothing. */
    public boolean awaits(Set<Part<?>> parts) {
        return machine().isPresent() && !poller.awaited(parts).isEmpty();
    }

    /** Only for a view that says what is stale: a read-only stand-in with the last kept readings of the awaited parts. It reads files, and never asks the scheduler. */
    public Optional<Cluster> meanwhile(Set<Part<?>> parts) {
        return poller.meanwhile(parts).map(snapshot -> Frozen.showing(this, snapshot));
    }

    /** Keeps these parts polled, and calls the listener, on some other thread, after each reading of any of them. */
    public Watch watch(Set<Part<?>> parts, Runnable listener) {
        return poller.watch(parts, listener);
    }

    /** Has the watched parts read again now, without waiting for it. */
    public void refresh() {
        poller.refresh();
    }

    /** What holds for everything shown of this cluster. */
    public List<Notice> notices() {
        if (playback().orElse(null) instanceof Playback run) {
            return List.of(new Notice(Notice.Kind.DEMO, run.description()));
        }
        return can(Capability.DEMO)
                ? List.of(new Notice(Notice.Kind.DEMO, "This is the demo cluster: its jobs and users are simulated."))
                : List.of();
    }

    /** What is stale, partial or missing in these parts. */
    public List<Notice> notices(Snapshot snapshot, Set<Part<?>> parts, ZoneId zone) {
        Map<String, Notice> byCause = new TreeMap<>();
        for (Part<?> part : parts) {
            snapshot.reading(part).ifPresent(reading -> {
                String failure = reading.failure() == null && poller.isOverdue(part)
                        ? "The scheduler's next answer is awaited."
                        : reading.failure();
                if (failure != null && reading.value() != null) {
                    byCause.put(
                            failure,
                            new Notice(
                                    Notice.Kind.STALE,
                                    "Stale since " + Unit.TIME.format(reading.time(), zone) + ". " + failure));
                } else if (failure != null) {
                    byCause.putIfAbsent(failure, new Notice(Notice.Kind.PARTIAL, failure));
                }
                String partial = reading.partial();
                if (partial != null) {
                    byCause.put(partial, new Notice(Notice.Kind.PARTIAL, partial));
                }
            });
        }
        return Stream.concat(notices().stream(), byCause.values().stream()).toList();
    }

    boolean isChanging() {
        return changing.get() > 0;
    }

    void keep(Pace wanted) {
        boolean otherRate = !wanted.intervalFor(driver).equals(pace.intervalFor(driver));
        pace = wanted;
        if (otherRate) {
            refresh();
        }
    }

    private Transport reading() {
        return journal.reading(transport, call -> pace.limiting(call), this::serviceOf);
    }

    private String serviceOf(Call call) {
        return driver == null ? Control.SCHEDULER : driver.serviceOf(call);
    }

    /** The demo runs no commands, so each reading of it is a request. */
    private Snapshot counted(Set<Part<?>> parts) {
        long began = System.nanoTime();
        Snapshot snapshot = session.read(parts);
        journal.count(Control.SCHEDULER, began, null);
        return snapshot;
    }

    /** {@link Clusters} closes its own; this is for one that was made elsewhere. */
    public void close() {
        playback().ifPresent(Playback::close);
        poller.close();
        transport.close();
        upstream.close();
    }

    private Snapshot unwatchable(Set<Part<?>> parts) {
        String why = profile.scheduler() == null
                ? "Cluster " + name() + " has imported history only, with no scheduler to ask."
                : "Cluster " + name() + " needs the driver " + profile.scheduler() + ", which is not installed.";
        Snapshot snapshot = Snapshot.EMPTY;
        for (Part<?> part : parts) {
            snapshot = snapshot.with(part, Reading.failed(why, Instant.now()));
        }
        return snapshot;
    }
}
