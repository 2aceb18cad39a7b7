package org.batchdeck.organization.internal.charge.statement;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Line;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Enters an adjustment in an open month, or takes it out again. */
public record AdjustAction(Document<Books> document, Change change, List<String> items) implements KeptAction {
    private static final String KIND = "statement adjust";

    /** @param money its amount in words */
    public record Change(String id, Line line, String money, boolean entered) {}

    /** Lets it be undone from the audit log. */
    @Component
    public static final class Revival implements KeptAction.Reviver {
        private final Documents documents;

        @Activate
        public Revival(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public KeptAction revive(Cluster cluster, String saved) {
            return new AdjustAction(Books.document(documents, cluster), JsonFile.fromText(saved, Change.class));
        }
    }

    AdjustAction(Document<Books> document, Change change) {
        this(
                document,
                change,
                List.of(change.line().month() + " " + change.line().account()));
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<String> needs() {
        return List.of();
    }

    @Override
    public Optional<String> saved() {
        return Optional.of(JsonFile.textOf(change));
    }

    @Override
    public String describe() {
        Line line = change.line();
        return (change.entered()
                        ? "Add " + change.money() + " to"
                        : "Take the adjustment of " + change.money() + " off")
                + " the statement of " + Words.oneLine(line.account()) + " for " + line.month() + ": "
                + Words.quote(line.note());
    }

    @Override
    public AdjustAction only(List<String> some) {
        return new AdjustAction(document, change, some);
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Books books = document.read();
        Optional<Result> result = books.adjustments().containsKey(change.id()) == change.entered()
                ? Optional.of(new Result(Result.Verdict.UNCHANGED, "It is so already."))
                : objection(books).map(why -> new Result(Result.Verdict.FAILED, why));
        return result.map(found -> items.stream().collect(Collectors.toMap(item -> item, item -> found)))
                .orElse(Map.of());
    }

    @Override
    public List<String> warnings(Snapshot before) {
        if (!change.entered() || items.isEmpty()) {
            return List.of();
        }
        Books books = document.read();
        List<String> warnings = new ArrayList<>();
        if (books.adjustments().containsValue(change.line())) {
            warnings.add("The statement has such an adjustment already; this is a second one.");
        }
        if (books.closed().higher(YearMonth.parse(change.line().month())) instanceof YearMonth first) {
            warnings.add("Billing began with " + first + ", so no later statement carries this; the next open month is "
                    + books.nextOpen().orElseThrow() + ".");
        }
        return warnings;
    }

    @Override
    public void keep() {
        document.change(books -> {
            objection(books).ifPresent(why -> {
                throw Fault.failed(why);
            });
            return books.with(change.id(), change.entered() ? change.line() : null);
        });
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return List.of(
                new AdjustAction(document, new Change(change.id(), change.line(), change.money(), !change.entered())));
    }

    private Optional<String> objection(Books books) {
        String month = change.line().month();
        return books.closing(YearMonth.parse(month))
                .map(closing -> month + " is closed; enter an adjustment in "
                        + books.nextOpen().orElseThrow() + " instead.");
    }
}
