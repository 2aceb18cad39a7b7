package org.batchdeck.connector.dataset;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;

/** One alternative in a {@link FilterTerm}. Quoted, it has no wildcards. */
record FilterValue(String text, boolean quoted) {

    /** Adds the values that start at {@code from}, and returns where they end. */
    static int parse(String line, int from, List<FilterValue> values) {
        int at = from;
        while (at < line.length() && !Character.isWhitespace(line.charAt(at))) {
            if (line.charAt(at) == ',') {
                at++;
            } else {
                at = line.charAt(at) == '"' ? parseQuoted(line, at, values) : parsePlain(line, at, values);
            }
        }
        return at;
    }

    private static int parseQuoted(String line, int from, List<FilterValue> values) {
        StringBuilder text = new StringBuilder();
        for (int at = from + 1; at < line.length(); at++) {
            char c = line.charAt(at);
            if (c == '"') {
                values.add(new FilterValue(text.toString(), true));
                return at + 1;
            }
            if (c == '\\' && ++at < line.length()) {
                c = line.charAt(at) == 'n' ? '\n' : line.charAt(at);
            }
            text.append(c);
        }
        throw Fault.badInput("The filter has a quote that is never closed.");
    }

    /** The commas inside a host list's brackets do not separate values. */
    private static int parsePlain(String line, int from, List<FilterValue> values) {
        int at = from;
        for (boolean bracket = false; at < line.length(); at++) {
            char c = line.charAt(at);
            if (Character.isWhitespace(c) || (c == ',' && !bracket)) {
                break;
            }
            bracket = c == '[' || (bracket && c != ']');
        }
        values.add(new FilterValue(line.substring(from, at), false));
        return at;
    }

    boolean meansUnknown() {
        return !quoted && text.equals("?");
    }

    boolean isExact() {
        return !meansUnknown() && !isPattern();
    }

    Predicate<Object> contained() {
        return wildcard("*" + text + "*");
    }

    Predicate<Object> test(Unit unit, String operator, ZoneId zone) {
        IntPredicate order = switch (operator) {
            case ">" -> sign -> sign > 0;
            case ">=" -> sign -> sign >= 0;
            case "<" -> sign -> sign < 0;
            case "<=" -> sign -> sign <= 0;
            default -> sign -> sign == 0;
        };
        if (unit.isNumeric()) {
            double wanted = unit.parse(text);
            return cell -> order.test(Double.compare(((Number) cell).doubleValue(), wanted));
        }
        if (unit == Unit.TIME) {
            Instant wanted = Moments.parse(text, ZonedDateTime.now(zone));
            return cell -> order.test(((Instant) cell).compareTo(wanted));
        }
        if (operator.startsWith("<") || operator.startsWith(">")) {
            return cell -> order.test(NaturalOrder.compare(textOf(cell), text));
        }
        if (unit == Unit.HOSTS) {
            Predicate<Object> wanted =
                    isPattern() ? wildcard(text) : new HashSet<Object>(HostList.expand(text))::contains;
            return cell -> HostList.expand((String) cell).stream().anyMatch(wanted);
        }
        if (unit == Unit.NAMES) {
            Predicate<Object> wanted = test(Unit.TEXT, operator, zone);
            return cell -> cell instanceof String names && names.contains(",")
                    ? Words.items(names).stream().anyMatch(wanted)
                    : wanted.test(cell);
        }
        if (isPattern()) {
            return wildcard(text);
        }
        // Names that differ in letter case are different users or queues; states and flags are our own words.
        String wanted = unit == Unit.STATE || unit == Unit.FLAG ? text.toLowerCase(Locale.ROOT) : text;
        return cell -> textOf(cell).equals(wanted)
                || (cell instanceof Boolean && cell.toString().equals(wanted));
    }

    private boolean isPattern() {
        return !quoted && text.contains("*");
    }

    /** Matches in any letter case, piece by piece, which cannot backtrack as a regular expression might. */
    private Predicate<Object> wildcard(String pattern) {
        String lower = pattern.toLowerCase(Locale.ROOT);
        List<String> pieces = quoted ? List.of("", text.toLowerCase(Locale.ROOT), "") : List.of(lower.split("\\*", -1));
        return cell -> {
            String value = textOf(cell).toLowerCase(Locale.ROOT);
            if (!value.startsWith(pieces.getFirst())) {
                return false;
            }
            int at = pieces.getFirst().length();
            for (String piece : pieces.subList(1, pieces.size() - 1)) {
                at = value.indexOf(piece, at);
                if (at < 0) {
                    return false;
                }
                at += piece.length();
            }
            return value.length() - at >= pieces.getLast().length() && value.endsWith(pieces.getLast());
        };
    }

    private static String textOf(Object cell) {
        return cell instanceof String string ? string : Unit.TEXT.format(cell, ZoneOffset.UTC);
    }
}
