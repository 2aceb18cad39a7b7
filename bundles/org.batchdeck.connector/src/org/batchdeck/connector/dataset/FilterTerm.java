package org.batchdeck.connector.dataset;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * One term of a {@link Filter}.
 *
 * @param column null for a bare word
 */
record FilterTerm(boolean negated, @Nullable String column, String operator, List<FilterValue> values) {
    private static final Pattern HEAD =
            Pattern.compile("\\p{javaWhitespace}*+(-(?=\\S))?(?:([A-Za-z][\\w-]*+)(>=|<=|!=|[:=<>]))?");

    static List<FilterTerm> parse(String line) {
        String text = line.strip();
        List<FilterTerm> terms = new ArrayList<>();
        Matcher head = HEAD.matcher(text);
        for (int at = 0; at < text.length() && head.region(at, text.length()).lookingAt(); ) {
            List<FilterValue> values = new ArrayList<>();
            at = FilterValue.parse(text, head.end(), values);
            String operator = Objects.requireNonNullElse(head.group(3), ":");
            if (values.isEmpty()) {
                throw Fault.badInput("The filter has no value after " + Words.quote(text.substring(0, at)) + ".");
            }
            terms.add(
                    new FilterTerm((head.group(1) != null) != operator.equals("!="), head.group(2), operator, values));
        }
        return terms;
    }

    IntPredicate test(Table table, ZoneId zone) {
        IntPredicate holds = column == null ? anywhere(table) : inColumn(table, table.indexOf(column), zone);
        return negated ? holds.negate() : holds;
    }

    private IntPredicate inColumn(Table table, int index, ZoneId zone) {
        Unit unit = table.columns().get(index).unit();
        List<Predicate<Object>> tests = values.stream()
                .filter(value -> !value.meansUnknown())
                .map(value -> value.test(unit, operator, zone))
                .toList();
        boolean unknownHolds = tests.size() < values.size();
        return row -> {
            Object cell = table.value(row, index);
            return cell == null ? unknownHolds : anyHolds(tests, cell);
        };
    }

    private IntPredicate anywhere(Table table) {
        List<Predicate<Object>> tests =
                values.stream().map(FilterValue::contained).toList();
        Set<Unit> textual = EnumSet.of(Unit.TEXT, Unit.HOSTS, Unit.NAMES, Unit.LIST, Unit.STATE);
        int[] searched = IntStream.range(0, table.columns().size())
                .filter(index -> textual.contains(table.columns().get(index).unit()))
                .toArray();
        return row -> {
            for (int index : searched) {
                Object cell = table.value(row, index);
                if (cell != null && anyHolds(tests, cell)) {
                    return true;
                }
            }
            return false;
        };
    }

    private static boolean anyHolds(List<Predicate<Object>> tests, Object cell) {
        for (Predicate<Object> test : tests) {
            if (cell instanceof List<?> items ? items.stream().anyMatch(test) : test.test(cell)) {
                return true;
            }
        }
        return false;
    }
}
