package org.batchdeck.connector.slurm.internal.sacct;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.text.Words;

/** Ids as sacct prints them: {@code 7}, {@code 7_3}, {@code 7_[1-9:2,20%4]}, {@code 7+1}, and steps after a dot. */
final class JobIds {
    private static final Pattern TASKS = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

    private JobIds() {}

    static boolean isId(String text) {
        int end = Numbers.endOfDigits(text, 0);
        if (end == 0) {
            return false;
        }
        if (text.startsWith("_[", end)) {
            return text.indexOf('\n') < 0;
        }
        if (text.startsWith("_", end) || text.startsWith("+", end)) {
            int from = end + 1;
            end = Numbers.endOfDigits(text, from);
            if (end == from) {
                return false;
            }
        }
        return end == text.length() || (text.charAt(end) == '.' && end + 1 < text.length());
    }

    static boolean isRange(String id) {
        return id.indexOf('[') >= 0;
    }

    static boolean isStep(String id) {
        return id.indexOf('.') >= 0 && !isRange(id);
    }

    static boolean isLaterComponent(String id) {
        int plus = id.indexOf('+');
        return plus >= 0 && Numbers.digits(id, plus + 1, id.length()) > 0;
    }

    /** The id of each task in a range. The whole range is checked before the first is given. */
    static Stream<String> tasks(String range) {
        record Run(int first, int count, int step) {}
        int open = range.indexOf('[');
        if (!range.endsWith("]") || range.contains("..")) {
            throw new BadValue(Words.quote(range) + " was cut short; run sacct with SLURM_BITSTR_LEN=0");
        }
        int throttle = range.indexOf('%');
        List<Run> runs = new ArrayList<>();
        for (String part : range.substring(open + 1, throttle < 0 ? range.length() - 1 : throttle)
                .split(",", -1)) {
            Matcher tasks = TASKS.matcher(part);
            if (!tasks.matches()) {
                throw BadValue.not("a range of array tasks", range);
            }
            int first = Integer.parseInt(tasks.group(1));
            int last = tasks.group(2) == null ? first : Integer.parseInt(tasks.group(2));
            int step = tasks.group(3) == null ? 1 : Integer.parseInt(tasks.group(3));
            if (last < first) {
                throw BadValue.not("a range of array tasks", range);
            }
            runs.add(new Run(first, (last - first) / step + 1, step));
        }
        if (runs.stream().mapToLong(Run::count).sum() > Limits.RANGE) {
            throw new BadValue(Words.quote(range) + " has more than 5 million tasks");
        }
        String array = range.substring(0, open);
        return runs.stream()
                .flatMap(run -> IntStream.range(0, run.count()).mapToObj(i -> array + (run.first() + i * run.step())));
    }
}
