package org.batchdeck.connector.transport;

import java.time.Instant;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;

/** Files where the scheduler's commands run, read with the rights of the account that is logged in and no others. */
public record ClusterFiles(Transport transport) {
    private static final int TAIL_BYTES = 64 * 1024;

    /** A job's owner chooses these paths, and one may be a pipe or a device, where a reader would hang. */
    private static final String REGULAR = """
            [ -e "$1" ] || { echo "there is no such file, or this account may not see it" >&2; exit 1; }
            [ -f "$1" ] || { echo "it is not a regular file" >&2; exit 1; }
            [ -r "$1" ] || { echo "this account may not read it" >&2; exit 1; }
            """;

    /** A fixed script for the POSIX shell. Whatever varies goes into its arguments, which are never interpreted. */
    public static Call script(String script, String... arguments) {
        return Call.of(Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** A file's last 64 KiB; partial if it has more, and failed if it cannot be read. */
    public Reading<String> tail(String path, Instant now) {
        try {
            Output said = transport.ask(script(REGULAR + "wc -c <\"$1\" && tail -c " + TAIL_BYTES + " <\"$1\"", path));
            String[] sizeAndText = said.out().split("\n", 2);
            if (said.status() != 0 || sizeAndText.length < 2) {
                return Reading.failed(
                        Words.oneLine(path) + " cannot be read: "
                                + said.errors().strip() + ".",
                        now);
            }
            long size = Long.parseLong(sizeAndText[0].strip());
            return Reading.of(sizeAndText[1], now)
                    .partly(size > TAIL_BYTES ? "These are the last 64 KiB of " + Sizes.format(size) + "." : null);
        } catch (Fault fault) {
            return Reading.failed(fault.sentence(), now);
        }
    }
}
