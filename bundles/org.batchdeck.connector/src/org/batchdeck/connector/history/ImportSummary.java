package org.batchdeck.connector.history;

import java.util.List;
import java.util.Locale;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;

/**
 * What an import did.
 *
 * @param kept its id is 0 when nothing was committed: a trial, or files with no ended attempt
 * @param notes sentences about what was assumed
 */
public record ImportSummary(String cluster, Import kept, long steps, long notEnded, long rejected, List<String> notes) {

    public String sentence() {
        return String.format(
                Locale.ROOT,
                "%s added to %s, %,d already known, %,d skipped (%s, %,d not ended), %,d rejected.",
                Words.count(kept.added(), "record"),
                cluster,
                kept.known(),
                steps + notEnded,
                Words.count(steps, "step"),
                notEnded,
                rejected);
    }

    /** One row, for scripts. */
    public Table table() {
        return Table.of(
                List.of(
                        Field.<ImportSummary>of(
                                "import", "Import", Unit.COUNT, it -> it.kept.id() == 0 ? null : it.kept.id()),
                        Field.of("cluster", "Cluster", Unit.TEXT, ImportSummary::cluster),
                        Field.<ImportSummary>of("added", "Added", Unit.COUNT, it -> it.kept.added()),
                        Field.<ImportSummary>of("known", "Already known", Unit.COUNT, it -> it.kept.known()),
                        Field.<ImportSummary>of("skipped", "Skipped", Unit.COUNT, it -> it.steps + it.notEnded),
                        Field.of("steps", "Steps", Unit.COUNT, ImportSummary::steps),
                        Field.of("not-ended", "Not ended", Unit.COUNT, ImportSummary::notEnded),
                        Field.<ImportSummary>of("disputed", "Disputed", Unit.COUNT, it -> it.kept.disputed()),
                        Field.of("rejected", "Rejected", Unit.COUNT, ImportSummary::rejected)),
                List.of(this));
    }
}
