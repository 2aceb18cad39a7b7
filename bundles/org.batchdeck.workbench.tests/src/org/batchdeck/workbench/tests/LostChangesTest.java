package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.ui.look.Chip;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
class LostChangesTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private final Path bin = Path.of(System.getenv("BATCHDECK_SLURM_BED"), "bin");
    private final Transport slurm = new LocalTransport(bin);

    @AfterEach
    void leaveAllAsItWas() {
        reconfigure();
        UI.switchTo("demo");
    }

    private void reconfigure() {
        slurm.text(Call.of("scontrol", "reconfigure"));
    }

    @Test
    void aLiveEditOffersItsPatchAndIsRestoredOnceLost() throws IOException {
        UI.menu("Cluster", "Add Cluster");
        UI.fill("name", "losing");
        UI.fill("bin", bin);

        UI.button("Test and Add");
        UI.chip("losing");
        UI.menu("Resources", "New Queue");
        UI.fill("entity-names", "short");
        UI.fill("hosts", "c0001");
        UI.button("Continue");
        UI.sees("+PartitionName=short Nodes=c0001");
        UI.screenshot("Patch-preview");
        Path patch = UI.folder().resolve("short.patch");
        UI.button("Save Patch…");
        UI.fill("file", patch);
        UI.button("Save");
        Workbench.poll("the patch", () -> Files.exists(patch));
        assertTrue(Files.readString(patch).contains("\n+PartitionName=short Nodes=c0001\n"));
        UI.button("Run");
        UI.sees("1 done");
        UI.button("Close");

        reconfigure();
        UI.menu("Window", "Overview");
        UI.menu("Cluster", "Refresh");
        Chip lost = UI.figure("Scheduler//Lost changes");

        UI.press(lost);
        UI.click(UI.table(), 1, 1);
        Chip restore = UI.chip("Restore…");
        UI.screenshot("Lost-changes");
        UI.press(restore);
        UI.button("Run");
        UI.sees("1 done");
        UI.button("Close");
        assertTrue(slurm.text(Call.of("scontrol", "show", "partition", "short")).contains("Nodes=c0001"));
    }
}
