package org.batchdeck.resources.internal.occupancy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the dataset {@code node-calendar} as blocks of a calendar.
 *
 * @param compact whether jobs are summed for each slot of time
 */
public record Entries(Table table, List<Entry> entries, boolean compact) {
    /** More jobs than this on a page could not be told apart. */
    public static final int MOST_JOBS = 1500;

    /** @param rows those of the table that it stands for */
    public record Entry(
            String key,
            String title,
            Tone tone,
            Instant from,
            @Nullable Instant to,
            long cores,
            int[] rows) {}

    /** @param slot in seconds, counted from the page's start */
    public static Entries of(Table table, Instant from, Instant to, long slot, boolean wantedCompact) {
        List<CalendarDataset.Row> rows = IntStream.range(0, table.size())
                .mapToObj(row -> (CalendarDataset.Row) table.source(row))
                .toList();
        boolean compact =
                wantedCompact || rows.stream().filter(row -> row.it().isJob()).count() > MOST_JOBS;
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < rows.size(); index++) {
            CalendarDataset.Row row = rows.get(index);
            if (!compact || !row.it().isJob()) {
                entries.add(new Entry(
                        row.key(), row.it().label(), row.it().tone(), row.start(), row.end(), coresOf(row), new int[] {
                            index
                        }));
            }
        }
        if (compact) {
            for (long start = from.getEpochSecond(); start < to.getEpochSecond(); start += slot) {
                summed(rows, Occupant.Kind.JOB, start, start + slot).ifPresent(entries::add);
                summed(rows, Occupant.Kind.PLANNED_JOB, start, start + slot).ifPresent(entries::add);
            }
        }
        return new Entries(table, entries, compact);
    }

    private static Optional<Entry> summed(List<CalendarDataset.Row> rows, Occupant.Kind kind, long from, long to) {
        IntStream.Builder within = IntStream.builder();
        double cores = 0;
        for (int index = 0; index < rows.size(); index++) {
            Occupant one = rows.get(index).it();
            if (one.kind() == kind && one.from() < to && one.to() > from) {
                within.add(index);
                cores += (double) coresOf(rows.get(index))
                        * (Math.min(to, one.to()) - Math.max(from, one.from()))
                        / (to - from);
            }
        }
        int[] all = within.build().toArray();
        return all.length == 0
                ? Optional.empty()
                : Optional.of(new Entry(
                        "sum " + kind + " " + from,
                        Words.count(all.length, "job"),
                        kind == Occupant.Kind.JOB ? Tone.ACTIVE : Tone.WAITING,
                        Instant.ofEpochSecond(from),
                        Instant.ofEpochSecond(to),
                        Math.round(cores),
                        all));
    }

    private static int coresOf(CalendarDataset.Row row) {
        return Objects.requireNonNullElse(
                row.coresHere(), Objects.requireNonNullElse(row.it().cores(), 0));
    }
}
