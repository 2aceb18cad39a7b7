package org.batchdeck.organization.internal.charge.ui;

import java.nio.charset.StandardCharsets;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.charge.statement.Statement;
import org.batchdeck.organization.internal.charge.statement.StatementDatasets;
import org.batchdeck.organization.internal.charge.statement.Statements;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Closing, adjusting and exporting statements. */
@Component
public final class StatementActions implements RowActions {
    private static final String MONTH = "month";
    private static final String ACCOUNT = "account";
    private final Changes changes;
    private final Statements statements;

    @Activate
    public StatementActions(@Reference Changes changes, @Reference Statements statements) {
        this.changes = changes;
        this.statements = statements;
    }

    @Override
    public String dataset() {
        return StatementDatasets.STATEMENTS;
    }

    @Override
    public List<Offer> general(Desk desk) {
        KeptForms forms = new KeptForms(desk, changes);
        return List.of(
                forms.offerAfter("Close Month…", statements::due, month -> closing(forms, month)),
                adjusting(forms, "New Adjustment…", "", ""),
                exporting(desk, "Export for Finance…", "last-month", ""));
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return rows.size() == 1 && rows.source(0) instanceof Statement one
                ? List.of(
                        adjusting(
                                new KeptForms(desk, changes),
                                "Adjust…",
                                one.closing() == null ? one.month().toString() : "",
                                one.account()),
                        exporting(desk, "Export…", one.month().toString(), one.account()))
                : List.of();
    }

    private Offer closing(KeptForms forms, YearMonth month) {
        Cluster cluster = forms.desk().cluster();
        return forms.offer(
                "",
                "Close a Month",
                "Its statements are frozen for good. Later differences become corrections in the next open month.",
                List.of(
                        text(MONTH, "Month", "Such as 2026-03.").mandatory().startingAs(month.toString()),
                        text(
                                "reason",
                                "Reason",
                                "Only for days without records: why they are no gap. It stays on the statements.")),
                values -> statements.closing(cluster, values.text(MONTH), values.text("reason")));
    }

    private Offer adjusting(KeptForms forms, String label, String month, String account) {
        Cluster cluster = forms.desk().cluster();
        return forms.offer(
                label,
                "Adjust a Statement",
                "Adds a charge or a credit to an open month.",
                List.of(
                        text(ACCOUNT, "Account", "Whose statement it goes on.")
                                .mandatory()
                                .startingAs(account),
                        text("amount", "Amount", "Negative for a credit, such as -120.50.")
                                .mandatory(),
                        text("note", "Note", "Why; it stands on the statement.").mandatory(),
                        text(MONTH, "Month", "Empty is the one after the last that is closed, or else this month.")
                                .startingAs(month)),
                values -> statements.adjusting(
                        cluster, values.text(MONTH), values.text(ACCOUNT), values.text("amount"), values.text("note")));
    }

    private Offer exporting(Desk desk, String label, String month, String account) {
        Request request = Request.of(desk.cluster(), desk.zone());
        return new Offer(
                label,
                null,
                shell -> FormDialog.open(
                        shell,
                        desk,
                        "Export for Finance",
                        "A CSV file with plain decimals.",
                        List.of(
                                text(MONTH, "Month", "Such as 2026-03.")
                                        .mandatory()
                                        .startingAs(month),
                                text(ACCOUNT, "Account", "Empty is all.").startingAs(account),
                                FormField.of(
                                                FormField.Kind.CHOICE,
                                                "rows",
                                                "Rows",
                                                "Every line, or each account's totals.")
                                        .offering(List.of("lines", "totals")),
                                FormField.of(FormField.Kind.FILE_TO_WRITE, "file", "File", "Such as charges.csv.")
                                        .mandatory()),
                        "Export",
                        (values, progress) -> Errand.writing(
                                        values.path("file"), (sequel, writing) -> write(request, values, writing))
                                .run(values, progress)));
    }

    private Errand.Result write(Request request, FormValues values, Errand.Progress progress) {
        Table table = StatementDatasets.forFinance(
                statements.find(request, values.text(MONTH), values.text(ACCOUNT)),
                values.text("rows").equals("totals"));
        progress.committing("Writing…");
        WholeFile.write(
                values.path("file"),
                out -> out.write(TableFormat.CSV.text(table, request.zone()).getBytes(StandardCharsets.UTF_8)));
        return new Errand.Result(
                Stream.concat(
                                Stream.of("Wrote " + Words.count(table.size(), "row") + " to " + values.path("file")
                                        + "."),
                                table.notices().stream().map(Notice::sentence))
                        .toList(),
                () -> {},
                Map.of());
    }

    private static FormField text(String id, String label, String help) {
        return FormField.of(FormField.Kind.TEXT, id, label, help);
    }
}
