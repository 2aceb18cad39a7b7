package org.batchdeck.connector.gridengine.internal.admin;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.ClusterFiles;
import org.jspecify.annotations.Nullable;

/**
 * Loads an object that qconf takes only as a file. The object is fetched as the command runs, so that all but the given
 * lines stay as they are then.
 *
 * @param bin the connection's command folder; null for the PATH
 */
public record Qconf(@Nullable String bin) {
    /** One line, for the preview's sake. qconf takes a configuration's name from its file's. */
    private static final String SCRIPT = """
        set -ef; q=$1 show=$2 load=$3 name=$4; shift 4; case $q in "~/"*) q=$HOME/${q#??};; esac; \
        text=$([ -z "$show" ] || SGE_SINGLE_LINE=1 "$q" $show); \
        for line; do text=$(printf "%s\\n" "$text" | L=$line awk -v key="${line%% *}" \
        "\\$1 == key {\\$0 = ENVIRON[\\"L\\"]; had = 1} NF; END {if (!had) print ENVIRON[\\"L\\"]}"); done; \
        d=$(mktemp -d); trap "rm -r \\"\\$d\\"" EXIT; printf "%s\\n" "$text" >"$d/$name"; chmod -R a+rX "$d"; "$q" "$load" "$d/$name"\
        """;

    /**
     * @param show the options that print what to start from, such as {@code -sconf global}; empty to start from nothing
     * @param load such as {@code -Mconf}
     * @param lines each replaces the line that starts with its key, or is added
     */
    Call load(String show, String load, String name, Map<String, String> lines) {
        Stream<String> fixed = Stream.of(bin == null ? "qconf" : bin + "/qconf", show, load, name);
        Stream<String> given = lines.entrySet().stream().map(line -> (line.getKey() + " " + line.getValue()).strip());
        return Steps.call(
                ClusterFiles.script(SCRIPT, Stream.concat(fixed, given).toArray(String[]::new))
                        .arguments());
    }

    /** From keys and values in turn. */
    static Map<String, String> lines(String... words) {
        Map<String, String> lines = new LinkedHashMap<>();
        for (int at = 0; at < words.length; at += 2) {
            lines.put(words[at], words[at + 1]);
        }
        return lines;
    }

    /** A hostlist. In a host group's, a comma would be part of a name. */
    static String list(Collection<String> names) {
        return names.isEmpty() ? "NONE" : String.join(" ", names);
    }

    /** @throws Fault as bad input, for a name that qconf or qmod would read as something else */
    static String checked(String name) {
        if (!name.matches("(?i)(?!(global|template|none|all)$)\\w[\\w.-]*")) {
            throw Fault.badInput("Grid Engine does not take " + Words.quote(name) + " as a name.");
        }
        return name;
    }
}
