package org.batchdeck.diagnostics.internal.alert;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.text.Words;

/** The columns of an alert, open or cleared. */
public final class AlertFields {
    private AlertFields() {}

    public static List<Field<Alert>> all() {
        return List.of(
                Field.of("id", "Alert", Unit.TEXT, Alert::id),
                Field.of("severity", "Severity", Unit.STATE, Alert::severity),
                Field.of("state", "State", Unit.STATE, Alert::state),
                Field.of("summary", "Summary", Unit.TEXT, Alert::summary),
                Field.of("evidence", "Evidence", Unit.TEXT, Alert::evidence),
                Field.of("advice", "Advice", Unit.TEXT, Alert::advice),
                Field.of("action", "Action", Unit.TEXT, alert -> alert.words().action()),
                Field.of(
                        "category",
                        "Category",
                        Unit.TEXT,
                        alert -> Words.id(alert.category().name())),
                Field.<Alert>of("rule", "Rule", Unit.TEXT, Alert::rule).leadingTo(RulesDataset.ID, "id"),
                Field.of("subject", "Subject", Unit.TEXT, Alert::subject),
                Field.<Alert>of(
                                "hosts",
                                "Nodes",
                                Unit.HOSTS,
                                alert -> alert.category() == Rule.Category.HOST
                                        ? HostList.compress(alert.items())
                                        : null)
                        .leadingTo("nodes", "name"),
                Field.<Alert>of(
                                "jobs",
                                "Jobs",
                                Unit.LIST,
                                alert -> alert.category() == Rule.Category.HOST
                                                || alert.items().isEmpty()
                                        ? null
                                        : alert.items())
                        .leadingTo("jobs", "id"),
                Field.of("first", "First seen", Unit.TIME, Alert::first),
                Field.of("last", "Last seen", Unit.TIME, Alert::last),
                Field.of("cleared", "Cleared", Unit.TIME, Alert::cleared),
                Field.of(
                        "duration",
                        "Lasted",
                        Unit.SECONDS,
                        alert -> Duration.between(
                                        alert.first(), Objects.requireNonNullElse(alert.cleared(), alert.last()))
                                .toSeconds()),
                Field.of(
                        "ending",
                        "Ending",
                        Unit.TEXT,
                        alert -> alert.ending() == null
                                ? null
                                : Words.id(alert.ending().name())),
                taken("acknowledged", "Acknowledged", Unit.TIME, Acknowledgement::time),
                taken("by", "By", Unit.TEXT, Acknowledgement::by),
                taken("ticket", "Ticket", Unit.TEXT, one -> one.ticket().isEmpty() ? null : one.ticket()),
                taken("note", "Note", Unit.TEXT, one -> one.note().isEmpty() ? null : one.note()),
                Field.of("silenced-until", "Silenced until", Unit.TIME, Alert::silencedUntil));
    }

    private static Field<Alert> taken(String id, String label, Unit unit, Field.Getter<Acknowledgement> getter) {
        return Field.of(
                id, label, unit, alert -> alert.acknowledgement() == null ? null : getter.get(alert.acknowledgement()));
    }
}
