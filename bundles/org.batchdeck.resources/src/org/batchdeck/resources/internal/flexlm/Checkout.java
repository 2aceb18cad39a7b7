package org.batchdeck.resources.internal.flexlm;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.License;
import org.jspecify.annotations.Nullable;

/** A line of {@code lmstat} that says who holds a feature. Its times are in UTC. */
final class Checkout {
    private static final Pattern LINE = Pattern.compile(
            "(?<who>\\S.*?) (?:\\(v[^()]*\\) )?\\([^() ]+/\\d+ \\d+\\), start (?<weekday>\\p{L}+) (?<month>\\d\\d?)/(?<day>\\d\\d?)(?:/(?<year>\\d{4}))? (?<hour>\\d\\d?):(?<minute>\\d\\d)(?<rest>.*)");
    private static final Pattern COUNT = Pattern.compile(", (\\d{1,15}) licenses?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.-]+");
    private static final Pattern VERSION = Pattern.compile("\\d+\\.[\\d.]+");

    /** Far enough to reach a 29 February. */
    private static final int YEARS_BACK = 8;

    private Checkout() {}

    /** @param asked when the server answered */
    static Optional<License.Holder> read(String line, LocalDateTime asked) {
        Matcher found = LINE.matcher(line);
        if (!found.matches()) {
            return Optional.empty();
        }
        List<String> words = List.of(found.group("who").split(" +"));
        int host = hostAmong(words);
        Matcher count = COUNT.matcher(found.group("rest"));
        return Optional.of(new License.Holder(
                String.join(" ", words.subList(0, host)),
                host < words.size() ? words.get(host) : null,
                null,
                count.find() ? Long.parseLong(count.group(1)) : 1,
                start(found, asked)));
    }

    /**
     * The words are a user, a host, a display and perhaps a version, with nothing to part them. A user's name may have
     * spaces, and so may a display, but then it has signs that no host's name has.
     */
    private static int hostAmong(List<String> words) {
        int display = words.size() - 1;
        if (display > 2 && VERSION.matcher(words.get(display)).matches()) {
            display--;
        }
        for (int index = 2; index < display; index++) {
            if (!NAME.matcher(words.get(index)).matches()) {
                return index - 1;
            }
        }
        return Math.max(1, display - 1);
    }

    /** With no year, it is the latest such date, or the one before if only that falls on the weekday. */
    private static @Nullable Instant start(Matcher found, LocalDateTime asked) {
        try {
            MonthDay day = MonthDay.of(Integer.parseInt(found.group("month")), Integer.parseInt(found.group("day")));
            LocalTime time =
                    LocalTime.of(Integer.parseInt(found.group("hour")), Integer.parseInt(found.group("minute")));
            if (found.group("year") != null) {
                return day.atYear(Integer.parseInt(found.group("year")))
                        .atTime(time)
                        .toInstant(ZoneOffset.UTC);
            }
            List<LocalDateTime> possible = IntStream.rangeClosed(-1, YEARS_BACK)
                    .map(back -> asked.getYear() - back)
                    .filter(day::isValidYear)
                    .mapToObj(year -> day.atYear(year).atTime(time))
                    .filter(start -> start.isBefore(asked.plusDays(1)))
                    .limit(2)
                    .toList();
            String weekday = found.group("weekday").toUpperCase(Locale.ROOT);
            return possible.stream()
                    .filter(start -> start.getDayOfWeek().name().startsWith(weekday))
                    .findFirst()
                    .orElse(possible.getFirst())
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
