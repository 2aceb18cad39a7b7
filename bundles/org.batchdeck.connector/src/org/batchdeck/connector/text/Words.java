package org.batchdeck.connector.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;

/** Ids, names and counts in sentences. */
public final class Words {
    private static final int QUOTED_LENGTH = 60;

    private static final int NAMES_LISTED = 8;
    private static final Pattern LAYOUT = Pattern.compile("[^\\n\\t]+");

    private Words() {}

    /** {@code CORE_HOURS} as {@code core-hours}. */
    public static String id(String constant) {
        return constant.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * The choice with the given id, in any letter case.
     *
     * @throws Fault listing the ids, when none has it
     */
    public static <T> T choose(String kind, String wanted, Collection<T> choices, Function<T, String> id) {
        return choices.stream()
                .filter(choice -> id.apply(choice).equalsIgnoreCase(wanted.strip()))
                .findFirst()
                .orElseThrow(() -> Fault.unknown(
                        kind, oneLine(wanted), choices.stream().map(id).toList()));
    }

    /** The enum constant with the given {@link #id}. */
    public static <E extends Enum<E>> E choose(String kind, String wanted, Class<E> type) {
        return choose(kind, wanted, EnumSet.allOf(type), constant -> id(constant.name()));
    }

    /** The items of a comma-separated list, trimmed, without empty ones. */
    public static List<String> items(String list) {
        return Arrays.stream(list.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** "1 job", "4,285 jobs". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** "node n1", "3 nodes". */
    public static String named(String noun, List<String> names) {
        return names.size() == 1 ? noun + " " + oneLine(names.getFirst()) : count(names.size(), noun);
    }

    /** The first few of many names, and how many more there are. */
    public static String some(List<String> names) {
        String first = oneLine(String.join(", ", names.subList(0, Math.min(names.size(), NAMES_LISTED))));
        return names.size() <= NAMES_LISTED
                ? first
                : String.format(Locale.ROOT, "%s and %,d more", first, names.size() - NAMES_LISTED);
    }

    /** At most so many lines, and then one that counts the rest. */
    public static List<String> first(int most, List<String> lines) {
        return lines.size() <= most
                ? lines
                : Stream.concat(
                                lines.stream().limit(most),
                                Stream.of("… and " + count(lines.size() - (long) most, "more line") + "."))
                        .toList();
    }

    /** Someone's text inside a message: quoted, on one line, and cut if long. */
    public static String quote(String text) {
        return '"' + oneLine(text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "…" : text) + '"';
    }

    /** Makes control characters visible, so that a name can neither break a row nor drive a terminal. */
    public static String oneLine(String text) {
        if (text.chars().noneMatch(Words::isControl)) {
            return text;
        }
        StringBuilder line = new StringBuilder();
        text.chars().forEach(c -> {
            switch (c) {
                case '\n' -> line.append("\\n");
                case '\r' -> line.append("\\r");
                case '\t' -> line.append("\\t");
                default -> line.append(isControl(c) ? String.format(Locale.ROOT, "\\u%04x", c) : Character.toString(c));
            }
        });
        return line.toString();
    }

    /** As {@link #oneLine}, but line breaks and tabs stay. */
    public static String lines(String text) {
        return LAYOUT.matcher(text.replace("\r\n", "\n"))
                .replaceAll(found -> Matcher.quoteReplacement(oneLine(found.group())));
    }

    /** Line separators and direction overrides count too: they would rearrange the text around them. */
    private static boolean isControl(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }
}
