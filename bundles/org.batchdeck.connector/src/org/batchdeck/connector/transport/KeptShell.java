package org.batchdeck.connector.transport;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.internal.link.Link;
import org.batchdeck.connector.internal.link.Pipes;
import org.jspecify.annotations.Nullable;

/**
 * A shell that stays, and runs one line at a time, so that login profiles and the set-up step run once. The account's
 * own shell, which may be csh or fish, sees only fixed words; everything else arrives on standard input.
 */
final class KeptShell implements AutoCloseable {
    /** A line that the link cut short is not run. Descriptor 7 keeps the lines from profiles and programs. */
    private static final String LOOP = "while IFS= read -r batchdeck_line <&7; do eval \"$batchdeck_line\"; done";

    /** Bash if there is one, since that is what sites write their profiles and "module" for. */
    private static final String LOGIN =
            "export BATCHDECK_PATH=\"$PATH\"; exec \"$(command -v bash || echo /bin/sh)\" -l -c \"$0\" 7<&0 </dev/null";

    private static final String PLAIN = "exec /bin/sh -c \"$0\" 7<&0 </dev/null";

    private static final String CALM = "set +aeuvx; unalias -a; unset IFS TMOUT; trap - DEBUG ERR 2>/dev/null";

    private static final String PREPARE = CALM
            + "; batchdeck_nl=$(printf '\\n.'); batchdeck_nl=${batchdeck_nl%.}"
            + "; PATH=$PATH${BATCHDECK_PATH:+:$BATCHDECK_PATH}; unset BATCHDECK_PATH";

    /** While a program runs, a second process takes the next line: this one, or an empty one once it has ended. */
    private static final String STOP = ": stop";

    private static final String WATCH = "{ IFS= read -r batchdeck_line <&7; [ \"$batchdeck_line\" = '" + STOP + "' ]"
            + " && kill -s STOP $batchdeck_pid && { pkill -KILL -P $batchdeck_pid; kill -s KILL $batchdeck_pid; }; }"
            + " >/dev/null 2>&1";

    private static final Duration SETUP_LIMIT = Duration.ofMinutes(1);
    private static final Duration ECHO_LIMIT = Duration.ofSeconds(15);
    private static final Pattern VARIABLE = Pattern.compile("(?m)^([A-Za-z_]\\w*)=");

    private final String marker = "~" + UUID.randomUUID();
    private final String place;
    private final Pipes pipes;
    private final Sections out;
    private final Sections errors;
    /** Writing to a dead link can block for good. */
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("batchdeck-shell").factory());

    private List<String> variables = List.of();

    private KeptShell(Link link, boolean login) {
        place = link.place();
        pipes = link.start(List.of("/bin/sh", "-c", login ? LOGIN : PLAIN, LOOP));
        out = new Sections(pipes.out(), marker);
        errors = new Sections(pipes.errors(), marker);
    }

    /** @param login whether the account's login profiles are read */
    static KeptShell open(Link link, boolean login, @Nullable String setup) {
        KeptShell shell = new KeptShell(link, login);
        try {
            shell.ask("The login shell", PREPARE, SETUP_LIMIT);
            if (setup != null) {
                Ended<String> ended = shell.ask("The set-up step", "eval " + words(setup) + " 7<&-", SETUP_LIMIT);
                if (ended.status() != 0) {
                    throw ended.failure("The set-up step failed");
                }
            }
            Ended<String> listed = shell.ask("The shell", CALM + "; env", ECHO_LIMIT);
            shell.variables = VARIABLE.matcher(Started.textOf(listed.parsed()))
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            return shell;
        } catch (Fault fault) {
            shell.close();
            throw fault;
        }
    }

    /** Quoted, and on one line. */
    static String words(String... words) {
        if (Stream.of(words).anyMatch(word -> word.indexOf(0) >= 0)) {
            throw Fault.badInput("A command cannot hold a NUL character.");
        }
        return Shell.quote(List.of(words)).replace("\n", "'\"$batchdeck_nl\"'");
    }

    /** The names in its environment. */
    List<String> variables() {
        return variables;
    }

    boolean isOpen() {
        return !writer.isShutdown();
    }

    /** Runs a line that changes nothing outside the shell. That it answers also shows that the link is alive. */
    Ended<String> ask(String line) {
        return ask("The shell", line, ECHO_LIMIT);
    }

    /** Runs a line in a process of its own, which is stopped at the call's limit. */
    <T> Ended<T> run(Call call, String line, Transport.Parser<T> parser) throws Unfinished {
        String watched = "( " + line + " ) 7<&- & batchdeck_pid=$!; " + WATCH + " & wait $batchdeck_pid";
        return send(
                        watched,
                        "; wait $!",
                        said -> "The link to " + place + " was lost while " + call.program() + " ran.")
                .await(call.program(), call.limit(), parser);
    }

    @Override
    public void close() {
        writer.shutdownNow();
        pipes.end().run();
    }

    private Ended<String> ask(String name, String line, Duration limit) {
        String who = name + " on " + place;
        try {
            return send(line, "", said -> who + " ended early" + Pipes.verdict(said))
                    .await(who, limit, Started::beginningOf);
        } catch (Unfinished e) {
            throw Fault.failed(String.valueOf(e.getMessage()));
        }
    }

    private Started send(String line, String after, UnaryOperator<String> lost) {
        Sections.Section output = out.next();
        Sections.Section complaints = errors.next();
        // The marker is never whole in the line, which a profile's "set -x" would print.
        String mark = "printf '~%s%03d' " + marker.substring(1);
        write("\n{ " + line + "; " + mark + " $?; " + mark + " 0 >&2" + after + "; }\n");
        return new Started(output, complaints) {
            @Override
            int status(long deadline, String said) throws Unfinished {
                return output.end().getNow(OptionalInt.empty()).orElseThrow(() -> new Unfinished(lost.apply(said)));
            }

            @Override
            void stop() {
                write(STOP + "\n");
                output.end()
                        .completeOnTimeout(OptionalInt.empty(), 1, TimeUnit.SECONDS)
                        .join();
                close();
            }
        };
    }

    private void write(String text) {
        writer.execute(() -> {
            try {
                pipes.in().write(text.getBytes(StandardCharsets.UTF_8));
                pipes.in().flush();
            } catch (IOException e) {
                // The readers then meet the end of their streams, and report it.
                pipes.end().run();
            }
        });
    }
}
