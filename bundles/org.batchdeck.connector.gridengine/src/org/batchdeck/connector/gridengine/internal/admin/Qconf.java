package org.batchdeck.connector.gridengine.internal.admin;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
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
    private static final String START = "set -ef; q=$1; shift; case $q in \"~/\"*) q=$HOME/${q#??};; esac; ";

    /** Without a set's name, -Mrqs would replace all of them. */
    private static final String EACH = START + """
            load=$1; shift; d=$(mktemp -d); trap "rm -r \\"\\$d\\"" EXIT; status=0; \
            for text; do printf "%b\\n" "${text#*:}" >"$d/object"; chmod -R a+rX "$d"; \
            case $load in -Mrqs) "$q" -Mrqs "$d/object" "${text%%:*}";; *) "$q" "$load" "$d/object";; esac || status=1; \
            done; exit $status\
            """;

    private static final String IN_TURN = START + "while [ $# -gt 0 ]; do \"$q\" \"$1\" \"$2\"; shift 2; done";

    private static final String DROP = START + """
            text=$("$q" -sc); d=$(mktemp -d); trap "rm -r \\"\\$d\\"" EXIT; \
            printf "%s\\n" "$text" | N=$1 awk "\\$1 != ENVIRON[\\"N\\"]" >"$d/complexes"; \
            chmod -R a+rX "$d"; "$q" -Mc "$d/complexes"\
            """;

    /** One line, for the preview's sake. qconf takes a configuration's name from its file's. */
    private static final String SCRIPT = START + """
        show=$1 load=$2 name=$3; shift 3; \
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
    public Call load(String show, String load, String name, Map<String, String> lines) {
        Stream<String> fixed = Stream.of(program(), show, load, name);
        Stream<String> given = lines.entrySet().stream().map(line -> (line.getKey() + " " + line.getValue()).strip());
        return Steps.call(
                ClusterFiles.script(SCRIPT, Stream.concat(fixed, given).toArray(String[]::new))
                        .arguments());
    }

    /** Loads the list of complexes without this one. */
    public Call dropComplex(String name) {
        return Steps.call(ClusterFiles.script(DROP, program(), name).arguments());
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
    public static String list(Collection<String> names) {
        return names.isEmpty() ? "NONE" : String.join(" ", names);
    }

    /** @throws Fault as bad input, for a name that qconf or qmod would read as something else */
    public static String checked(String name) {
        if (!name.matches("(?i)(?!(global|template|none|all)$)\\w[\\w.-]*")) {
            throw Fault.badInput("Grid Engine does not take " + Words.quote(name) + " as a name.");
        }
        return name;
    }

    /** A command that loads any number of objects, each given as an {@link #operand}. One that fails does not stop the rest. */
    public List<String> loadingEach(String load) {
        return ClusterFiles.script(EACH, program(), load).arguments();
    }

    public static String operand(String name, List<String> lines) {
        return name + ":" + String.join("\n", lines).replace("\\", "\\\\").replace("\n", "\\n");
    }

    /** Runs options with one operand each, and stops at the first that fails. */
    public Call inTurn(List<String> words) {
        return Steps.call(ClusterFiles.script(
                        IN_TURN,
                        Stream.concat(Stream.of(program()), words.stream()).toArray(String[]::new))
                .arguments());
    }

    private String program() {
        return bin == null ? "qconf" : bin + "/qconf";
    }
}
