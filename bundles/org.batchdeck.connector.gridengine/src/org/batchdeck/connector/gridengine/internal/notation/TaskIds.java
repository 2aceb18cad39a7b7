package org.batchdeck.connector.gridengine.internal.notation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Job ids as qdel takes them: {@code 12} for a job, and {@code 12.3} for a task of an array. */
public final class TaskIds {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,10})(?:-(\\d{1,10})(?::([1-9]\\d{0,9}))?)?");
    private static final Pattern ID = Pattern.compile("[1-9]\\d{0,17}(\\.[1-9]\\d{0,9})?");

    private TaskIds() {}

    /** @param tasks such as {@code 1,4,6-10:2}; null for a job that is no array */
    public static List<String> expand(String number, @Nullable String tasks) {
        if (tasks == null) {
            return List.of(number);
        }
        List<String> ids = new ArrayList<>();
        for (String part : tasks.split(",")) {
            Matcher range = RANGE.matcher(part);
            if (!range.matches()) {
                throw Fault.failed("The tasks of job " + number + ", " + Words.quote(part) + ", are not a range.");
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            long step = range.group(3) == null ? 1 : Long.parseLong(range.group(3));
            if (ids.size() + (last - first) / step >= Limits.RANGE) {
                throw Fault.failed("Job " + number + " has over " + Words.count(Limits.RANGE, "task") + ".");
            }
            for (long task = first; task <= last; task += step) {
                ids.add(number + "." + task);
            }
        }
        return ids;
    }

    /** The job's number, without the task. */
    public static String number(String id) {
        int dot = id.indexOf('.');
        return dot < 0 ? id : id.substring(0, dot);
    }

    /**
     * The same jobs and tasks as few arguments, with neighbouring tasks as {@code 12.3-9}.
     *
     * @throws Fault for anything else than an id, which the commands would take as an option, a name or a pattern
     */
    public static List<String> arguments(List<String> ids) {
        List<String> arguments = new ArrayList<>();
        Map<String, NavigableSet<Long>> arrays = new LinkedHashMap<>();
        for (String id : ids) {
            if (!ID.matcher(id).matches()) {
                throw Fault.badInput(Words.quote(id) + " is not the id of a Grid Engine job.");
            }
            String number = number(id);
            if (number.equals(id)) {
                arguments.add(id);
            } else {
                arrays.computeIfAbsent(number, key -> new TreeSet<>())
                        .add(Long.parseLong(id.substring(number.length() + 1)));
            }
        }
        arrays.forEach((number, tasks) -> {
            while (!tasks.isEmpty()) {
                long first = tasks.removeFirst();
                long last = first;
                while (tasks.remove(last + 1)) {
                    last++;
                }
                arguments.add(number + "." + first + (last == first ? "" : "-" + last));
            }
        });
        return arguments;
    }
}
