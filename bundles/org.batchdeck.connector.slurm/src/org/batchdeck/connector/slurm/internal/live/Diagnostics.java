package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Vitals.Figure;
import org.batchdeck.connector.text.Words;

/**
 * What sdiag reports, as sentences.
 *
 * @param failure why there is no report
 */
record Diagnostics(Map<Figure, Double> figures, List<String> failure) {
    static Diagnostics read(Commands commands) {
        try {
            return new Diagnostics(Sdiag.parse(commands.text("sdiag")).figures(), List.of());
        } catch (Fault e) {
            return new Diagnostics(Map.of(), List.of(e.sentence()));
        }
    }

    List<String> ofController() {
        List<String> messages = new ArrayList<>(failure);
        positive(Figure.OUTGOING)
                .ifPresent(count ->
                        messages.add("It has " + Words.count(count.longValue(), "message") + " waiting for nodes."));
        positive(Figure.CYCLE_MEAN).ifPresent(time -> messages.add(cycle("scheduling", time)));
        positive(Figure.BACKFILL_MEAN).ifPresent(time -> messages.add(cycle("backfill", time)));
        return messages;
    }

    List<String> ofAccounting() {
        return positive(Figure.ACCOUNTING_BACKLOG)
                .map(count -> "The controller has " + Words.count(count.longValue(), "message") + " waiting for it.")
                .stream()
                .toList();
    }

    private static String cycle(String kind, double milliseconds) {
        return String.format(Locale.ROOT, "A %s cycle takes %,.2f ms on average.", kind, milliseconds);
    }

    private Optional<Double> positive(Figure figure) {
        return Optional.ofNullable(figures.get(figure)).filter(value -> value > 0);
    }
}
