package org.batchdeck.connector.transport;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.internal.link.Interview;
import org.jspecify.annotations.Nullable;

/** Runs a command behind a prefix such as {@code sudo -u slurm}, and gives sudo its password when it wants one. */
final class Privilege {
    /** All that sudo prints when it refuses before it has started anything. */
    private static final Pattern WANTS_PASSWORD =
            Pattern.compile("(?:sudo.*\\n)*sudo\\S*: (?:a password|interactive authentication) is required\\s*");

    private final String prompt = "<" + UUID.randomUUID() + ">";
    private final String[] prefix;
    private final List<String> variables;
    private final String place;
    private final Interview interview;
    /** Kept only while sudo accepts it. */
    private @Nullable String password;

    private @Nullable Fault refusal;

    /** Runs a line in a shell. */
    @FunctionalInterface
    interface Runner<T> {
        Ended<T> run(String line) throws Unfinished;
    }

    /** @param variables those that choose the cluster, and so must survive sudo's clean environment */
    Privilege(String prefix, List<String> variables, String place, Interview interview) {
        this.prefix = prefix.strip().split("\\s+");
        this.variables = variables;
        this.place = place;
        this.interview = interview;
    }

    /** @param command quoted for the shell */
    <T> Ended<T> run(Call call, String command, Runner<T> runner) throws Unfinished {
        String settings = Stream.concat(
                        variables.stream(), call.environment().keySet().stream().sorted())
                .map(name -> "${" + name + "+\"" + name + "=$" + name + "\"} ")
                .collect(Collectors.joining());
        if (!prefix[0].matches("(.*/)?sudo")) {
            return runner.run("exec " + KeptShell.words(prefix) + " env " + settings + command);
        }
        // Not through env: rules in sudoers name the program.
        String sudo = "LANGUAGE=C " + KeptShell.words(prefix[0]);
        String rest = KeptShell.words(Arrays.copyOfRange(prefix, 1, prefix.length))
                        .replaceFirst("(^| )--$", "") + " " + settings + command;
        Ended<T> ended = runner.run(sudo + " -n " + rest);
        if (ended.status() != 1 || !WANTS_PASSWORD.matcher(ended.errors()).matches()) {
            return ended;
        }
        return withPassword(sudo + " -k -S -p " + KeptShell.words(prompt) + " " + rest, runner);
    }

    /** One at a time, so that a wrong password is given once and not by every waiting thread. */
    private synchronized <T> Ended<T> withPassword(String line, Runner<T> runner) throws Unfinished {
        if (refusal != null) {
            throw refusal;
        }
        String secret = password != null
                ? password
                : interview.secret("Password for sudo on " + place + ":").orElse(null);
        if (secret == null) {
            refusal = interview.held(interview.refusal().orElseThrow());
            throw refusal;
        }
        password = null;
        // The shell's own printf, so that the password is in no process's arguments.
        Ended<T> ended = runner.run("printf '%s\\n' " + KeptShell.words(secret) + " | " + line);
        String errors = ended.errors();
        if (ended.status() == 1
                && (errors.indexOf(prompt) != errors.lastIndexOf(prompt)
                        || errors.strip().endsWith("sudo: 1 incorrect password attempt"))) {
            refusal = interview.held(Fault.failed("sudo on " + place + " refused the password."));
            throw refusal;
        }
        password = secret;
        return new Ended<>(ended.status(), ended.parsed(), errors.replace(prompt, ""));
    }
}
