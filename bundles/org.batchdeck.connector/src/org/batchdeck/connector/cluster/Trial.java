package org.batchdeck.connector.cluster;

import org.batchdeck.connector.driver.Profile;

/**
 * A profile whose scheduler has answered. Its login is kept until this is closed, so a cluster that is saved meanwhile
 * asks for no second code.
 *
 * @param profile with the scheduler and command folder that were detected
 * @param software the scheduler's name and version
 */
public record Trial(Profile profile, String software, Runnable end) implements AutoCloseable {
    @Override
    public void close() {
        end.run();
    }
}
