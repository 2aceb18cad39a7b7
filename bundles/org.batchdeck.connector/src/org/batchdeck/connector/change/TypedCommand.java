package org.batchdeck.connector.change;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Shell;

/** A command that someone typed or edited. Batchdeck cannot know what it does, so only its exit status judges it. */
public record TypedCommand(Call call, List<String> items) implements OwnAction {
    private static final Pattern LINE = Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|\\\\.|[^\\n])++", Pattern.DOTALL);
    /** Group 1 is what a shell would act on; the other alternatives only step over what is quoted. */
    private static final Pattern FOR_A_SHELL =
            Pattern.compile("'[^']*+'|\"[^\"$`]*+\"|\\\\[^\\n]|(?:\"[^\"$`]*+)?([|&;<>$`\\\\]|(?<!\\S)[#~])");

    private TypedCommand(Call call) {
        this(call, List.of(Shell.quote(call.arguments())));
    }

    /**
     * A command for each line. No shell reads them, so what only a shell would understand is refused.
     *
     * @throws Fault as bad input
     */
    public static List<TypedCommand> of(String text, boolean privileged) {
        List<TypedCommand> commands = LINE.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(line -> !line.isBlank())
                .map(line -> Call.of(words(line).toArray(String[]::new)))
                .map(call -> new TypedCommand(privileged ? call.asPrivileged() : call))
                .toList();
        if (commands.isEmpty()) {
            throw Fault.badInput("Type a command.");
        }
        return commands;
    }

    /** Why none can run there; empty when they can, if the mode allows. */
    static Optional<String> whyNot(Cluster cluster) {
        if (cluster.machine().isPresent()) {
            return Optional.empty();
        }
        String what = cluster.can(Capability.DEMO)
                ? "The demo cluster is simulated, so it"
                : cluster.can(Capability.SAVED) ? "A saved snapshot" : "Cluster " + cluster.name();
        return Optional.of(what + " has no machine on which a typed or edited command could run.");
    }

    /** With the variables and time limit of a planned command, which decide such things as the zone of its times. */
    TypedCommand inPlaceOf(Call planned, boolean privileged) {
        return new TypedCommand(
                new Call(call.arguments(), planned.environment(), planned.cleared(), planned.limit(), privileged));
    }

    @Override
    public String kind() {
        return "command";
    }

    @Override
    public String describe() {
        return "Run " + Words.quote(Shell.quote(call.arguments()));
    }

    @Override
    public TypedCommand only(List<String> some) {
        return new TypedCommand(call, some);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of();
    }

    @Override
    public Plan plan(Snapshot before) {
        return new Plan(List.of(new Plan.Step(call, items)), List.of());
    }

    private static List<String> words(String line) {
        List<String> words = Shell.split(line)
                .orElseThrow(() -> Fault.badInput("A quote is left open, or the line ends in a backslash."));
        FOR_A_SHELL
                .matcher(line)
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(sign -> {
                    throw Fault.badInput("No shell reads this line, so " + sign + " cannot " + meaningOf(sign)
                            + ". Put it in single quotes to pass it on as text.");
                });
        String program = words.getFirst();
        if (program.matches("(.*/)?(sudo|doas)")) {
            throw Fault.badInput("Leave out " + program + ", and choose the connection's privilege prefix instead.");
        }
        if (!program.matches("[\\w./][^=]*") || line.indexOf(0) >= 0) {
            throw Fault.badInput(Words.quote(line) + " is not a program's name followed by its arguments.");
        }
        return words;
    }

    private static String meaningOf(String sign) {
        return switch (sign) {
            case "|" -> "make a pipe";
            case "<", ">" -> "redirect to or from a file";
            case "&", ";" -> "join commands";
            case "#" -> "start a comment";
            case "\\" -> "continue a line";
            default -> "be expanded";
        };
    }
}
