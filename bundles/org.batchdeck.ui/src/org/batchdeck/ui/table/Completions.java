package org.batchdeck.ui.table;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;

/** What could follow the last term of a half-typed filter: a column, or one of that column's values. */
final class Completions {
    private static final Pattern LAST_TERM = Pattern.compile("(?:^|\\s)-?(?:([\\w-]+):(?:\\S*,)?)?([^\\s,:\"]*)$");
    private static final int MOST = 30;
    /** This runs while typing, so a huge table is sampled evenly. */
    private static final int ROWS_LOOKED_AT = 20_000;

    private Completions() {}

    /** @param text the whole filter, with the completion in place */
    record Completion(String label, String text) {}

    static List<Completion> of(String typed, Table table) {
        Matcher term = LAST_TERM.matcher(typed);
        if (!term.find()) {
            return List.of();
        }
        String id = term.group(1);
        String begun = term.group(2);
        Stream<String> candidates = id == null
                ? table.columns().stream().map(column -> column.id() + ":")
                : table.columns().stream()
                        .filter(column -> column.id().equalsIgnoreCase(id))
                        .flatMap(column -> values(table, column));
        return candidates
                .filter(candidate ->
                        candidate.regionMatches(true, 0, begun, 0, begun.length()) && !candidate.equals(begun))
                .distinct()
                .sorted(NaturalOrder::compare)
                .limit(MOST)
                .map(candidate ->
                        new Completion(Words.oneLine(candidate), typed.substring(0, term.start(2)) + candidate))
                .toList();
    }

    private static Stream<String> values(Table table, Column column) {
        if (column.unit().isNumeric() || column.unit() == Unit.TIME || column.unit() == Unit.STRETCH) {
            return Stream.empty();
        }
        int index = table.indexOf(column.id());
        int stride = table.size() / ROWS_LOOKED_AT + 1;
        return IntStream.iterate(0, row -> row < table.size(), row -> row + stride)
                .boxed()
                .flatMap(row -> column.words(table.value(row, index)).stream())
                .distinct()
                .map(Filter::literal);
    }
}
