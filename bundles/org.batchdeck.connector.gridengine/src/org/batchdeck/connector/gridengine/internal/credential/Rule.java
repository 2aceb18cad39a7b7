package org.batchdeck.connector.gridengine.internal.credential;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Pairs;
import org.batchdeck.connector.text.Words;

/**
 * One line of a resource quota set.
 *
 * @param name empty where it goes by its number
 * @param filters as written, such as <code>{*,!bob}</code>, by their keywords
 * @param amounts by resource
 */
record Rule(String name, Map<String, String> filters, Map<String, String> amounts) {
    static final String USERS = "users";
    static final String PROJECTS = "projects";
    static final String QUEUES = "queues";
    static final String HOSTS = "hosts";
    static final List<String> KEYWORDS = List.of(USERS, PROJECTS, "pes", QUEUES, HOSTS);

    private static final Pattern COMMA = Pattern.compile("\\s*,\\s*");
    private static final String NAMES = "!?[\\p{L}\\p{N}_.@*?+-]+(,!?[\\p{L}\\p{N}_.@*?+-]+)*+";
    private static final String AMOUNT = "[A-Za-z_][\\w.-]*=[\\w.:/+*@$-]+";

    /** Whatever qconf shows. */
    static Rule parse(String line) {
        List<String> words = words(line);
        Map<String, String> parts = new LinkedHashMap<>();
        for (int at = 0; at + 1 < words.size(); at += 2) {
            parts.put(words.get(at), words.get(at + 1));
        }
        String name = Objects.requireNonNullElse(parts.remove("name"), "");
        Map<String, String> amounts = Stanzas.pairs(parts.remove("to"));
        return new Rule(name, parts, amounts);
    }

    /** What someone typed; empty if that is no rule. */
    static Optional<Rule> typed(String line) {
        Rule rule = parse(line);
        boolean whole = words(line).size() == 2 * (rule.filters.size() + (rule.name.isEmpty() ? 1 : 2))
                && Stanzas.items(words(line).getLast()).size() == rule.amounts.size();
        return Optional.of(rule)
                .filter(it -> whole
                        && it.name.matches("([A-Za-z][\\w-]*)?")
                        && KEYWORDS.containsAll(it.filters.keySet())
                        && it.filters.values().stream().allMatch(filter -> filter.matches(NAMES + "|\\{" + NAMES + "}"))
                        && Stanzas.joined(it.amounts, ",").matches(AMOUNT + "(," + AMOUNT + ")*+"));
    }

    private static List<String> words(String line) {
        List<String> words = List.of(COMMA.matcher(line.strip()).replaceAll(",").split("\\s+"));
        return words.size() > 1 && words.getFirst().equals("limit") ? words.subList(1, words.size()) : words;
    }

    /** Whether each one that a filter matches has the whole amount for itself. */
    boolean isForEach(String keyword) {
        return filters.getOrDefault(keyword, "").startsWith("{");
    }

    /** A filter's entries, of which an exclusion starts with {@code !}. */
    List<String> entries(String keyword) {
        return Words.items(filters.getOrDefault(keyword, "").replace("{", "").replace("}", ""));
    }

    String text() {
        return (name.isEmpty() ? "" : "name " + name + " ")
                + KEYWORDS.stream()
                        .filter(filters::containsKey)
                        .map(keyword -> keyword + " " + filters.get(keyword) + " ")
                        .collect(Collectors.joining())
                + "to " + Stanzas.joined(amounts, ",");
    }

    /** Equal for rules that differ only as qconf rewrites them: in order, and in the way of writing a number. */
    Object meaning() {
        return List.of(
                name,
                KEYWORDS.stream()
                        .map(keyword -> List.of(isForEach(keyword), Set.copyOf(entries(keyword))))
                        .toList(),
                Pairs.meaning(Stanzas.joined(amounts, ",")));
    }
}
