package org.batchdeck.connector.gridengine.internal.credential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A rule of an enabled quota set, with what is left to it by its exclusions and by the rules before it.
 *
 * @param label as qquota names it, such as {@code max_slots/2}
 * @param spans by the filters' keywords
 */
record Bound(String set, String label, Rule rule, Map<String, Span> spans) {
    /** Stands for the jobs without a project. */
    static final String NO_PROJECT = "";

    /** Those of the wanted sets that a job can come to. */
    static List<Bound> of(Directory directory, Predicate<String> wanted) {
        List<Bound> bounds = new ArrayList<>();
        directory.all(Type.QUOTA).forEach((set, object) -> {
            QuotaSet quota = QuotaSet.of(object);
            List<Map<String, Span>> earlier = new ArrayList<>();
            for (Rule rule : quota.enabled() && wanted.test(set) ? quota.rules() : List.<Rule>of()) {
                Map<String, Span> written = Rule.KEYWORDS.stream()
                        .collect(Collectors.toMap(keyword -> keyword, keyword -> span(rule, keyword, directory)));
                Map<String, Span> left = new HashMap<>(written);
                earlier.forEach(taken -> takeAway(left, taken));
                earlier.add(written);
                if (left.values().stream().noneMatch(Span::isEmpty)) {
                    bounds.add(new Bound(
                            set, set + "/" + (rule.name().isEmpty() ? earlier.size() : rule.name()), rule, left));
                }
            }
        });
        return bounds;
    }

    /** The names that a filter of users, projects or queues could match. */
    static Set<String> known(String keyword, Directory directory) {
        return switch (keyword) {
            case Rule.USERS ->
                directory.members().stream()
                        .filter(name -> !name.startsWith("@"))
                        .collect(Collectors.toCollection(LinkedHashSet::new));
            case Rule.PROJECTS -> directory.all(Type.PROJECT).keySet();
            default -> new TreeSet<>(directory.config.queues().keySet());
        };
    }

    Span span(String keyword) {
        return spans.getOrDefault(keyword, Span.ALL);
    }

    /** Whether it counts all the jobs of one user or project together, and nobody else's. */
    boolean isAllOf(String keyword, String name) {
        Span span = span(keyword);
        return span.has(name)
                && (rule.isForEach(keyword) || (!span.allBut() && span.names().size() == 1))
                && Rule.KEYWORDS.stream()
                        .allMatch(other ->
                                other.equals(keyword) || (span(other).equals(Span.ALL) && !rule.isForEach(other)));
    }

    /** An earlier rule that is narrower in two filters takes a part that no filter can describe, and is passed over. */
    private static void takeAway(Map<String, Span> left, Map<String, Span> taken) {
        List<String> narrower = Rule.KEYWORDS.stream()
                .filter(keyword ->
                        !left.getOrDefault(keyword, Span.ALL).isWithin(taken.getOrDefault(keyword, Span.ALL)))
                .toList();
        if (narrower.size() <= 1) {
            String keyword = narrower.isEmpty() ? Rule.USERS : narrower.getFirst();
            left.merge(keyword, taken.getOrDefault(keyword, Span.ALL), Span::minus);
        }
    }

    private static Span span(Rule rule, String keyword, Directory directory) {
        List<String> entries = rule.entries(keyword);
        boolean projects = keyword.equals(Rule.PROJECTS);
        if (entries.isEmpty() || (keyword.equals(Rule.HOSTS) && entries.equals(List.of("*")))) {
            return Span.ALL;
        }
        if (!projects && !keyword.equals(Rule.USERS) && !keyword.equals(Rule.QUEUES)) {
            // Hosts and parallel environments are no credentials, so it matters only whether two rules name the same.
            return Span.only(List.of(String.join(",", new TreeSet<>(entries))));
        }
        Span any = projects ? new Span(true, Set.of(NO_PROJECT)) : Span.ALL;
        Function<List<String>, Span> matched = some -> some.contains("*")
                ? any
                : Span.only(some.stream()
                        .flatMap(entry -> names(entry, keyword, directory))
                        .toList());
        List<String> included =
                entries.stream().filter(entry -> !entry.startsWith("!")).toList();
        return (included.isEmpty() ? Span.ALL : matched.apply(included))
                .minus(matched.apply(entries.stream()
                        .filter(entry -> entry.startsWith("!"))
                        .map(entry -> entry.substring(1))
                        .toList()));
    }

    private static Stream<String> names(String entry, String keyword, Directory directory) {
        if (entry.startsWith("@")) {
            return directory.entries(entry.substring(1)).stream();
        }
        return entry.contains("*") || entry.contains("?")
                ? known(keyword, directory).stream()
                        .filter(Pattern.compile(Pattern.quote(entry)
                                        .replace("*", "\\E.*\\Q")
                                        .replace("?", "\\E.\\Q"))
                                .asMatchPredicate())
                : Stream.of(entry);
    }
}
