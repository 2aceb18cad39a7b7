package org.batchdeck.organization.internal.charge.statement;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.Line;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The datasets {@code statements} and {@code statement-lines}. */
public final class StatementDatasets {
    public static final String STATEMENTS = "statements";
    public static final String LINES = "statement-lines";
    private static final Parameter ACCOUNT =
            new Parameter("account", "Only this account. Empty is all.", "", List.of());
    private static final Parameter ANY_MONTH =
            new Parameter("month", "Such as 2026-03 or last-month. Empty is the latest 13.", "", List.of());
    private static final Parameter MONTH = new Parameter("month", "Such as 2026-03.", "last-month", List.of());

    private StatementDatasets() {}

    /** @param number from 1 on each statement */
    private record Row(
            Statement statement,
            int number,
            Line line,
            @Nullable BigDecimal total,
            Statement.State state,
            String standing) {}

    /** What finance gets: every line, or each statement's totals. */
    public static Table forFinance(Statements.Found found, boolean totals) {
        Table table = totals
                ? statements(found)
                        .columns(Words.items(
                                "month,account,state,usage,corrections,adjustments,transfers,total,currency"))
                : lines(found)
                        .columns(
                                Words.items(
                                        "month,account,state,kind,usage-month,user,queue,qos,resource,quantity,price,amount,currency,note"));
        return found.statements().stream().allMatch(one -> one.closing() != null)
                ? table
                : table.noting(List.of(new Notice(
                        Notice.Kind.PARTIAL, "The month is not closed, so these figures may still change.")));
    }

    private static Table statements(Statements.Found found) {
        List<Field<Statement>> fields = new ArrayList<>(List.of(
                Field.of("statement", "Statement", Unit.TEXT, Statement::name),
                Field.of("month", "Month", Unit.TEXT, one -> one.month().toString()),
                Field.of("account", "Account", Unit.TEXT, Statement::account),
                Field.of("state", "State", Unit.STATE, Statement::state),
                Field.of("usage", "Usage", Unit.DECIMAL, one -> one.total(Line.Kind.USAGE)),
                Field.of("corrections", "Corrections", Unit.DECIMAL, one -> one.total(Line.Kind.CORRECTION)),
                Field.of("adjustments", "Adjustments", Unit.DECIMAL, one -> one.total(Line.Kind.ADJUSTMENT)),
                Field.of("transfers", "Transfers", Unit.DECIMAL, one -> one.total(Line.Kind.TRANSFER)),
                Field.of("total", "Total", Unit.DECIMAL, Statement::total),
                Field.of("currency", "Currency", Unit.TEXT, one -> one.tariff().currency()),
                Field.of("priced", "Priced so far", Unit.DECIMAL, Statement::priced),
                Field.of("unpriced", "Unpriced lines", Unit.COUNT, Statement::unpriced),
                Field.of(
                        "time-zone",
                        "Time zone",
                        Unit.TEXT,
                        one -> one.tariff().zone().getId()),
                Field.of("standing", "Standing", Unit.TEXT, Statement::standing)));
        return Table.of(fields, found.statements()).noting(found.notices());
    }

    private static Table lines(Statements.Found found) {
        List<Row> rows = new ArrayList<>();
        for (Statement one : found.statements()) {
            BigDecimal total = one.total();
            Statement.State state = one.state();
            String standing = one.standing();
            for (int at = 0; at < one.lines().size(); at++) {
                rows.add(new Row(one, at + 1, one.lines().get(at), total, state, standing));
            }
        }
        return Table.of(
                        List.<Field<Row>>of(
                                Field.of("line", "Line", Unit.TEXT, row -> row.statement.name() + " " + row.number),
                                Field.of("statement", "Statement", Unit.TEXT, row -> row.statement.name()),
                                Field.of(
                                        "month",
                                        "Month",
                                        Unit.TEXT,
                                        row -> row.statement.month().toString()),
                                Field.of("account", "Account", Unit.TEXT, row -> row.line.account()),
                                Field.of("state", "State", Unit.STATE, Row::state),
                                Field.of(
                                        "kind",
                                        "Kind",
                                        Unit.TEXT,
                                        row -> Words.id(row.line.kind().name())),
                                Field.of("usage-month", "Month of use", Unit.TEXT, row -> row.line.month()),
                                Field.of("user", "User", Unit.TEXT, row -> row.line.user()),
                                Field.of("queue", "Queue", Unit.TEXT, row -> row.line.queue()),
                                Field.of("qos", "QoS", Unit.TEXT, row -> row.line.qos()),
                                Field.of("resource", "Resource", Unit.TEXT, row -> row.line.resource()),
                                Field.of("quantity", "Quantity", Unit.DECIMAL, row -> row.line.quantity()),
                                Field.of("price", "Price", Unit.DECIMAL, row -> row.line.price()),
                                Field.of("amount", "Amount", Unit.DECIMAL, row -> row.line.amount()),
                                Field.of(
                                        "currency",
                                        "Currency",
                                        Unit.TEXT,
                                        row -> row.statement.tariff().currency()),
                                Field.of("note", "Note", Unit.TEXT, row -> row.line.note()),
                                Field.of("statement-total", "Statement's total", Unit.DECIMAL, Row::total),
                                Field.of(
                                        "time-zone",
                                        "Time zone",
                                        Unit.TEXT,
                                        row -> row.statement.tariff().zone().getId()),
                                Field.of("standing", "Standing", Unit.TEXT, Row::standing)),
                        rows)
                .noting(found.notices());
    }

    @Component(service = Dataset.class)
    public static final class OfStatements implements Dataset {
        private final Statements statements;

        @Activate
        public OfStatements(@Reference Statements statements) {
            this.statements = statements;
        }

        @Override
        public String id() {
            return STATEMENTS;
        }

        @Override
        public String description() {
            return "What each account owes for each month.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(ANY_MONTH, ACCOUNT);
        }

        @Override
        public List<Preset> presets() {
            return List.of(
                    Preset.of("Amounts", "state usage corrections adjustments transfers total currency"),
                    Preset.of("Standing", "month account priced unpriced time-zone standing"));
        }

        @Override
        public Optional<Subject> subjectOf(Table row) {
            return row.source(0) instanceof Statement one
                    ? Optional.of(new Subject(
                            "Statement " + one.name(),
                            STATEMENTS,
                            Map.of(ANY_MONTH.id(), one.month().toString(), ACCOUNT.id(), one.account()),
                            STATEMENTS))
                    : Optional.empty();
        }

        @Override
        public Table read(Request request) {
            return statements(statements.find(
                    request, ANY_MONTH.in(request).strip(), ACCOUNT.in(request).strip()));
        }
    }

    @Component(service = Dataset.class)
    public static final class OfLines implements Dataset {
        private final Statements statements;

        @Activate
        public OfLines(@Reference Statements statements) {
            this.statements = statements;
        }

        @Override
        public String id() {
            return LINES;
        }

        @Override
        public String description() {
            return "The lines of a month's statements, by user, queue, QoS and resource.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(MONTH, ACCOUNT);
        }

        @Override
        public List<Preset> presets() {
            return List.of(Preset.of("Lines", "kind user queue qos resource quantity price amount note"));
        }

        @Override
        public Table read(Request request) {
            return lines(statements.find(
                    request, MONTH.in(request).strip(), ACCOUNT.in(request).strip()));
        }
    }
}
