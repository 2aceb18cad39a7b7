package org.batchdeck.connector.gridengine.internal.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.accounting.Accounting;
import org.batchdeck.connector.gridengine.internal.live.Demands;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.text.Words;

/** The attempts in some blocks of a file, the same as if it had been read from its start. */
final class Excerpt {
    private final AccountingFile file;
    private final Demands demands;
    private final Damage damage;
    private final Consumer<Attempt> sink;

    /** The lines of parallel jobs and their tasks, which may have more tasks before the excerpt. */
    private final List<String> held = new ArrayList<>();

    private final Set<String> numbers = new HashSet<>();
    private Instant earliestStart = Instant.MAX;
    private boolean sawTask;
    private long records;
    private long damaged;

    Excerpt(AccountingFile file, Demands demands, Consumer<Attempt> sink, Damage damage) {
        this.damage = damage;
        this.file = file;
        this.demands = demands;
        this.sink = sink;
    }

    void read(long from, long to) {
        Accounting accounting = new Accounting(demands);
        file.lines(from, to, line -> take(accounting, line, from > 0));
        if (records == 0 && damaged > 1) {
            throw Fault.failed(Words.oneLine(file.path()) + " holds no accounting records; move it elsewhere.");
        }
        Accounting again = new Accounting(demands);
        // Where tasks have no lines of their own, there is nothing to look for.
        if (sawTask && !numbers.isEmpty()) {
            long first = Math.min(from, file.blockBefore(earliestStart));
            List<String> earlier = new ArrayList<>();
            file.linesOf(numbers, first, from, earlier::add);
            // The line that lies across the excerpt's edge is in neither.
            earlier.add(across(from));
            earlier.forEach(line -> parse(again, line));
        }
        held.forEach(line -> parse(again, line).ifPresent(sink));
    }

    private String across(long edge) {
        List<String> before = new ArrayList<>();
        List<String> both = new ArrayList<>();
        file.lines(edge - 1, edge, before::add);
        file.lines(edge - 1, edge + 1, both::add);
        return both.size() > before.size() ? both.get(before.size()) : "";
    }

    private void take(Accounting accounting, String line, boolean holding) {
        Attempt attempt;
        try {
            attempt = accounting.attempt(line);
        } catch (BadValue e) {
            // Such as one that a full disk tore. It must not stop collecting for good.
            damaged++;
            damage.note(file.path(), line, e.clause());
            return;
        }
        records++;
        Instant start = attempt == null ? null : attempt.times().start();
        if (holding && (attempt == null || !Objects.equals(attempt.allocated().cores(), 1))) {
            held.add(line);
            sawTask |= attempt == null;
            if (attempt != null && start != null) {
                numbers.add(attempt.id().replaceFirst("\\..*", ""));
                earliestStart = Collections.min(List.of(earliestStart, start));
            }
        } else if (attempt != null) {
            sink.accept(attempt);
        }
    }

    private static Optional<Attempt> parse(Accounting accounting, String line) {
        try {
            return Optional.ofNullable(accounting.attempt(line));
        } catch (BadValue e) {
            return Optional.empty();
        }
    }
}
