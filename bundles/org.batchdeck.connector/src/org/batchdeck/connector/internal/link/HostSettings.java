package org.batchdeck.connector.internal.link;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How to log in to one host.
 *
 * @param keys private key files, some of which may not exist
 * @param keysOnly whether the agent's other keys are kept back
 * @param knownHosts a newly trusted key goes to the first
 */
public record HostSettings(
        String user,
        String name,
        int port,
        List<Path> keys,
        boolean keysOnly,
        Optional<Path> agent,
        List<Path> knownHosts,
        Optional<String> keyAlias) {}
