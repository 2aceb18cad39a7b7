package org.batchdeck.connector.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.text.Words;

/** Host names in the short form that schedulers print: {@code r[1-2]n[08-09],login}. */
public final class HostList {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
    private static final int MOST_DIGITS = 9;

    private HostList() {}

    /** @throws Fault when the list is malformed, or longer than {@link Limits#RANGE} */
    public static List<String> expand(String list) {
        List<List<Piece>> patterns = parse(list);
        double count = patterns.stream()
                .mapToDouble(pieces -> pieces.stream().mapToDouble(Piece::size).reduce(1, (a, b) -> a * b))
                .sum();
        if (count > Limits.RANGE) {
            throw Fault.badInput("The host list " + Words.quote(list) + " has more than 5 million entries.");
        }
        List<String> hosts = new ArrayList<>();
        for (List<Piece> pieces : patterns) {
            List<String> names = List.of("");
            for (Piece piece : pieces) {
                names = piece.appendTo(names);
            }
            hosts.addAll(names);
        }
        return hosts;
    }

    /** Folds the numbers that end the names into ranges. Names keep their order within each prefix and width. */
    public static String compress(Collection<String> hosts) {
        record Stem(String prefix, int width) {}
        Map<Stem, List<Span>> stems = new LinkedHashMap<>();
        for (String host : hosts) {
            int width = trailingDigits(host);
            if (width == 0) {
                stems.put(new Stem(host, 0), List.of());
                continue;
            }
            String prefix = host.substring(0, host.length() - width);
            int number = Integer.parseInt(host, prefix.length(), host.length(), 10);
            List<Span> spans = stems.computeIfAbsent(new Stem(prefix, width), stem -> new ArrayList<>());
            boolean continues = !spans.isEmpty() && spans.getLast().last() == number - 1;
            int first = continues ? spans.removeLast().first() : number;
            spans.add(new Span(first, number, width));
        }
        StringJoiner list = new StringJoiner(",");
        stems.forEach((stem, spans) -> {
            String numbers = spans.stream().map(Span::text).collect(Collectors.joining(","));
            list.add(stem.prefix() + (numbers.length() == stem.width() ? numbers : "[" + numbers + "]"));
        });
        return list.toString();
    }

    private static List<List<Piece>> parse(String list) {
        List<List<Piece>> patterns = new ArrayList<>();
        List<Piece> pieces = new ArrayList<>();
        int from = 0;
        for (int at = 0; at <= list.length(); at++) {
            char c = at == list.length() ? ',' : list.charAt(at);
            if (c == '[') {
                int close = list.indexOf(']', at);
                if (close < 0) {
                    throw malformed(list);
                }
                pieces.add(new Piece(list.substring(from, at), spans(list.substring(at + 1, close), list)));
                at = close;
                from = close + 1;
            } else if (c == ']') {
                throw malformed(list);
            } else if (c == ',') {
                if (at > from) {
                    pieces.add(new Piece(list.substring(from, at), List.of()));
                }
                if (!pieces.isEmpty()) {
                    patterns.add(pieces);
                }
                pieces = new ArrayList<>();
                from = at + 1;
            }
        }
        return patterns;
    }

    private static List<Span> spans(String ranges, String list) {
        List<Span> spans = new ArrayList<>();
        for (String range : ranges.split(",", -1)) {
            Matcher ends = RANGE.matcher(range);
            if (!ends.matches()) {
                throw malformed(list);
            }
            int first = Integer.parseInt(ends.group(1));
            int last = ends.group(2) == null ? first : Integer.parseInt(ends.group(2));
            if (last < first) {
                throw malformed(list);
            }
            spans.add(new Span(first, last, ends.group(1).length()));
        }
        return spans;
    }

    private static Fault malformed(String list) {
        return Fault.badInput(Words.quote(list) + " is not a host list, such as n[01-04,09].");
    }

    private record Span(int first, int last, int width) {
        String padded(int number) {
            String digits = Integer.toString(number);
            return "0".repeat(Math.max(0, width - digits.length())) + digits;
        }

        String text() {
            return first == last ? padded(first) : padded(first) + "-" + padded(last);
        }
    }

    /** Plain text, and the bracket that follows it, if any. */
    private record Piece(String text, List<Span> spans) {
        double size() {
            return Math.max(
                    1,
                    spans.stream()
                            .mapToDouble(span -> span.last() - span.first() + 1.0)
                            .sum());
        }

        List<String> appendTo(List<String> prefixes) {
            List<String> names = new ArrayList<>();
            for (String prefix : prefixes) {
                if (spans.isEmpty()) {
                    names.add(prefix + text);
                }
                for (Span span : spans) {
                    for (int number = span.first(); number <= span.last(); number++) {
                        names.add(prefix + text + span.padded(number));
                    }
                }
            }
            return names;
        }
    }

    private static int trailingDigits(String host) {
        int width = 0;
        for (int at = host.length() - 1;
                at >= 0 && width < MOST_DIGITS && host.charAt(at) >= '0' && host.charAt(at) <= '9';
                at--) {
            width++;
        }
        return width;
    }
}
