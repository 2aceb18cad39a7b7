package org.batchdeck.resources.internal.map.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.map.RackImport;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;

/** Reads racks and slots from a file: first its differences, then the change that keeps them. */
final class ReadRacks {
    private static final int MOST_LINES = 500;

    private ReadRacks() {}

    static void open(Shell shell, ChangeDialog dialog, Documents documents) {
        FormField file = FormField.of(
                        FormField.Kind.FILE_TO_READ, "file", "CSV file", "With a heading such as node,rack,slot,size.")
                .mandatory();
        FormDialog.open(
                shell,
                dialog.desk(),
                "Read Racks and Slots",
                "On cluster " + dialog.cluster().name()
                        + ". A host list fills the slots upwards from the one given. An empty cell follows from the node's name again.",
                List.of(file),
                "Compare",
                (values, progress) -> {
                    RackImport read = RackImport.read(Path.of(values.text("file")), dialog.cluster(), documents);
                    List<String> lines = Words.first(
                            MOST_LINES,
                            Stream.of(read.summary(), read.rejects(), read.described())
                                    .flatMap(List::stream)
                                    .toList());
                    Map<String, Errand> sequels = read.action(documents, dialog.cluster())
                            .map(action -> Map.<String, Errand>of(
                                    "Continue", (same, planning) -> dialog.plan(List.of(action), planning)))
                            .orElse(Map.of());
                    return new Errand.Result(lines, () -> {}, sequels, sequels.isEmpty());
                });
    }
}
