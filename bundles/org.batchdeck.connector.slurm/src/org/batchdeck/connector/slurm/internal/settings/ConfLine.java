package org.batchdeck.connector.slurm.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.config.ConfigFile;

/** One line of slurm.conf with its continuations. An edit leaves every other character of it as it was. */
final class ConfLine {
    private static final Pattern PAIR = Pattern.compile("\\s*+([\\w.]++)\\s*+=\\s*+(\"[^\"]*+\"|\\S*+)");
    private static final Pattern INCLUDE = Pattern.compile("(?i)\\s*include\\s+(\\S+)\\s*");
    private static final Map<String, String> SYNONYMS = Map.of("feature", "features", "shared", "oversubscribe");

    private final String source;

    /** What Slurm reads: without comments, and joined. */
    private final String meant;

    /** Where each character of that is in the source. */
    private final int[] places;

    private final List<Pair> pairs = new ArrayList<>();

    /** Its places count in what Slurm reads; {@code from} takes in the space before it. */
    private record Pair(String key, String value, int from, int valueFrom, int to) {}

    ConfLine(String source) {
        this.source = source;
        places = new int[source.length()];
        StringBuilder kept = new StringBuilder();
        int start = 0;
        for (String physical : source.split("(?<=\n)")) {
            String code = code(physical);
            for (int at = 0; at < code.length() - (continues(code) ? 1 : 0); at++) {
                places[kept.length()] = start + at;
                kept.append(code.charAt(at));
            }
            start += physical.length();
        }
        meant = kept.toString();
        Matcher pair = PAIR.matcher(meant);
        for (int at = 0; pair.region(at, meant.length()).lookingAt(); at = pair.end()) {
            pairs.add(new Pair(
                    known(pair.group(1)),
                    pair.group(2).replaceAll("^\"|\"$", "").replace("\\#", "#"),
                    at,
                    pair.start(2),
                    pair.end()));
        }
    }

    static List<ConfLine> allIn(ConfigFile file) {
        List<ConfLine> lines = new ArrayList<>();
        StringBuilder open = new StringBuilder();
        for (String physical : file.lines()) {
            open.append(physical);
            if (!continues(code(physical))) {
                lines.add(new ConfLine(open.toString()));
                open.setLength(0);
            }
        }
        if (!open.isEmpty()) {
            lines.add(new ConfLine(open.toString()));
        }
        return lines;
    }

    /** A key as lines are asked for it: Slurm ignores case, and has two names for some. */
    static String known(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        return SYNONYMS.getOrDefault(lower, lower);
    }

    String source() {
        return source;
    }

    Optional<String> included() {
        return Optional.of(INCLUDE.matcher(meant)).filter(Matcher::matches).map(found -> found.group(1));
    }

    /** Its first key; empty for a comment. */
    String kind() {
        return pairs.isEmpty() ? "" : pairs.getFirst().key;
    }

    Map<String, String> values() {
        return pairs.stream().collect(Collectors.toMap(Pair::key, Pair::value, (first, later) -> later));
    }

    Optional<String> value(String key) {
        return last(key).map(Pair::value);
    }

    /** Whether Slurm would read the value back as it is. */
    static boolean holds(String value) {
        return value.chars().noneMatch(c -> c == '"' || c == '#' || c == '\\' || Character.isISOControl(c));
    }

    /** @throws Fault when it would not */
    ConfLine with(String key, String value) {
        if (!holds(value)) {
            throw Fault.badInput(key + " cannot hold a quote, a backslash or # in slurm.conf.");
        }
        String written = value.isEmpty() || value.contains(" ") ? '"' + value + '"' : value;
        Pair old = last(key).orElse(null);
        if (old != null) {
            return replaced(old.valueFrom, old.to, written);
        }
        int end = pairs.isEmpty() ? 0 : pairs.getLast().to;
        return replaced(end, end, (end == 0 ? "" : " ") + key + "=" + written);
    }

    ConfLine without(String key) {
        Pair old = last(key).orElse(null);
        return old == null
                ? this
                : pairs.size() == 1
                        ? comments()
                        : replaced(old.from, old.to, "").without(key);
    }

    /** What stays of it when it is removed. */
    ConfLine comments() {
        return new ConfLine(Stream.of(source.split("(?<=\n)"))
                .map(physical -> physical.substring(code(physical).length()).stripLeading())
                .collect(Collectors.joining()));
    }

    /** The same settings on one line, with no comment and no line end. */
    ConfLine bare() {
        return new ConfLine(meant.strip());
    }

    private Optional<Pair> last(String key) {
        String wanted = known(key);
        return pairs.reversed().stream().filter(pair -> pair.key.equals(wanted)).findFirst();
    }

    /** The comments and line breaks within the stretch stay. */
    private ConfLine replaced(int from, int to, String text) {
        StringBuilder edited = new StringBuilder(source);
        for (int end = to; end > from; ) {
            int start = end - 1;
            while (start > from && places[start - 1] == places[start] - 1) {
                start--;
            }
            edited.delete(places[start], places[end - 1] + 1);
            end = start;
        }
        return new ConfLine(edited.insert(from < to ? places[from] : from == 0 ? 0 : places[from - 1] + 1, text)
                .toString());
    }

    /** A physical line up to its comment, without the space at its end. */
    private static String code(String physical) {
        int comment = physical.indexOf('#');
        while (comment >= 0 && continues(physical.substring(0, comment))) {
            comment = physical.indexOf('#', comment + 1);
        }
        return (comment < 0 ? physical : physical.substring(0, comment)).stripTrailing();
    }

    /** Whether it ends in a backslash that is not itself escaped. */
    private static boolean continues(String code) {
        int at = code.length();
        while (at > 0 && code.charAt(at - 1) == '\\') {
            at--;
        }
        return (code.length() - at) % 2 == 1;
    }
}
