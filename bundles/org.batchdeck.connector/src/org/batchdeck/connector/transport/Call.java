package org.batchdeck.connector.transport;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A program to run, as a list of arguments that no shell interprets.
 *
 * @param environment variables to set
 * @param cleared prefixes of inherited variables to remove first, such as {@code SQUEUE_}
 * @param limit after this long the program is stopped
 * @param privileged whether it runs behind the connection's privilege prefix, if that has one
 */
public record Call(
        List<String> arguments,
        Map<String, String> environment,
        List<String> cleared,
        Duration limit,
        boolean privileged) {

    public Call(List<String> arguments, Map<String, String> environment, List<String> cleared, Duration limit) {
        this(arguments, environment, cleared, limit, false);
    }

    public static Call of(String... arguments) {
        return new Call(List.of(arguments), Map.of(), List.of(), Duration.ofMinutes(2));
    }

    public String program() {
        return arguments.getFirst();
    }

    public Call asPrivileged() {
        return new Call(arguments, environment, cleared, limit, true);
    }
}
