package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Pace;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WindowTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void commandsAreTypedQueuedEditedAndRunTogether() throws IOException {
        Clusters clusters = Workbench.service(Clusters.class);
        Path file = UI.folder().resolve("made by the queue");
        clusters.add(new Profile("typing", "slurm", UI.folder().toString()));
        UI.switchTo("typing");
        UI.menu("Window", "Console");
        UI.fill("command", "squeue | wc");
        UI.press(UI.chip("Run…"));
        UI.sees("cannot make a pipe");
        UI.fill("command", "/bin/echo first");
        UI.press(UI.chip("Run…"));
        UI.button("Queue");
        UI.press(UI.chip("Edit…"));
        UI.fill("commands", "/usr/bin/touch '" + file + "'");
        UI.screenshot("Edit-Queued");
        UI.button("Save");
        UI.fill("command", "/usr/bin/seq 41 43");
        UI.press(UI.chip("Queue"));
        UI.sees("2 changes queued for typing");
        UI.screenshot("Console-Queue");
        assertFalse(Files.exists(file));
        UI.press(UI.chip("Run All…"));
        UI.button("Run");
        UI.sees("41\n42\n43");
        UI.screenshot("Queue-Result");
        assertEquals(0, Files.size(file));
        UI.button("Close");
        UI.switchTo("demo");
        UI.sees("The demo cluster is simulated");
        clusters.remove("typing");
        UI.menu("Window", "Overview");
    }

    @Test
    void aSecondWindowSharesItsClusterWhichStaysOpenUntilClosed() {
        Clusters clusters = Workbench.service(Clusters.class);
        Cluster other = clusters.add(new Profile("beside", "slurm", UI.folder().toString()));
        UI.switchTo("demo");
        UI.dropDown(UI.picker(), "Show in Another Window", "beside");
        Shell second = UI.find(
                Shell.class, "the second window", shell -> shell.getText().startsWith("beside "));
        UI.ui(() -> {
            second.close();
            return true;
        });
        assertSame(other, clusters.get("beside"));
        UI.dropDown(UI.picker(), "Close", "beside");
        Workbench.poll("its closing", () -> !clusters.opened().contains(other));
        clusters.remove("beside");
    }

    @Test
    void theWelcomePageLeadsToTheWizardWhichOpensASnapshotOrTheDemo() {
        Clusters clusters = Workbench.service(Clusters.class);
        Path file = UI.folder().resolve("saved.json");
        SavedSnapshot.of(clusters.get("demo")).write(file);
        UI.menu("Help", "Welcome");
        UI.press(UI.chip("Add a cluster"));
        UI.fill("where", "A saved snapshot");
        UI.fill("name", "then");
        UI.fill("file", file);
        UI.screenshot("Add-Snapshot");
        UI.button("Test and Add");
        UI.chip("then");
        UI.menu("Cluster", "Add Cluster");
        UI.fill("where", "The demo cluster");
        UI.button("Test and Add");
        UI.chip("demo");
        clusters.remove("then");
        UI.menu("Window", "Overview");
    }

    @Test
    void preferencesTakeEffectAtOnce() {
        Clusters clusters = Workbench.service(Clusters.class);
        prefer("1s", "Asia/Tokyo");
        UI.sees("between 5s and 1d");
        UI.fill("refresh", "2m");
        UI.button("Save");
        UI.sees("times in Asia/Tokyo");
        assertEquals(new Pace(120L, null), clusters.pace());
        prefer("", "UTC");
        UI.button("Save");
        UI.sees("times in UTC");
        assertEquals(Pace.USUAL, clusters.pace());
    }

    @Test
    void aSlowReadIsListedAndCanBeCancelled() {
        Clusters clusters = Workbench.service(Clusters.class);
        Transport machine = clusters.add(
                        new Profile("slow", "slurm", UI.folder().toString()))
                .machine()
                .orElseThrow();
        CompletableFuture<String> read =
                CompletableFuture.supplyAsync(() -> machine.text(Call.of("/bin/sleep", "100")));
        UI.menu("Window", "Progress");
        UI.sees("sleep 100");
        UI.screenshot("Progress");
        UI.press(UI.chip("Cancel"));
        Workbench.poll("its end", read::isCompletedExceptionally);
        clusters.remove("slow");
        UI.menu("Window", "Overview");
    }

    @Test
    void aChangeIsUndoneFromItsRowInTheAuditLog() throws IOException {
        Cluster demo = Workbench.service(Clusters.class).get("demo");
        Changes changes = Workbench.service(Changes.class);
        Job job = demo.fresh(Set.of(Part.JOBS)).get(Part.JOBS).stream()
                .filter(one -> one.state() == JobState.PENDING && one.standing().eligibility() == Eligibility.HELD)
                .findFirst()
                .orElseThrow();
        changes.apply(
                changes.preview(demo, List.of(JobAction.of(JobVerb.SET_COMMENT, List.of(job.id()), "for now"))), true);
        UI.switchTo("demo");
        UI.menu("Window", "Audit Log");
        NatTable table = UI.table();
        UI.await(
                "the change",
                () -> Workbench.rowsOf(table).getFirst().toString().contains("for now"));
        UI.click(table, 0, 1);
        UI.press(UI.chip("Undo…"));
        UI.find(Shell.class, "the dialog", shell -> shell.getText().startsWith("Undo: Set the comment"));
        UI.button("Run");
        UI.sees(job.id() + ": done");
        UI.screenshot("Undo");
        UI.button("Close");
        UI.await(
                "the mark",
                () -> Workbench.rowsOf(table).stream()
                        .anyMatch(row ->
                                row.containsValue("undone") && row.toString().contains("for now")));
        // Other tests count the rows of this log.
        try (Stream<Path> files = Files.list(UI.folder().resolve("home/audit/demo"))) {
            files.forEach(file -> file.toFile().delete());
        }
        UI.menu("Window", "Overview");
    }

    private static void prefer(String refresh, String zone) {
        UI.menu("File", "Preferences");
        UI.fill("refresh", refresh);
        UI.fill("zone", zone);
    }
}
