package org.batchdeck.reporting.ui;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Parameter;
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
            show(shell, desk, reports, all, PeriodChoice.Span.of("", ""), Map.of());
        });
    }

    /** @param ids the reports to choose from */
    public static void open(Shell shell, Desk desk, Reports reports, List<String> ids, PeriodChoice.Span span) {
        open(shell, desk, reports, ids, span, Map.of());
    }

    /** @param given values to start with, by the parameters' ids */
    public static void open(
            Shell shell,
            Desk desk,
            Reports reports,
            List<String> ids,
            PeriodChoice.Span span,
            Map<String, String> given) {
        desk.inBackground(
                shell,
                () -> ids.stream().map(reports::get).toList(),
                offered -> show(shell, desk, reports, offered, span, given));
    }

    private static void show(
            Shell shell,
            Desk desk,
            Reports reports,
            List<Report> offered,
            PeriodChoice.Span span,
            Map<String, String> given) {
        List<String> ids = offered.stream().map(Report::id).toList();
        Cluster cluster = desk.cluster();
        List<FormField> fields = new ArrayList<>();
        fields.add(FormField.of(FormField.Kind.CHOICE, "report", "Report", "The reports of the installed areas.")
                .offering(ids));
        offered.forEach(
                report -> report.parameters().forEach(parameter -> fields.add(field(report, parameter, given))));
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
                    Report report = reports.get(values.text("report"));
                    Map<String, String> settings = report.parameters().stream()
                            .collect(Collectors.toMap(
                                    Parameter::id, parameter -> values.text(fieldId(report, parameter))));
                    Request request = new Request(
                            List.of(cluster), PeriodChoice.Span.of(values).period(desk.zone()), desk.zone(), settings);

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

    private static FormField field(Report report, Parameter parameter, Map<String, String> given) {
        String words = parameter.id().replace('-', ' ');
        return FormField.of(
                        parameter.choices().isEmpty() ? FormField.Kind.TEXT : FormField.Kind.CHOICE,
                        fieldId(report, parameter),
                        words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1),
                        parameter.help())
                .startingAs(given.getOrDefault(parameter.id(), parameter.fallback()))
                .offering(parameter.choices())
                .shownWhen(values -> values.text("report").equals(report.id()));
    }

    private static String fieldId(Report report, Parameter parameter) {
        return report.id() + "." + parameter.id();
    }
}
