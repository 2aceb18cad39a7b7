package org.batchdeck.connector.dataset;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What a column's values are, and so how they are shown, compared and exported. Any value may be null: unknown. */
public enum Unit {
    /** A {@link String}. */
    TEXT,
    /** A {@link String} that is a {@link HostList}. */
    HOSTS,
    /** A {@link String} that holds one name, or several joined by commas. */
    NAMES,
    /** A {@link List} of strings. */
    LIST,
    /** A {@link Status}. */
    STATE,
    /** A {@link Boolean}. */
    FLAG,
    /** An {@link Instant}. */
    TIME,
    /** A {@link Stretch}, or a {@link Track} of many. */
    STRETCH,
    /** An {@link Integer} or {@link Long}. */
    COUNT,
    /** A number shown with two decimals. */
    NUMBER,
    /** A {@link BigDecimal}, such as money, shown with all of its decimals. */
    DECIMAL,
    /** Core-hours and the like, shown with one decimal. */
    HOURS,
    /** A length of time, as a number of seconds. */
    SECONDS,
    BYTES,
    /** A number from 0 to 1, shown as a percentage. */
    RATIO,
    /** A {@link Quantity}, for a column whose unit differs from row to row. */
    MIXED;

    /** How an unknown value is shown. */
    public static final String UNKNOWN = "–";

    private static final DateTimeFormatter READABLE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    public boolean isNumeric() {
        return switch (this) {
            case COUNT, NUMBER, DECIMAL, HOURS, SECONDS, BYTES, RATIO -> true;
            default -> false;
        };
    }

    /** The value for people, on one line. */
    public String format(@Nullable Object value, ZoneId zone) {
        return switch (value) {
            case null -> UNKNOWN;
            case Quantity quantity -> quantity.unit().format(quantity.value(), zone);
            case Number number -> format(number);
            case Instant time -> READABLE.format(time.atZone(zone));
            case Stretch stretch ->
                format(stretch.from(), zone) + (stretch.to() == null ? " on" : " to " + format(stretch.to(), zone));
            case Status status -> status.word();
            case Boolean flag -> flag ? "yes" : "no";
            case List<?> items ->
                Words.oneLine(items.stream().map(String::valueOf).collect(Collectors.joining(", ")));
            default -> Words.oneLine(value.toString());
        };
    }

    /** A number as typed in a filter: {@code 4G} for bytes, {@code 2h} for seconds, {@code 50%} for a ratio. */
    double parse(String text) {
        if (this == BYTES) {
            return (double) Sizes.parse(text);
        }
        if (this == SECONDS) {
            return (double) Durations.parse(text);
        }
        boolean percent = this == RATIO && text.endsWith("%");
        String number = percent ? text.substring(0, text.length() - 1) : text;
        if (!number.matches("-?(\\d+\\.?\\d*|\\.\\d+)")) {
            throw Fault.badInput(Words.quote(text) + " is not a number.");
        }
        return Double.parseDouble(number) / (percent ? 100 : 1);
    }

    private String format(Number number) {
        return switch (this) {
            case SECONDS -> Durations.format(Math.round(number.doubleValue()));
            case BYTES -> Sizes.format(number.longValue());
            case RATIO -> String.format(Locale.ROOT, "%.1f%%", number.doubleValue() * 100);
            case HOURS -> String.format(Locale.ROOT, "%,.1f", number.doubleValue());
            case NUMBER -> String.format(Locale.ROOT, "%,.2f", number.doubleValue());
            case DECIMAL ->
                String.format(
                        Locale.ROOT,
                        "%,." + (number instanceof BigDecimal exact ? Math.max(0, exact.scale()) : 2) + "f",
                        number);
            case COUNT -> String.format(Locale.ROOT, "%,d", number.longValue());
            default -> number.toString();
        };
    }
}
