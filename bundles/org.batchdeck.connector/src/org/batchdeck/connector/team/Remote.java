package org.batchdeck.connector.team;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.input.ReaderInputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.driver.Team;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.connector.transport.Unfinished;

/** A team's folder on another machine. Paths start at that folder, and it at the home of the account there. */
record Remote(Transport transport, Team team) {
    private static final String ENTER = """
            cd && cd -- "$1" 2>/dev/null || { echo "there is no such folder, or this account may not see it" >&2; exit 1; }
            shift
            """;
    private static final Duration LONGEST_COPY = Duration.ofHours(1);

    /** What a script prints, in the team's folder. */
    String text(String script, String... arguments) {
        return transport.text(call(script, List.of(arguments)));
    }

    /**
     * Copies a file, which appears only if it has arrived as it should.
     *
     * @param sound judges the copy
     * @return false when it was not sound, which it also is not when it has just been replaced
     */
    boolean copy(String file, Path to, Predicate<Path> sound) {
        Call call = call("exec base64 <\"$1\"", List.of(file));
        Path draft = to.resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            try {
                transport.read(new Call(call.arguments(), Map.of(), List.of(), LONGEST_COPY), text -> {
                    InputStream encoded = new BufferedInputStream(ReaderInputStream.builder()
                            .setReader(text)
                            .setCharset(StandardCharsets.US_ASCII)
                            .get());
                    return Files.copy(Base64.getMimeDecoder().wrap(encoded), draft);
                });
                if (!sound.test(draft)) {
                    return false;
                }
                WholeFile.sync(draft);
                Files.move(draft, to, StandardCopyOption.ATOMIC_MOVE);
                return true;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Fault.failed(to + " cannot be written", e);
        }
    }

    /** Runs that machine's {@code batchdeck}, in the team's folder. */
    Output batchdeck(List<String> arguments) throws Unfinished {
        String script = """
                case $1 in /*) program=$1 ;; */*) program=$HOME/$1 ;; *) program=$1 ;; esac
                shift
                exec "$program" "$@"
                """;
        String program = Objects.requireNonNullElse(team.program(), "batchdeck").replaceFirst("^~/", "./");
        return transport.run(call(
                script, Stream.concat(Stream.of(program), arguments.stream()).toList()));
    }

    private Call call(String script, List<String> arguments) {
        String folder = team.folder().replaceFirst("^~(/|$)", "./");
        return ClusterFiles.script(
                ENTER + script,
                Stream.concat(Stream.of(folder), arguments.stream()).toArray(String[]::new));
    }
}
