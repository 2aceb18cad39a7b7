package org.batchdeck.statistics.internal.chart;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.text.Words;

/** The length of a chart's stretches: some hours, days, weeks or months of the calendar. */
public record Stride(Step step, int count) {
    private static final Pattern CUSTOM = Pattern.compile("([1-9]\\d{0,2})\\s*(?:(h|d|w|mo)|(hour|day|week|month)s?)");
    private static final int MOST_STRETCHES = 10_000;

    /** From {@code day}, {@code 6h} or {@code 3 months}. */
    public static Stride parse(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        Matcher custom = CUSTOM.matcher(plain.matches("hour|day|week|month") ? "1" + plain : plain);
        if (!custom.matches()) {
            throw Fault.badInput(
                    Words.quote(text) + " is not a step, such as hour, day, week, month, 6h, 3d, 2w or 3mo.");
        }
        String unit = Objects.requireNonNullElse(custom.group(2), custom.group(3));
        Step step = Stream.of(Step.values())
                .filter(one -> Words.id(one.name()).startsWith(unit))
                .findFirst()
                .orElseThrow();
        return new Stride(step, Integer.parseInt(custom.group(1)));
    }

    /** "day", "6 hours". */
    public String label() {
        return count == 1 ? Words.id(step.name()) : Words.count(count, Words.id(step.name()));
    }

    /** The first and the last stretch may be cut short. */
    List<Instant> edges(Instant from, Instant to, ZoneId zone) {
        List<Instant> fine = step.edges(from, to, zone);
        if (fine.size() / count > MOST_STRETCHES) {
            throw Fault.badInput("A chart has at most " + Words.count(MOST_STRETCHES, "step")
                    + "; choose a shorter period or a longer step.");
        }
        return IntStream.range(0, fine.size())
                .filter(index -> index % count == 0 || index == fine.size() - 1)
                .mapToObj(fine::get)
                .toList();
    }

    /** How much of a whole stride a stretch is. */
    double fraction(Instant from, Instant to, ZoneId zone) {
        ZonedDateTime start = step.startOf(from.atZone(zone));
        ZonedDateTime end =
                Stream.iterate(start, step::after).skip(count).findFirst().orElseThrow();
        return (double) Duration.between(from, to).toSeconds()
                / Duration.between(start, end).toSeconds();
    }
}
