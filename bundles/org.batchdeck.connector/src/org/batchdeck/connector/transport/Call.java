package org.batchdeck.connector.transport;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program to run, as a list of arguments that no shell interprets.
 *
 * @param environment variables to set
 * @param cleared prefixes of inherited variables to remove first, such as {@code SQUEUE_}
 * @param limit after this long the program is stopped
 * @param privileged whether it runs behind the connection's privilege prefix, if that has one
 * @param title what people are shown in place of a script of ours; null to show the arguments
 */
public record Call(
        List<String> arguments,
        Map<String, String> environment,
        List<String> cleared,
        Duration limit,
        boolean privileged,
        @Nullable String title) {
    public Call(
            List<String> arguments,
            Map<String, String> environment,
            List<String> cleared,
            Duration limit,
            boolean privileged) {
        this(arguments, environment, cleared, limit, privileged, null);
    }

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
        return new Call(arguments, environment, cleared, limit, true, title);
    }

    public Call titled(String words) {
        return new Call(arguments, environment, cleared, limit, privileged, words);
    }
}
