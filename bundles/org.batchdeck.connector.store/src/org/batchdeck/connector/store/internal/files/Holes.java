package org.batchdeck.connector.store.internal.files;

import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.batchdeck.connector.dataset.Period;

/** Finds the days between the first and the last record that look unrecorded rather than quiet. */
final class Holes {
    private static final long DAY = Duration.ofDays(1).toSeconds();
    private static final int LONG_FOR_ANY_CLUSTER = 14;
    private static final int JOBS_MISSED = 100;

    private Holes() {}

    static List<Period> in(Manifest manifest) {
        SortedSet<Long> busy = new TreeSet<>();
        long attempts = 0;
        for (DataFile file : manifest.settled()) {
            if (!file.shelf().equals(DataFile.OPEN) && !file.shelf().equals(DataFile.NO_END)) {
                long first = YearMonth.parse(file.shelf()).atDay(1).toEpochDay();
                BitSet.valueOf(new long[] {file.days()}).stream().forEach(day -> busy.add(first + day));
                attempts += file.rows();
            }
        }
        List<Period> holes = new ArrayList<>();
        long next = busy.isEmpty() ? 0 : busy.first();
        for (long day : busy) {
            Span empty = new Span(next * DAY, day * DAY);
            boolean unlikely =
                    day - next >= LONG_FOR_ANY_CLUSTER || (day - next) * attempts / busy.size() >= JOBS_MISSED;
            if (unlikely
                    && manifest.capacity().stream()
                                    .mapToLong(seen -> seen.span().within(empty).length())
                                    .sum()
                            < empty.length()) {
                holes.add(new Period(Instant.ofEpochSecond(empty.from()), Instant.ofEpochSecond(empty.to())));
            }
            next = day + 1;
        }
        return holes;
    }
}
