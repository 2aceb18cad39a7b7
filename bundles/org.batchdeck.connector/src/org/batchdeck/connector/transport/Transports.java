package org.batchdeck.connector.transport;

import java.nio.file.Path;
import org.batchdeck.connector.driver.Profile;
import org.osgi.service.component.annotations.Component;

/** Opens the transport that a profile asks for. */
@Component(service = Transports.class)
public final class Transports {

    /** This returns at once and contacts nothing. */
    public Transport open(Profile profile) {
        String bin = profile.bin();
        return new LocalTransport(bin == null ? null : Path.of(bin));
    }
}
