package org.batchdeck.connector.transport;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/**
 * Looks logins up, many to a command.
 *
 * @param calls gives a command the driver's environment, which must ask for English
 */
public record Logins(Transport transport, Function<List<String>, Call> calls) {
    private static final int AT_ONCE = 1000;
    private static final int NOT_FOUND = 127;
    private static final Pattern ASKABLE = Pattern.compile("[^-+\\p{Cc}]\\P{Cc}{0,99}");
    private static final Pattern LOGIN = Pattern.compile("(?m)^(?:uid=\\d+\\((.+?)\\) gid=|([^:\\n]+):[^:\\n]*:\\d+:)");

    /** A number is no login, though it may be someone's id. */
    public List<String> unknown(List<String> names) {
        List<String> asked =
                names.stream().filter(ASKABLE.asMatchPredicate()).distinct().toList();
        Set<String> known = new HashSet<>();
        for (int from = 0; from < asked.size(); from += AT_ONCE) {
            LOGIN.matcher(lookUp(asked.subList(from, Math.min(asked.size(), from + AT_ONCE))))
                    .results()
                    .forEach(login -> known.add(Objects.requireNonNullElse(login.group(1), login.group(2))));
        }
        return names.stream().filter(name -> !known.contains(name)).toList();
    }

    /** A command folder of wrappers may have an id that sees the cluster's users. A scheduler's own has none, and an old id takes one name. */
    private String lookUp(List<String> names) {
        Output id;
        try {
            id = ask(names, "id");
        } catch (Fault absent) {
            id = new Output(NOT_FOUND, "", "");
        }
        boolean serves = id.status() != NOT_FOUND && !id.errors().contains("extra operand");
        Output answer = serves ? id : ask(names, "/usr/bin/getent", "passwd");
        if (answer.status() != 0 && (serves ? !answer.errors().contains("no such user") : answer.status() != 2)) {
            throw Fault.failed("The cluster's users cannot be looked up: "
                    + Words.quote(answer.errors().strip()) + ".");
        }
        // Lists of groups may have filled all that is kept of the answer.
        return answer.out().length() >= Output.KEPT && names.size() > 1
                ? lookUp(names.subList(0, names.size() / 2)) + lookUp(names.subList(names.size() / 2, names.size()))
                : answer.out();
    }

    private Output ask(List<String> names, String... command) {
        return transport.ask(
                calls.apply(Stream.concat(Stream.of(command), names.stream()).toList()));
    }
}
