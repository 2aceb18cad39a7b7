package org.batchdeck.connector.snapshot;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Shows a saved snapshot as a cluster. Its file is a copy in the home, named after the cluster. */
@Component(service = {Driver.class, SnapshotDriver.class})
public final class SnapshotDriver implements Driver {
    private final Home home;

    @Activate
    public SnapshotDriver(@Reference Home home) {
        this.home = home;
    }

    /** Makes a read-only cluster of a snapshot's file. */
    public Cluster add(Clusters clusters, String name, Path file) {
        SavedSnapshot saved = SavedSnapshot.read(file);
        Profile profile = clusters.admit(new Profile(name, id(), null, Mode.READ_ONLY));
        saved.write(copyFor(profile));
        return clusters.add(profile);
    }

    @Override
    public String id() {
        return "snapshot";
    }

    @Override
    public String title() {
        return "A saved snapshot";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH, Capability.SAVED);
    }

    @Override
    public Duration pollInterval() {
        return Duration.ofDays(365);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Optional.of("A saved snapshot cannot be changed.");
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return new Session() {
            private @Nullable Snapshot loaded;

            @Override
            public Snapshot read(Set<Part<?>> parts) {
                if (loaded == null) {
                    loaded = SavedSnapshot.read(copyFor(profile)).snapshot();
                }
                return loaded;
            }
        };
    }

    private Path copyFor(Profile profile) {
        return home.folder("snapshots").resolve(profile.name() + ".json");
    }
}
