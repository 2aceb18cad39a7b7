package org.batchdeck.simulator.internal.demo;

import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.transport.Transport;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The built-in demo cluster: the simulator, running in real time. */
@Component
public final class DemoDriver implements Driver {
    private final Home home;

    @Activate
    public DemoDriver(@Reference Home home) {
        this.home = home;
    }

    @Override
    public String id() {
        return Clusters.DEMO;
    }

    @Override
    public String title() {
        return "Demo";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH, Capability.HISTORY, Capability.DEMO);
    }

    @Override
    public Duration pollInterval() {
        return Duration.ofSeconds(5);
    }

    @Override
    public Optional<String> whyNot(String kind) {
        return Stream.of(JobVerb.values()).map(JobVerb::kind).anyMatch(kind::equals)
                ? Optional.empty()
                : Driver.super.whyNot(kind);
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return new DemoSession(home, InstantSource.system(), ZoneId.systemDefault());
    }
}
