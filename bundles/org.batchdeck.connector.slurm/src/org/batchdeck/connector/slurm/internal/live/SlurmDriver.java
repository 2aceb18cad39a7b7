package org.batchdeck.connector.slurm.internal.live;

import java.time.InstantSource;
import java.util.Set;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.transport.Transport;
import org.osgi.service.component.annotations.Component;

/** Slurm 22.05 and later. */
@Component(service = Driver.class)
public final class SlurmDriver implements Driver {
    @Override
    public String id() {
        return "slurm";
    }

    @Override
    public String title() {
        return "Slurm";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.WATCH);
    }

    @Override
    public String inOwnWords(String label) {
        return label.replace("Queue", "Partition");
    }

    @Override
    public Session open(Profile profile, Transport transport) {
        return new SlurmSession(new Commands(transport), InstantSource.system());
    }
}
