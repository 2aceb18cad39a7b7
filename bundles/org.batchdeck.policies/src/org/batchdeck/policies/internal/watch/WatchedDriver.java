package org.batchdeck.policies.internal.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Playback;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.simulator.trial.Exhibit;
import org.batchdeck.simulator.trial.TrialSetup;
import org.jspecify.annotations.Nullable;

/** The driver of one watched run, and its only session. It changes nothing. */
final class WatchedDriver implements Driver, Session {
    private static final Set<Part<?>> RECORDED = Set.of(
            Part.JOBS,
            Part.NODES,
            Part.QUEUES,
            Part.RESERVATIONS,
            Part.LICENSES,
            Part.SCHEDULER,
            Part.CREDENTIALS,
            Part.LIMITS,
            Part.SHARES);
    private static final long SHORTEST_STEP = 300;
    private static final long LONGEST_STEP = 6 * 3600;
    private static final int PICTURES_AT_ONCE = 24;

    private final TrialSetup setup;
    private final Exhibit exhibit;
    private final @Nullable Player player;
    /** The same run once more, which stays behind until somebody asks for a graph. So no past picture has to be kept. */
    private @Nullable Exhibit follower;

    /** @param player null for a run that stands still */
    WatchedDriver(TrialSetup setup, Exhibit exhibit, @Nullable Player player) {
        this.setup = setup;
        this.exhibit = exhibit;
        this.player = player;
    }

    /** The demo is the same engine, and so can describe a saved snapshot of this. */
    @Override
    public String id() {
        return Clusters.DEMO;
    }

    @Override
    public String title() {
        return "Simulation";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH, Capability.HISTORY, Capability.REPLAY, Capability.DEMO);
    }

    @Override
    public String inOwnWords(String label) {
        return playback()
                .flatMap(run -> run.origin().driver())
                .map(driver -> driver.inOwnWords(label))
                .orElse(label);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Optional.of(Playback.UNCHANGEABLE);
    }

    @Override
    public List<Schema> schemas() {
        return Exhibit.schemas();
    }

    @Override
    public Optional<Playback> playback() {
        return Optional.ofNullable(player);
    }

    @Override
    public Duration pollInterval() {
        return Duration.ofDays(365);
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return this;
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        synchronized (exhibit) {
            return exhibit.snapshot(parts);
        }
    }

    @Override
    public Collected history(@Nullable Instant since, Consumer<Attempt> sink) {
        List<Attempt> attempts = new ArrayList<>();
        Collected collected;
        synchronized (exhibit) {
            collected = exhibit.history(since, attempts::add);
        }
        attempts.forEach(sink);
        return collected;
    }

    @Override
    public synchronized void replay(@Nullable Instant after, BiConsumer<Snapshot, Duration> sink) {
        Instant start = after == null ? Instant.ofEpochSecond(setup.workload().from()) : after;
        Exhibit behind = follower == null || follower.now().isAfter(start) ? new Exhibit(setup) : follower;
        follower = behind;
        Instant now;
        synchronized (exhibit) {
            now = exhibit.now();
        }
        long step =
                Math.clamp(Duration.between(start, now).toSeconds() / PICTURES_AT_ONCE, SHORTEST_STEP, LONGEST_STEP);
        for (Instant time = after == null ? start : start.plusSeconds(step);
                !time.isAfter(now);
                time = time.plusSeconds(step)) {
            behind.advance(time, Long.MAX_VALUE);
            sink.accept(behind.snapshot(RECORDED), Duration.ofSeconds(LONGEST_STEP));
        }
    }
}
