package org.batchdeck.connector.setting;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;

/** What a setting's value looks like. Each says how it reaches a driver; none of them ever holds a NUL. */
public enum ValueForm {
    /** Any text, as typed. */
    TEXT("TEXT"),
    /** Text on one line, as typed. */
    LINE("TEXT"),
    /** A file or folder where the scheduler is: one line that does not start with a dash. */
    PATH("PATH"),
    /** One name of letters, digits and {@code _.@+-}, which does not start with a dash. */
    NAME("NAME"),
    /** Such names, joined by commas. */
    NAMES("NAMES"),
    /** A {@link HostList}. */
    HOSTS("HOSTLIST"),
    /** A whole number from 1 up. */
    COUNT("N"),
    /** A whole number from 0 up. */
    WHOLE("N"),
    /** A decimal number from 0 up, with no trailing zeros. */
    DECIMAL("NUMBER"),
    /** Any whole number. */
    INTEGER("N"),
    /** A number of bytes. */
    SIZE("SIZE"),
    /** A number of seconds. */
    DURATION("TIME"),
    /** An {@link Instant} in whole seconds. */
    TIME("TIME"),
    /** {@link #YES} or {@link #NO}. */
    FLAG("yes|no"),
    /** One of the setting's choices. */
    CHOICE("WORD"),
    /** Any of the setting's choices, joined by commas in their own order. */
    CHOICES("WORDS");

    public static final String YES = "yes";
    public static final String NO = "no";

    private static final String ONE_NAME = "[\\p{L}\\p{N}_@][\\p{L}\\p{N}_.@+-]{0,255}";
    private static final int LONGEST_TEXT = 16_384;

    private final String placeholder;

    ValueForm(String placeholder) {
        this.placeholder = placeholder;
    }

    /** Stands for a value in a command's help. */
    public String placeholder() {
        return placeholder;
    }

    /** A driver's value as someone would type it, to fill a form with. */
    public String typed(String normal, ZoneId zone) {
        return normal.isEmpty()
                ? ""
                : switch (this) {
                    case SIZE -> Sizes.exactly(Long.parseLong(normal));
                    case DURATION -> Durations.exactly(Long.parseLong(normal));
                    case TIME -> Moments.exactly(Instant.parse(normal), zone);
                    default -> normal;
                };
    }

    /** Whether two values mean the same, whatever order a scheduler lists them in. */
    public boolean same(String one, String other) {
        return switch (this) {
            case NAMES -> Set.copyOf(Words.items(one)).equals(Set.copyOf(Words.items(other)));
            case HOSTS -> Set.copyOf(HostList.expand(one)).equals(Set.copyOf(HostList.expand(other)));
            case FLAG -> one.equals(YES) == other.equals(YES);
            default -> one.equals(other);
        };
    }

    String normal(String typed, List<String> choices, ZonedDateTime now) {
        if (typed.length() > LONGEST_TEXT) {
            throw Fault.badInput("It is longer than " + Words.count(LONGEST_TEXT, "character") + ".");
        }
        String text = typed.strip();
        return switch (this) {
            case TEXT -> checked(typed, "[^\\x00]*", "text without a NUL");
            case LINE -> checked(typed, "\\P{Cc}*", "one line of text");
            case PATH -> checked(text, "(?!-)\\P{Cc}+", "a path: one line that does not start with a dash");
            case NAME -> name(text);
            case NAMES ->
                String.join(
                        ",",
                        some(Words.items(text), text).stream()
                                .map(ValueForm::name)
                                .distinct()
                                .toList());
            case HOSTS ->
                HostList.compress(some(HostList.expand(text.replaceAll("\\s*,\\s*", ",")), text).stream()
                        .map(ValueForm::name)
                        .distinct()
                        .toList());
            case COUNT -> Integer.toString(Integer.parseInt(checked(text, "0*[1-9]\\d{0,8}", "a number from 1 up")));
            case WHOLE -> Long.toString(Long.parseLong(checked(text, "\\d{1,15}", "a whole number from 0 up")));
            case DECIMAL ->
                new BigDecimal(checked(text, "\\d{1,15}(\\.\\d{1,9})?", "a number from 0 up, such as 1.5"))
                        .stripTrailingZeros()
                        .toPlainString();
            case INTEGER -> Long.toString(Long.parseLong(checked(text, "[+-]?\\d{1,12}", "a whole number")));
            case SIZE -> Long.toString(withUnit(text, Sizes::parse, "512M or 4G"));
            case DURATION -> Long.toString(withUnit(text, Durations::parse, "90m or 2d"));
            case TIME ->
                Moments.parse(text, now).truncatedTo(ChronoUnit.SECONDS).toString();
            case FLAG -> choice(text, List.of(YES, NO));
            case CHOICE -> choice(text, choices);
            case CHOICES -> {
                List<String> chosen = Words.items(text).stream()
                        .map(item -> choice(item, choices))
                        .toList();
                yield String.join(",", choices.stream().filter(chosen::contains).toList());
            }
        };
    }

    /** Schedulers disagree on what a bare number means, and the wrong guess would kill jobs. */
    private static long withUnit(String text, ToLongFunction<String> parser, String examples) {
        long amount = parser.applyAsLong(text);
        if (text.matches("[\\d.]+") || amount == 0) {
            throw Fault.badInput(Words.quote(text) + " needs a unit and must be more than 0, as in " + examples + ".");
        }
        return amount;
    }

    /** An empty list would read as no restriction at all. */
    private static List<String> some(List<String> names, String text) {
        if (names.isEmpty()) {
            throw Fault.badInput(Words.quote(text) + " names nothing.");
        }
        return names;
    }

    private static String choice(String text, List<String> choices) {
        return Words.choose("choice", text, choices, choice -> choice);
    }

    private static String name(String text) {
        return checked(text, ONE_NAME, "a name of letters, digits and _.@+- that does not start with a dash");
    }

    private static String checked(String text, String form, String what) {
        if (!text.matches(form)) {
            throw Fault.badInput(Words.quote(text) + " is not " + what + ".");
        }
        return text;
    }
}
