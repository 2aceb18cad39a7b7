package org.batchdeck.workbench.internal.ui;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.history.ImportOrder;
import org.batchdeck.connector.history.ImportSummary;
import org.batchdeck.connector.history.Importer;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** File &gt; Import History. */
public final class ImportHistory {
    private static final int REJECTS_LISTED = 200;

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters, Importer importer, Store store) {
        List<FormField> fields = List.of(
                FormField.of(
                        FormField.Kind.FILE_TO_READ,
                        "file",
                        "File",
                        "A log of Slurm, Grid Engine, PBS or LSF, an SWF trace or a ClusterCockpit archive."),
                FormField.of(
                        FormField.Kind.FOLDER, "folder", "Or folder", "Every log in it, and in the folders below it."),
                FormField.of(FormField.Kind.TEXT, "cluster", "Cluster", "A new name creates a cluster.")
                        .offering(clusters.names().stream()
                                .filter(name -> !name.equals(Clusters.DEMO))
                                .toList())
                        .startingAs(ImportOrder.clusterFor(desk.cluster()))
                        .mandatory()
                        .checkedBy(name -> new Profile(name, null, null)),
                FormField.of(
                                FormField.Kind.TEXT,
                                "zone",
                                "Time zone",
                                "Of the file's times, such as UTC. The summary says what was assumed.")
                        .checkedBy(Moments::zone),
                FormField.of(
                        FormField.Kind.TEXT,
                        "columns",
                        "Columns",
                        "Only for a file with no header: the list given to sacct --format."),
                FormField.of(FormField.Kind.TEXT, "encoding", "Encoding", "Of the file's text.")
                        .startingAs("UTF-8")
                        .mandatory()
                        .checkedBy(ImportOrder::encoding));
        FormDialog.open(
                shell,
                desk,
                "Import History",
                "Load accounting output. Records that are already known change nothing.",
                fields,
                "Import",
                (values, progress) -> {
                    LogFormat.Options options = new LogFormat.Options(
                            values.optional("zone").map(Moments::zone).orElse(null),
                            Words.items(values.text("columns")));
                    ImportOrder order = new ImportOrder(
                            values.text("cluster"),
                            sources(values),
                            null,
                            ImportOrder.encoding(values.text("encoding")),
                            options,
                            false);
                    List<String> rejects = new ArrayList<>();
                    ImportSummary summary =
                            run(importer, order, rejects, desk.activities().following(progress));
                    List<String> report = Stream.of(List.of(summary.sentence()), summary.notes(), rejects)
                            .flatMap(List::stream)
                            .toList();
                    Cluster cluster = clusters.get(summary.cluster());
                    Runnable show = () -> {
                        desk.show(cluster);
                        desk.announce(Desk.Change.DATA);
                        Optional.ofNullable(desk.follower(new Link("usage", "")))
                                .ifPresent(Runnable::run);
                    };
                    Errand undo = (unused, undoing) -> UndoImport.undo(desk, store, cluster, summary.kept(), undoing);
                    return new Errand.Result(
                            report, show, summary.kept().id() == 0 ? Map.of() : Map.of("Undo Import", undo));
                });
    }

    private static List<Path> sources(FormValues values) {
        List<Path> sources = Stream.of("file", "folder")
                .filter(id -> values.optional(id).isPresent())
                .map(id -> values.path(id).toAbsolutePath())
                .toList();
        if (sources.isEmpty()) {
            throw Fault.badInput("Choose a file or a folder to import.");
        }
        return sources;
    }

    private static ImportSummary run(
            Importer importer, ImportOrder order, List<String> rejects, Errand.Progress progress) {
        return importer.run(order, new Importer.Listener() {
            @Override
            public void rejected(String sentence) {
                if (rejects.size() <= REJECTS_LISTED) {
                    rejects.add(
                            rejects.size() < REJECTS_LISTED
                                    ? sentence
                                    : "The command \"batchdeck import --dry-run\" lists the rest.");
                }
            }

            @Override
            public void progress(long records) {
                progress.at(Words.count(records, "record") + " read…");
            }

            @Override
            public void committing() {
                progress.committing("Storing…");
            }
        });
    }
}
