package org.batchdeck.connector.dataset;

import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;

/**
 * Picks rows by a line such as {@code user:ana,bo state:pending cores>64 -name:test*}. Every term must hold. A comma
 * separates alternatives, a leading dash negates, {@code *} is a wildcard, {@code ?} alone is unknown, and quotes make
 * any text plain. A bare word is looked for in every text column.
 */
public final class Filter {
    private static final Pattern PLAIN = Pattern.compile("[\\w.@+/][\\w.@+/-]*");

    private Filter() {}

    /**
     * @param zone of the times in the text
     * @throws Fault as bad input, when the text is malformed or names an unknown column
     */
    public static Table apply(String text, Table table, ZoneId zone) {
        List<FilterTerm> terms = FilterTerm.parse(text);
        if (terms.isEmpty()) {
            return table;
        }
        IntPredicate all = terms.stream()
                .map(term -> term.test(table, zone))
                .reduce(IntPredicate::and)
                .orElseThrow();
        return table.rows(IntStream.range(0, table.size()).filter(all).toArray());
    }

    /** Whether every term names its column. A bare word matches far too much to choose what gets changed. */
    public static boolean isPrecise(String text) {
        return FilterTerm.parse(text).stream().allMatch(term -> term.column() != null);
    }

    /** The term that picks exactly these values, whatever they hold. */
    public static String term(String column, Collection<String> values) {
        return column + ":" + values.stream().map(Filter::literal).collect(Collectors.joining(","));
    }

    public static String term(String column, String value) {
        return term(column, List.of(value));
    }

    /** A value as it is written in a filter. */
    public static String literal(String value) {
        return PLAIN.matcher(value).matches()
                ? value
                : '"' + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
