package org.batchdeck.connector.internal.link;

import java.io.IOException;

/** A client for one destination. */
public interface SshClient {
    /** Tries once, and throws a fault if that fails. */
    Login logIn(Interview interview);

    /** One connection that has been let in. */
    interface Login {
        /** @throws IOException when the connection is of no more use */
        Pipes start(String commandLine) throws IOException;

        void close();
    }
}
