package org.batchdeck.workload.internal.submit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.setting.Outline;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;

/** A folder of outlines on the cluster, used with the login's own rights and never behind the privilege prefix. */
record Shelf(Place place, String folder, Transport machine) {
    private static final String SEPARATOR = "\036";

    /** Prints each file's name, listing and text. Anyone may have put a link or a pipe there, which is not opened. */
    private static final String LIST = """
            export LC_ALL=C
            [ -e "$1" ] || exit 0
            cd "$1" && ls >/dev/null || exit 1
            for f in *.json; do
              case $f in [!A-Za-z0-9]* | *[!A-Za-z0-9\\ ._-]*) continue ;; esac
              printf '%s\\036%s\\036' "$f" "$(ls -ld "$f")"
              if [ -f "$f" ] && [ ! -h "$f" ] && [ -r "$f" ]; then printf +; head -c "$2" "$f" | tr '\\036' '\\001'; fi
              printf '\\036'
            done
            """;

    /** The file is written beside its place and then renamed, so that it appears whole. */
    private static final String WRITE =
            "umask $4 && mkdir -p \"$1\" && cd \"$1\" && [ ! -d \"$2\" ] && t=$(mktemp .draft.XXXXXX)"
                    + " && { printf %s \"$3\" >$t && chmod +r $t && mv -f $t \"$2\" || { rm -f $t; exit 1; }; }";

    Optional<OutlineFile> find(OutlineName name) {
        return list().stream().filter(file -> file.name().equals(name)).findFirst();
    }

    List<OutlineFile> list() {
        Output said = machine.ask(ClusterFiles.script(LIST, folder, Integer.toString(Outline.LONGEST + 1)));
        if (said.status() != 0) {
            throw Fault.failed("This account may not read the folder " + folder + ".");
        }
        String[] pieces = said.out().split(SEPARATOR, -1);
        List<OutlineFile> files = new ArrayList<>();
        for (int at = 0; at + 2 < pieces.length; at += 3) {
            OutlineName name = OutlineName.ofFile(place, pieces[at]).orElse(null);
            if (name != null) {
                String owner = Stream.of(pieces[at + 1].split(" +"))
                        .skip(2)
                        .findFirst()
                        .orElse(null);
                files.add(
                        pieces[at + 2].isEmpty()
                                ? new OutlineFile(
                                        name, owner, null, "It is not a plain file that this account may read.")
                                : OutlineFile.of(name, owner, pieces[at + 2].substring(1)));
            }
        }
        return files;
    }

    /** @throws Fault saying what to do, unless the folder can be written or made */
    void checkWritable() {
        String script = "d=$1; while [ ! -e \"$d\" ]; do d=$(dirname \"$d\"); done; [ -d \"$d\" ] && [ -w \"$d\" ]";
        if (machine.ask(ClusterFiles.script(script, folder)).status() != 0) {
            throw Fault.failed("This account may not write in " + folder
                    + (place == Place.SHARED
                            ? "; have that folder made for the team, or choose another for shared outlines."
                            : "."));
        }
    }

    Call writing(OutlineName name, String text) {
        return ClusterFiles.script(WRITE, folder, name.file(), text, place == Place.SHARED ? "002" : "077");
    }

    Call removing(OutlineName name) {
        return ClusterFiles.script("rm -f \"$1\"", folder + "/" + name.file());
    }
}
