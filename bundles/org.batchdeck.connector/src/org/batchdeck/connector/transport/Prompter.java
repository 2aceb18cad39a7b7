package org.batchdeck.connector.transport;

import java.util.Optional;

/** The person at the terminal or window. These wait for the answer, and are never called on a UI thread. */
public interface Prompter {
    /** A password, passphrase or one-time code; empty when declined. */
    Optional<String> secret(String question);

    /** Whether a host's unknown key is to be trusted. */
    boolean trusts(String question);
}
