package org.batchdeck.workbench.internal.ui;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Shell;

/** File &gt; Undo an Import. */
public final class UndoImport {
    private static final String TITLE = "Undo an Import";

    @Execute
    public void execute(Shell shell, Desk desk, Store store) {
        Cluster cluster = desk.cluster();
        desk.inBackground(shell, () -> store.imports(cluster.name()), imports -> {
            if (imports.isEmpty()) {
                MessageDialog.openInformation(shell, TITLE, "Cluster " + cluster.name() + " has no import to undo.");
                return;
            }
            Function<Import, String> label = one -> one.id() + ": " + Unit.TIME.format(one.time(), desk.zone()) + ", "
                    + Words.count(one.added() + one.known(), "record") + " of "
                    + Words.oneLine(new File(one.files().getFirst()).getName());
            FormField choice = FormField.of(
                            FormField.Kind.CHOICE, "import", "Import", "Records that another import also holds stay.")
                    .offering(imports.reversed().stream().map(label).toList());
            FormDialog.open(
                    shell,
                    desk,
                    TITLE,
                    "Take an import out of the history of " + cluster.name() + " again.",
                    List.of(choice),
                    "Undo Import",
                    (values, progress) -> undo(
                            desk,
                            store,
                            cluster,
                            Words.choose("import", values.text("import"), imports, label),
                            progress));
        });
    }

    static Errand.Result undo(Desk desk, Store store, Cluster cluster, Import chosen, Errand.Progress progress) {
        progress.committing("Undoing…");
        long removed = store.undo(cluster.name(), chosen.id());
        return new Errand.Result(List.of(chosen.undone(removed)), () -> desk.announce(Desk.Change.DATA), Map.of());
    }
}
