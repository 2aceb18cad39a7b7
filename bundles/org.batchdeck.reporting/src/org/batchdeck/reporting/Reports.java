package org.batchdeck.reporting;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.WholeFile;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.text.Words;
import org.batchdeck.reporting.internal.Designs;
import org.batchdeck.reporting.internal.Edition;
import org.batchdeck.reporting.internal.Format;
import org.batchdeck.reporting.internal.birt.Engine;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Every installed report. Safe for any thread; BIRT starts with the first export. */
@Component(service = Reports.class)
public final class Reports {
    private final BundleContext context;
    private final Datasets datasets;
    private final History history;
    private @Nullable Engine engine;

    @Activate
    public Reports(BundleContext context, @Reference Datasets datasets, @Reference History history) {
        this.context = context;
        this.datasets = datasets;
        this.history = history;
    }

    /** By area, then by id. */
    public List<Report> all() {
        return Designs.in(
                context.getBundles(),
                id -> datasets.find(id).map(Dataset::parameters).orElse(List.of()));
    }

    /** @throws Fault listing the reports, when none has that id */
    public Report get(String id) {
        return Words.choose("report", id, all(), Report::id);
    }

    /** Refuses what {@link #export} would refuse before it reads a figure: a wrong setting, format or folder. */
    public void check(Report report, Request request, Path output) {
        report.covering(request);
        Format.of(output);
        if (Files.isDirectory(output)) {
            throw Fault.badInput(output + " is a folder; name a file to write.");
        }
        Path folder = output.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw Fault.badInput(output + " cannot be written: there is no folder " + folder + ".");
        }
    }

    /**
     * Writes a report, whole or not at all, in the format that the file's extension names. It takes seconds, so the UI
     * thread never calls it. Exports run one at a time, since BIRT keeps its fonts and its log in global state.
     *
     * @param beforeWriting runs once the report is made; throwing from it cancels the export
     * @return sentences for whoever asked: the datasets' notices, and letters that could not be printed
     * @throws Fault when anything at all went wrong
     */
    public synchronized List<String> export(Report report, Request request, Path output, Runnable beforeWriting) {
        check(report, request, output);
        Request covering = report.covering(request);
        if (engine == null) {
            engine = new Engine();
        }
        Engine.Result result = engine.render(
                report,
                covering,
                Format.of(output),
                (queries, lettering) -> Edition.read(datasets, history, covering, queries, lettering));
        beforeWriting.run();
        WholeFile.write(output, out -> out.write(result.content().toByteArray()));
        return result.warnings();
    }

    @Deactivate
    void stop() {
        if (engine != null) {
            engine.close();
        }
    }
}
