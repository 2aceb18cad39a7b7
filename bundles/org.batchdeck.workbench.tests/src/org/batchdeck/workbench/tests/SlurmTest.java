package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Transport;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
class SlurmTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private final Path bin = Path.of(System.getenv("BATCHDECK_SLURM_BED"), "bin");
    private final Transport slurm = new LocalTransport(bin);

    @AfterEach
    void emptyTheQueue() {
        run("scancel", "--me");
    }

    @Test
    void theViewsAgreeWithSqueueAndSinfoAndGoStaleWithoutThem() throws IOException {
        String id = run(
                "sbatch",
                "--parsable",
                "--job-name",
                "a|b\nc",
                "--output=/dev/null",
                "--chdir=/",
                "--wrap",
                "sleep 600");
        run("sbatch", "--hold", "--array=1-2", "--output=/dev/null", "--chdir=/", "--wrap", "true");
        Workbench.poll(
                "only that job to run",
                () -> run("squeue", "-h", "-t", "R,CG", "-o", "%i").equals(id));

        Path link = UI.folder().resolve("slurm-bin");
        UI.menu("Cluster", "Add Cluster");
        UI.fill("name", "bed");
        UI.fill("bin", link);
        UI.button("Test and Add");
        UI.sees("cannot be reached");
        Files.createSymbolicLink(link, bin);
        UI.button("Test and Add");
        UI.chip("bed");

        UI.menu("Window", "Overview");
        Chip total = UI.figure("Nodes//Total");
        assertEquals(run("sinfo", "-h", "-o", "%D"), UI.ui(total::text));
        Chip held = UI.figure("Jobs//Held");
        assertEquals("2", UI.ui(held::text));
        UI.screenshot("Slurm-Overview");

        UI.press(UI.figure("Jobs//Total"));
        UI.chip("3 rows");
        NatTable table = UI.table();
        UI.click(
                table,
                0,
                1
                        + UI.await(
                                "a cell",
                                () -> Workbench.rowsOf(table)
                                                .getFirst()
                                                .get("Job")
                                                .toString()
                                                .contains("×")
                                        ? 0
                                        : 1));
        UI.await("the array's tasks", () -> Workbench.rowsOf(table).size() == 4);
        List<Map<Object, Object>> rows = UI.ui(() -> Workbench.rowsOf(table));
        assertEquals(
                run("squeue", "-h", "-r", "-o", "%i %T %P").lines().collect(Collectors.toSet()),
                rows.stream()
                        .filter(row -> !row.get("Job").toString().endsWith(" ×2"))
                        .map(row -> row.get("Job") + " " + row.get("State") + " " + row.get("Partition"))
                        .collect(Collectors.toSet()));
        assertEquals(
                List.of("a|b\nc"),
                rows.stream()
                        .filter(row -> id.equals(row.get("Job")))
                        .map(row -> row.get("Name"))
                        .toList());

        Files.delete(link);
        UI.menu("Cluster", "Refresh");
        UI.sees("Stale since");
        UI.chip("3 rows");
        UI.screenshot("Slurm-stale");
        Files.createSymbolicLink(link, bin);
        UI.menu("Cluster", "Refresh");
        UI.sees("live, ");
    }

    private String run(String... command) {
        return slurm.text(Call.of(command)).strip();
    }
}
