package org.batchdeck.workbench.internal.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** File &gt; Save Snapshot. */
public final class SaveSnapshot {
    private static final String ANONYMIZED = "anonymized";

    @Execute
    public void execute(Shell shell, Desk desk) {
        Cluster cluster = desk.cluster();
        List<FormField> fields = List.of(
                FormField.of(FormField.Kind.FILE_TO_WRITE, "file", "File", "It opens offline, on any machine.")
                        .startingAs("~/" + cluster.name() + "-snapshot.json")
                        .mandatory(),
                FormField.of(
                                FormField.Kind.CHOICE,
                                "names",
                                "Names",
                                "Anonymized, every name is replaced and all free text left out.")
                        .offering(List.of("as they are", ANONYMIZED)));
        FormDialog.open(
                shell,
                desk,
                "Save Snapshot",
                "Write the present state of " + cluster.name() + " to a file.",
                fields,
                "Save",
                (values, progress) -> {
                    Path file = values.path("file").toAbsolutePath();
                    return Errand.writing(file, (same, saving) -> {
                                SavedSnapshot saved = SavedSnapshot.of(cluster);
                                saving.committing("Writing…");
                                (values.text("names").equals(ANONYMIZED) ? saved.anonymized() : saved).write(file);
                                return new Errand.Result(List.of("Written to " + file + "."), () -> {}, Map.of());
                            })
                            .run(values, progress);
                });
    }
}
