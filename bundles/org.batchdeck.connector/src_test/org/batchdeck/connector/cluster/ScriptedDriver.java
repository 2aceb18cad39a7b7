package org.batchdeck.connector.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Installation;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Transport;

/** A scheduler that the test switches on and off, and that notes what it is asked. */
final class ScriptedDriver implements Driver {
    final List<Set<Part<?>>> asked = new CopyOnWriteArrayList<>();
    volatile boolean down;
    Installation installation;
    private final String id;
    private final Duration interval;

    ScriptedDriver(String id, Duration interval) {
        this.id = id;
        this.interval = interval;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String title() {
        return id;
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public Optional<Installation> installation() {
        return Optional.ofNullable(installation);
    }

    @Override
    public Duration pollInterval() {
        return interval;
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return parts -> {
            asked.add(parts);
            if (down) {
                throw Fault.failed("The controller is down.");
            }
            return Snapshot.EMPTY
                    .with(Part.JOBS, Reading.of(List.of(), Instant.EPOCH))
                    .with(
                            Part.SCHEDULER,
                            Reading.of(
                                    new Scheduler("Scripted", "1", null, null, null, null, "up", false),
                                    Instant.EPOCH));
        };
    }
}
