package org.batchdeck.organization.internal.charge.statement;

import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Tariff;

/**
 * Freezes a month's lines as they were previewed. Whatever the history and the rates have gained since then is a
 * correction in the next month.
 *
 * @param doubts the likely gaps, which the reason excuses
 * @param items the month, or nothing
 */
record CloseAction(
        Documents documents,
        Ledger ledger,
        YearMonth month,
        List<Line> lines,
        List<String> doubts,
        String reason,
        List<String> items)
        implements KeptAction {
    @Override
    public String kind() {
        return "statement close";
    }

    @Override
    public List<String> needs() {
        return List.of();
    }

    @Override
    public String describe() {
        return "Close " + month + ": "
                + Words.count(lines.stream().map(Line::account).distinct().count(), "statement") + ", "
                + ledger.tariff().words(Statement.sum(lines)) + " in all";
    }

    @Override
    public CloseAction only(List<String> some) {
        return new CloseAction(documents, ledger, month, lines, doubts, reason, some);
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Books books = Books.document(documents, ledger.cluster()).read();
        return objection(books)
                .map(why -> Map.of(
                        month.toString(),
                        new Result(
                                books.closing(month).isPresent() ? Result.Verdict.UNCHANGED : Result.Verdict.FAILED,
                                why)))
                .orElse(Map.of());
    }

    @Override
    public List<String> warnings(Snapshot before) {
        if (items.isEmpty()) {
            return List.of();
        }
        List<String> warnings = new ArrayList<>(
                List.of("A closed month cannot be opened again; later differences become corrections."));
        if (!doubts.isEmpty()) {
            warnings.add(
                    "Records may be missing: " + String.join("; ", doubts) + ". Your reason stays on every statement.");
        }
        List<Line> corrections = lines.stream()
                .filter(line -> line.kind() == Line.Kind.CORRECTION)
                .toList();
        if (!corrections.isEmpty()) {
            warnings.add("It corrects "
                    + Words.some(
                            corrections.stream().map(Line::month).distinct().toList()) + " by "
                    + ledger.tariff().words(Statement.sum(corrections)) + ", in "
                    + Words.count(corrections.size(), "line") + ".");
        }
        long undated = ledger.pricing().store().undated(ledger.cluster().name());
        if (undated > 0) {
            warnings.add(Statements.undated(undated));
        }
        return warnings;
    }

    @Override
    public void keep() {
        Cluster cluster = ledger.cluster();
        if (ledger.tariff().timeZone().isEmpty()) {
            Tariff.document(documents, cluster).change(Tariff::pinned);
        }
        Books.Closing closing = new Books.Closing(
                Home.person(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                reason,
                ledger.frozen().write(cluster, month, lines),
                ledger.nodeTypes());
        Books.document(documents, cluster).change(books -> {
            objection(books).ifPresent(why -> {
                throw Fault.failed(why);
            });
            return books.with(month, closing);
        });
    }

    private Optional<String> objection(Books books) {
        Tariff tariff = Tariff.document(documents, ledger.cluster()).read();
        boolean same = books.closings().equals(ledger.books().closings())
                && books.adjustmentsIn(month).equals(ledger.books().adjustmentsIn(month))
                && tariff.pinned().equals(ledger.tariff().pinned());
        return books.closing(month)
                .map(closing -> Words.oneLine(closing.person()) + " has closed it already.")
                .or(() -> same
                        ? Optional.empty()
                        : Optional.of("The rates or the statements have changed since the preview; ask for it again."));
    }
}
