package org.batchdeck.connector.snapshot;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Shows a saved snapshot as a cluster. Its file is a copy in the home, named after the cluster. */
@Component(service = {Driver.class, SnapshotDriver.class})
public final class SnapshotDriver implements Driver {
    private final Home home;
    private final String originId;
    private final Optional<Driver> origin;

    /** Kept beside the copy, which may take seconds to read. */
    record Origin(String driver) {}

    @Activate
    public SnapshotDriver(@Reference Home home) {
        this(home, "", Optional.empty());
    }

    private SnapshotDriver(Home home, String originId, Optional<Driver> origin) {
        this.home = home;
        this.originId = originId;
        this.origin = origin;
    }

    /** Makes a read-only cluster of a snapshot's file. */
    public Cluster add(Clusters clusters, String name, Path file) {
        SavedSnapshot saved = SavedSnapshot.read(file);
        Profile profile = clusters.admit(new Profile(name, id(), null, Mode.READ_ONLY));
        saved.write(copyFor(profile));
        originOf(profile).write(new Origin(saved.policy().driver()));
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
    public Driver serving(Profile profile, Function<String, Optional<Driver>> installed) {
        try {
            String id = originOf(profile).read().map(Origin::driver).orElse("");
            return new SnapshotDriver(home, id, installed.apply(id));
        } catch (Fault damaged) {
            // All but the policy's description can still be shown.
            return this;
        }
    }

    @Override
    public List<Schema> schemas() {
        return origin.stream()
                .flatMap(driver -> driver.schemas().stream())
                .filter(schema -> schema.kind() instanceof PolicyKind)
                .toList();
    }

    @Override
    public PolicyModel model(Policy policy) {
        return origin.orElseThrow(() -> Fault.failed("The driver that knows this snapshot's policy is not installed."))
                .model(policy);
    }

    @Override
    public List<Share> shares(List<Share> present, Policy policy, Policy edited) {
        return origin.map(driver -> driver.shares(present, policy, edited)).orElse(present);
    }

    @Override
    public List<Cause> causes(Job job, Map<String, String> facts) {
        return origin.map(driver -> driver.causes(job, facts)).orElseGet(() -> Driver.super.causes(job, facts));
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

    String originId() {
        return originId;
    }

    private JsonFile<Origin> originOf(Profile profile) {
        return new JsonFile<>(copyFor(profile).resolveSibling(profile.name() + ".origin"), Origin.class, 1);
    }

    private Path copyFor(Profile profile) {
        return home.folder("snapshots").resolve(profile.name() + ".json");
    }
}
