package org.batchdeck.connector.internal.link;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What SSH takes from the person running Batchdeck.
 *
 * @param home the folder that holds {@code .ssh}
 * @param agent the SSH agent's socket
 * @param ssh the words that start the system's client
 */
public record Account(String user, Path home, @Nullable String agent, List<String> ssh) {

    public static Account current() {
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        return new Account(System.getProperty("user.name"), home, System.getenv("SSH_AUTH_SOCK"), List.of("ssh"));
    }
}
