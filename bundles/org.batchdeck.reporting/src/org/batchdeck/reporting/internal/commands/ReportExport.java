package org.batchdeck.reporting.internal.commands;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.RequestOptions;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.reporting.Report;
import org.batchdeck.reporting.Reports;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code batchdeck report export}. */
@Component(property = Command.PATH + "=report export")
@CommandLine.Command(
        description = "Write a report as PDF or HTML.",
        footer = "%nExample: batchdeck report export usage --from last-month --to this-month --output usage.pdf")
public final class ReportExport implements Command {
    private final Reports reports;

    @Parameters(paramLabel = "REPORT", description = "An id from \"report list\".")
    private String id = "";

    @Option(names = "--output", required = true, paramLabel = "FILE", description = "Ends in .pdf or .html.")
    private Path output = Path.of("");

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A parameter of the report.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Mixin
    private RequestOptions period = new RequestOptions();

    @Activate
    public ReportExport(@Reference Reports reports) {
        this.reports = reports;
    }

    @Override
    public int run(Invocation invocation) {
        Report report = reports.get(id);
        Request request = period.request(invocation, settings);
        if (invocation.dryRun()) {
            reports.check(report, request, output);
            invocation.say("Would write the report " + report.id() + " to " + output + ".");
        } else {
            reports.export(report, request, output, () -> {}).forEach(invocation::say);
            invocation.say("Wrote " + output + ".");
        }
        return DONE;
    }

    @Override
    public boolean showsThePast() {
        return true;
    }
}
