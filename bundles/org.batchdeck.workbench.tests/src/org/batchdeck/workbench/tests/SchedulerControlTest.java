package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SchedulerControlTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void theDemoIsPausedAndResumedAndShowsItsLicences() {
        UI.switchTo("demo");
        UI.menu("Resources", "Scheduler");
        UI.sees("Scheduling is running");
        Chip resume = UI.chip("Resume");
        assertEquals("Scheduling is not paused.", UI.ui(resume::getToolTipText));
        change("Pause");
        UI.sees("Scheduling is paused");
        UI.screenshot("Scheduler");
        UI.menu("Window", "Overview");
        Chip paused = UI.figure("No job starts//Scheduling");
        UI.screenshot("Paused");
        UI.press(paused);
        change("Resume");
        UI.sees("Scheduling is running");
        UI.press(UI.chip("Edit Settings…"));
        UI.sees("Edit the scheduler");
        UI.sees("Log level");
        UI.screenshot("Scheduler-settings");
        UI.button("Cancel");

        UI.menu("Resources", "Licences");
        seesColumn("Available");
        UI.screenshot("Licences");
        UI.press(UI.chip("Holders"));
        seesColumn("Checkout");
        UI.screenshot("Licence-holders");
        UI.press(UI.chip("Now"));
    }

    @Test
    void aLicenceServerIsAddedWhileItsSchedulerIsDown() throws IOException {
        Path bin = Files.createDirectories(UI.folder().resolve("flexlm"));
        Files.writeString(
                        bin.resolve("lmutil"),
                        "#!/bin/sh\necho 'Users of cad:  (Total of 4 licenses issued;  Total of 3 licenses in use)'\n")
                .toFile()
                .setExecutable(true);
        Clusters clusters = Workbench.service(Clusters.class);
        Cluster cluster = clusters.add(new Profile("licensed", "slurm", bin.toString(), Mode.READ_ONLY));
        sharesLeaveOutWhatWasNotObserved(cluster);
        UI.switchTo("licensed");
        UI.menu("Resources", "Sources");
        UI.press(UI.chip("Add Source…"));
        UI.fill("name", "acme");
        UI.fill("flexlm.server", "27000@licences.invalid");
        UI.fill("flexlm.program", "/bin/true");
        UI.sees("is not lmutil or lmstat");
        UI.screenshot("Source-form");
        UI.fill("flexlm.program", "");
        UI.button("Add");
        NatTable sources = seesRows("Source", "scheduler down", "acme up");
        UI.click(sources, 1, 1);
        UI.chip("Edit Connection…");
        UI.screenshot("Sources");
        UI.menu("Resources", "Licences");
        seesRows("Licence", "cad@acme active");
        UI.sees("The scheduler's own rows are missing.");
        UI.press(UI.chip("Use over time"));
        NatTable use = seesColumn("Exhausted");
        UI.screenshot("Licence-use");
        UI.click(use, 1, 1);
        UI.press(UI.chip("Open"));
        UI.sees("Origin");
        UI.screenshot("Licence-editor");
        UI.press(UI.chip("Use over time"));
        UI.sees("Licences used and reserved");
        UI.screenshot("Licence-editor-use");
        UI.menu("Resources", "Licences");
        UI.press(UI.chip("Now"));
        UI.menu("Resources", "Sources");
        UI.click(sources, 1, 2);
        UI.press(UI.chip("Remove…"));
        UI.button("Remove");
        seesRows("Source", "scheduler down");
        UI.switchTo("demo");
        clusters.remove("licensed");
    }

    /** Of eight hours, one is idle, two are active, one is exhausted, and in four the server did not answer. */
    private static void sharesLeaveOutWhatWasNotObserved(Cluster cluster) {
        Instant start = Instant.parse("2025-03-01T00:00:00Z");
        List<Long> used = List.of(0L, 1L, -1L, -1L, -1L, -1L, 2L, 3L);
        Workbench.service(Recordings.class)
                .record(
                        cluster.name(),
                        sink -> IntStream.range(0, used.size()).forEach(hour -> {
                            Snapshot then = Snapshot.EMPTY.with(
                                    Part.LICENSES,
                                    used.get(hour) < 0
                                            ? Reading.failed("Down.", start)
                                            : Reading.of(
                                                    List.of(new License("cad", "acme", 4L, used.get(hour), 1L, null)),
                                                    start));
                            sink.accept(new Observation(
                                    start.plus(Duration.ofHours(hour)),
                                    Duration.ofHours(1),
                                    Workbench.service(Collector.class).samples(cluster, then, fault -> {}),
                                    Map.of()));
                        }));
        Table use = Workbench.service(Datasets.class)
                .read(
                        "license-use",
                        new Request(
                                List.of(cluster),
                                new Period(start, start.plus(Duration.ofHours(8))),
                                ZoneOffset.UTC,
                                Map.of()));
        assertEquals(
                List.of(0.25, 0.5, 0.25, 1.5, 3L, 0.375, 0.5),
                Stream.of("idle", "active", "exhausted", "used-mean", "used-max", "use-mean", "observed")
                        .map(id -> use.value(0, id))
                        .toList());
    }

    private static void change(String label) {
        UI.press(UI.chip(label));
        UI.button("Run");
        UI.sees("scheduler: done");
        UI.button("Close");
    }

    private static NatTable seesColumn(String heading) {
        return UI.find(
                NatTable.class,
                heading,
                table -> table.getRowCount() > 1
                        && Workbench.rowsOf(table).getFirst().containsKey(heading));
    }

    private static NatTable seesRows(String first, String... rows) {
        NatTable table = seesColumn(first);
        UI.await(
                String.join(", ", rows),
                () -> Workbench.rowsOf(table).stream()
                        .map(row -> row.get(first) + " " + ((Status) row.get("State")).word())
                        .toList()
                        .equals(List.of(rows)));
        return table;
    }
}
