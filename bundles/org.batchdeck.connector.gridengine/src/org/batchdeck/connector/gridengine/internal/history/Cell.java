package org.batchdeck.connector.gridengine.internal.history;

import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Transport;

/** The folder that holds a cluster's accounting files. */
public record Cell(Transport transport, String folder) {
    /** Debian's commands set the two variables themselves. */
    private static final String FIND = """
            root=${1:-$SGE_ROOT} cell=${2:-$SGE_CELL}
            if [ -z "$root" ] && [ -r /etc/default/gridengine ]; then . /etc/default/gridengine; root=$SGE_ROOT cell=${cell:-$SGE_CELL}; fi
            printf '%s' "${root:-/var/lib/gridengine}/${cell:-default}/common"
            """;

    /** Opening a file first makes NFS look at it afresh. */
    private static final String LIST = """
            date +%s
            cd "$1" 2>/dev/null || exit 0
            for file in accounting accounting[._-]*; do
              [ -f "$file" ] || continue
              size=$(wc -c <"$file") && changed=$(date -r "$file" +%s) || exit 1
              printf '%s %s %s\\n' "$size" "$changed" "$(ls -iL "$file")"
            done
            """;

    /** @param now by the clock of the machine that has them */
    record Contents(Instant now, List<AccountingFile> files) {
        /** Whether the earlier files have since done nothing but grow. */
        boolean continues(Contents earlier) {
            return earlier.files.stream()
                    .allMatch(old -> files.stream()
                            .anyMatch(file -> file.path().equals(old.path())
                                    && file.inode().equals(old.inode())
                                    && file.size() >= old.size()));
        }
    }

    public static Cell find(Transport transport) {
        return new Cell(
                transport,
                transport.text(
                        ClusterFiles.script(FIND, variable(transport, "SGE_ROOT"), variable(transport, "SGE_CELL"))));
    }

    /** @throws Fault when there is no accounting file, which is also how a host looks that does not share the folder */
    Contents list() {
        List<String> lines =
                transport.text(ClusterFiles.script(LIST, folder)).lines().toList();
        if (lines.size() < 2) {
            throw Fault.failed(
                    "There is no accounting file in " + Words.oneLine(folder) + "; if jobs have ended, connect"
                            + " to a host that shares the qmaster's folder, and set SGE_ROOT and SGE_CELL there.");
        }
        return new Contents(
                time(lines.getFirst()),
                lines.stream()
                        .skip(1)
                        .map(line -> line.strip().split(" +", 4))
                        .map(cells -> new AccountingFile(
                                transport, folder + "/" + cells[3], cells[2], Long.parseLong(cells[0]), time(cells[1])))
                        .toList());
    }

    private static Instant time(String seconds) {
        return Instant.ofEpochSecond(Long.parseLong(seconds.strip()));
    }

    /** A printenv beside wrappers knows which cluster they talk to. */
    public static String variable(Transport transport, String name) {
        try {
            return transport.text(Call.of("printenv", name)).strip();
        } catch (Fault e) {
            return "";
        }
    }
}
