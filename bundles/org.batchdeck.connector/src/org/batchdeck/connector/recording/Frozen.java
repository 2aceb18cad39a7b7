package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * A driver that shows one moment of another's cluster, in that one's words, and changes nothing.
 *
 * @param time of a moment of the {@link Past}
 */
public record Frozen(Cluster present, @Nullable Instant time, Session moment) implements Driver {
    public static final String UNCHANGEABLE = "The past cannot be changed.";

    /** The cluster as this snapshot has it. It never waits. */
    public static Cluster showing(Cluster cluster, Snapshot snapshot) {
        return showing(cluster, null, parts -> snapshot);
    }

    /** The cluster of which this one shows a moment; else itself. */
    public static Cluster presentOf(Cluster cluster) {
        return cluster.driver().orElse(null) instanceof Frozen frozen ? frozen.present : cluster;
    }

    /** The past or simulated moment that a cluster shows; empty for the present. */
    public static Optional<Instant> timeOf(Cluster cluster) {
        return cluster.driver()
                .flatMap(driver -> driver instanceof Frozen frozen
                        ? Optional.ofNullable(frozen.time)
                        : driver.playback().map(run -> run.position().time()));
    }

    static Cluster showing(Cluster cluster, @Nullable Instant time, Session moment) {
        Transport none = new Transport() {
            @Override
            public <T> T read(Call call, Parser<T> parser) {
                throw Fault.failed("A past moment runs no commands.");
            }
        };
        return new Cluster(cluster.profile().with(Mode.READ_ONLY), new Frozen(cluster, time, moment), none);
    }

    @Override
    public String id() {
        return present.driver().map(Driver::id).orElse("past");
    }

    @Override
    public String title() {
        return present.driver().map(Driver::title).orElse("History");
    }

    @Override
    public Set<Capability> capabilities() {
        return present.can(Capability.DEMO)
                ? Set.of(Capability.WATCH, Capability.SAVED, Capability.DEMO)
                : Set.of(Capability.WATCH, Capability.SAVED);
    }

    @Override
    public String inOwnWords(String label) {
        return present.driver().map(driver -> driver.inOwnWords(label)).orElse(label);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Optional.of(UNCHANGEABLE);
    }

    @Override
    public List<Schema> schemas() {
        return present.driver().map(Driver::schemas).orElse(List.of());
    }

    @Override
    public PolicyModel model(Policy policy) {
        return present.driver().map(driver -> driver.model(policy)).orElse(PolicyModel.USUAL);
    }

    @Override
    public List<Cause> causes(Job job, Map<String, String> facts) {
        return present.driver()
                .map(driver -> driver.causes(job, facts))
                .orElseGet(() -> Driver.super.causes(job, facts));
    }

    @Override
    public Duration pollInterval() {
        return Duration.ofDays(365);
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return moment;
    }
}
