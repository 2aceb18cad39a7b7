package org.batchdeck.reporting.internal.commands;

import java.util.List;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.reporting.Report;
import org.batchdeck.reporting.Reports;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;

/** {@code batchdeck report list}. */
@Component(property = Command.PATH + "=report list")
@CommandLine.Command(description = "List the reports.")
public final class ReportList implements Command {
    private static final List<Field<Report>> FIELDS = List.of(
            Field.of("id", "Report", Unit.TEXT, Report::id),
            Field.of("area", "Area", Unit.TEXT, Report::area),
            Field.of("title", "Title", Unit.TEXT, Report::title),
            Field.of("description", "Description", Unit.TEXT, Report::description));

    private final Reports reports;

    @Activate
    public ReportList(@Reference Reports reports) {
        this.reports = reports;
    }

    @Override
    public int run(Invocation invocation) {
        invocation.print(Table.of(FIELDS, reports.all()));
        return DONE;
    }
}
