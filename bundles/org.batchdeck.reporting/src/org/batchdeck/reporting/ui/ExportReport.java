package org.batchdeck.reporting.ui;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.reporting.Report;
import org.batchdeck.reporting.Reports;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.PeriodChoice;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Shell;

/** File &gt; Export Report, which a view can also open for its own report and period. */
public final class ExportReport {

    @Execute
    public void execute(Shell shell, Desk desk, Reports reports) {
        desk.inBackground(shell, reports::all, all -> {
            if (all.isEmpty()) {
                throw Fault.failed("No installed area has a report.");
            }
            open(shell, desk, reports, all.stream().map(Report::id).toList(), PeriodChoice.Span.of("", ""));
        });
    }

    /** @param ids the reports to choose from */
    public static void open(Shell shell, Desk desk, Reports reports, List<String> ids, PeriodChoice.Span span) {
        Cluster cluster = desk.cluster();
        List<FormField> fields = new ArrayList<>();
        fields.add(FormField.of(FormField.Kind.CHOICE, "report", "Report", "The reports of the installed areas.")
                .offering(ids));
        fields.addAll(span.fields(desk.zone()));
        fields.add(FormField.of(FormField.Kind.FILE_TO_WRITE, "file", "File", "It ends in .pdf or .html.")
                .startingAs("~/" + cluster.name() + "-" + (ids.size() == 1 ? ids.getFirst() : "report") + ".pdf")
                .mandatory());
        FormDialog.open(
                shell,
                desk,
                "Export Report",
                "On cluster " + cluster.name() + ", with times in "
                        + desk.zone().getId() + ".",
                fields,
                "Export",
                (values, progress) -> {
                    Path file = values.path("file").toAbsolutePath();
                    Request request = new Request(
                            List.of(cluster), PeriodChoice.Span.of(values).period(desk.zone()), desk.zone(), Map.of());
                    Report report = reports.get(values.text("report"));
                    reports.check(report, request, file);
                    Errand export = (unused, again) -> {
                        again.at("Making the report…");
                        List<String> warnings =
                                reports.export(report, request, file, () -> again.committing("Writing…"));
                        Errand show = (none, silent) -> Errand.Result.closing(() -> Program.launch(file.toString()));
                        return new Errand.Result(
                                Stream.concat(Stream.of("Written to " + file + "."), warnings.stream())
                                        .toList(),
                                () -> {},
                                Map.of("Open", show));
                    };
                    return Errand.writing(file, export).run(values, progress);
                });
    }
}
