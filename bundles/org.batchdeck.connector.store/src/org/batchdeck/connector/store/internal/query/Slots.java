package org.batchdeck.connector.store.internal.query;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;

/** All time, cut at the edges of some windows. The slots before, between and after the windows have no period. */
final class Slots {

    static final int NO_PERIOD = -1;

    private final List<Window> slots = new ArrayList<>();
    private final Span span;

    /** Slots of one length that follow each other, among which a division finds a moment. */
    private record Run(int first, int count, long from, long length) {}

    /** @param windows ascending, apart and at least one */
    Slots(List<Window> windows) {
        long reached = Span.ALWAYS.from();
        for (Window window : windows) {
            skip(reached, window.span().from());
            slots.add(window);
            reached = window.span().to();
        }
        skip(reached, Span.ALWAYS.to());
        span = windows.getFirst().span().hull(windows.getLast().span());
    }

    /** From the first window to the last. */
    Span span() {
        return span;
    }

    /** True for the one window that also takes in attempts with no end. */
    boolean whole() {
        return slots.size() == 1;
    }

    Window get(int slot) {
        return slots.get(slot);
    }

    int periods() {
        return slots.stream().mapToInt(Window::period).max().orElseThrow() + 1;
    }

    /** SQL for the slot of a moment. It is arithmetic, as a join with the windows would cost several times as much. */
    String of(String moment) {
        List<Run> runs = new ArrayList<>();
        for (int slot = 0; slot < slots.size(); slot++) {
            Span next = slots.get(slot).span();
            if (!runs.isEmpty() && runs.getLast().length() == next.length()) {
                Run run = runs.removeLast();
                runs.add(new Run(run.first(), run.count() + 1, run.from(), run.length()));
            } else {
                runs.add(new Run(slot, 1, next.from(), next.length()));
            }
        }
        return "CAST(" + search(moment, runs) + " AS INTEGER)";
    }

    private static String search(String moment, List<Run> runs) {
        Run run = runs.get(runs.size() / 2);
        if (runs.size() > 1) {
            return Sql.fill(
                    "CASE WHEN %s < %s THEN %s ELSE %s END",
                    moment,
                    run.from(),
                    search(moment, runs.subList(0, runs.size() / 2)),
                    search(moment, runs.subList(runs.size() / 2, runs.size())));
        }
        return run.count() == 1
                ? Integer.toString(run.first())
                : Dialect.quotient(
                        Sql.fill("%s - (%s)", moment, run.from() - run.first() * run.length()),
                        Long.toString(run.length()));
    }

    private void skip(long from, long to) {
        if (from < to) {
            slots.add(new Window(NO_PERIOD, new Span(from, to)));
        }
    }
}
