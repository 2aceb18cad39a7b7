package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExplainTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aWaitingJobIsExplained() {
        UI.switchTo("demo");
        UI.menu("Workload", "Jobs");
        UI.filter("state:pending array:?");
        NatTable table = UI.table();
        UI.await(
                "pending jobs",
                () -> table.isVisible()
                        && Workbench.rowsOf(table).stream()
                                .allMatch(row -> row.get("State") == JobState.PENDING
                                        && !row.get("Job").toString().contains("×")));
        UI.click(table, 1, 1);
        UI.press(UI.chip("Explain"));
        Chip why = UI.chip("Why");
        UI.screenshot("Explanation");
        UI.ui(() -> {
            why.getShell().close();
            return true;
        });
        UI.press(UI.chip("Open"));
        UI.press(UI.chip("Explanation"));
        UI.chip("Why");
        UI.menu("Window", "Dark");
        UI.screenshot("Explanation-page-dark");
        UI.menu("Window", "Light");
        UI.menu("Workload", "Jobs");
        UI.filter("");
    }

    @Test
    void healthIsShownTheLogIsSetAndABundleIsSaved() throws IOException {
        UI.switchTo("demo");
        UI.menu("Diagnostics", "Log");
        setLevel("debug");
        UI.menu("Diagnostics", "Health");
        sees("Figure", "Backfill: Running jobs that were backfilled");
        UI.screenshot("Health");
        // The demo's first replay may outlast any wait for a widget.
        Workbench.service(Collector.class)
                .catchUp(Workbench.service(Clusters.class).get("demo"));
        UI.press(UI.chip("Over time"));
        UI.sees("Queue depth");
        UI.screenshot("Health-over-time");
        UI.press(UI.chip("Now"));
        UI.menu("Diagnostics", "Log");
        UI.press(UI.chip("Read Again"));
        sees("Message", "Reading the dataset scheduler-health-series");
        UI.screenshot("Log");
        setLevel("warning");

        UI.menu("Window", "Dark");
        UI.menu("Diagnostics", "Support Bundle");
        Tree tree = UI.find(
                Tree.class, "the checks", any -> any.getShell().getText().equals("Support Bundle"));
        UI.send(tree, SWT.Selection, event -> {
            tree.getItem(1).setChecked(false);
            event.item = tree.getItem(1);
            event.detail = SWT.CHECK;
        });
        Path file = UI.folder().resolve("demo.zip");
        UI.fill("file", file);
        UI.screenshot("Support-bundle-dark");
        UI.button("Run and Save");
        UI.sees("with 3 checks, of which 0 failed");
        UI.button("Close");
        UI.menu("Window", "Light");
        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertEquals(
                    List.of("contents.txt", "batchdeck/versions.txt", "batchdeck/connection.txt", "batchdeck/log.txt"),
                    zip.stream().map(ZipEntry::getName).toList());
        }
    }

    private static void sees(String column, String text) {
        UI.find(
                NatTable.class,
                text,
                table -> Workbench.rowsOf(table).stream().anyMatch(row -> text.equals(row.get(column))));
    }

    private static void setLevel(String level) {
        UI.press(UI.chip("Levels…"));
        Shell dialog =
                UI.find(Shell.class, "the levels", shell -> shell.getText().equals("Log Levels"));
        UI.fill("level", level);
        UI.button("Save");
        UI.await("the levels to be saved", dialog::isDisposed);
    }
}
