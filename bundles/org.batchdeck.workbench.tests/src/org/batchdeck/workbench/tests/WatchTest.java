package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aRunIsSteppedPlayedRestartedAndClosed(@TempDir Path folder) throws IOException {
        Path log = Files.writeString(
                folder.resolve("small.swf"),
                "; UnixStartTime: 1700000000\n"
                        + IntStream.range(0, 3000)
                                .mapToObj(at -> "%d %d 0 %d 4 -1 -1 4 3600 -1 1 %d 1 -1 1 -1 -1 -1\n"
                                        .formatted(at + 1, at * 100L, 600 + at % 7 * 60, at % 5 + 1))
                                .collect(Collectors.joining()));
        UI.switchTo("demo");
        UI.menu("Policies", "Forecast");
        UI.sees("every job runs to its time limit");

        UI.menu("Policies", "Watch a Simulation…");
        UI.fill("trace", log.toString());
        UI.fill("edit", "nodes=4;cores=8");
        UI.button("Watch");
        UI.sees("SIMULATION");
        Chip clock = UI.find(Chip.class, "the playback's menu", chip -> "playback".equals(chip.getData("id")));
        UI.press(UI.chip("Step"));
        UI.await("the first iteration", () -> clock.text().endsWith("#1"));
        UI.dropDown(clock, "Run to Iteration…");
        UI.fill("iteration", "200");
        UI.button("Run");
        UI.await("the iteration", () -> clock.text().endsWith("#200"));
        Chip picker = UI.picker();
        String name = UI.ui(picker::text);
        assertNotEquals("demo", name);
        Store store = Workbench.service(Store.class);
        UI.screenshot("Watch");
        UI.menu("Workload", "Finished");
        UI.filter("");
        UI.find(
                NatTable.class,
                "the jobs that have ended",
                table -> table.getRowCount() > 1
                        && Workbench.rowsOf(table).getFirst().containsValue(JobState.COMPLETED));
        assertTrue(store.coverage(name).attempts() > 90);

        UI.press(UI.chip("Play"));
        UI.await("it to move", () -> !clock.text().endsWith("#200"));
        UI.dropDown(clock, "Restart");
        UI.await("the start", () -> clock.text().endsWith("#0"));
        UI.dropDown(clock, "Close Simulation");
        UI.chip("demo");
    }
}
