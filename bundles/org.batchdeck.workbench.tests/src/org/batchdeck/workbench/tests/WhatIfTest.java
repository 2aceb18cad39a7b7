package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WhatIfTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void anEditIsTriedFromItsEditorAndARunOfASweepLeadsToThePreview() throws IOException {
        // On four cores, the third job fits beside the first only by backfill. The waits are 0, 99 and 0 s with it,
        // else 0, 99 and 198 s.
        Path log = Files.writeString(UI.folder().resolve("three.swf"), """
    ; UnixStartTime: 1700000000
    ; MaxProcs: 4
    1 0 0 100 3 -1 -1 3 100 -1 1 1 1 -1 1 -1 -1 -1
    2 1 99 100 4 -1 -1 4 100 -1 1 1 1 -1 1 -1 -1 -1
    3 2 0 50 1 -1 -1 1 50 -1 1 2 1 -1 1 -1 -1 -1
    """);
        UI.switchTo("demo");
        UI.menu("Policies", "Settings");
        UI.press(UI.chip("Backfill"));
        UI.press(UI.chip("Edit…"));
        UI.button("Try on Last Month");
        UI.sees("Change a setting first");
        UI.fill("backfill", "none");
        UI.button("Try on Last Month");
        replay(log);
        seesMeanWait("worse by 200%");
        UI.sees("first-fit → none");
        UI.sees("3 jobs wait 33s on average; really it was 33s");
        for (String page : List.of(
                "Over time", "Distribution", "Who wins and loses", "Against reality", "Not modelled", "All figures")) {
            UI.press(tab(page));
        }
        NatTable figures = UI.table();
        assertEquals(
                "Mean wait",
                UI.await("a row", () -> Workbench.rowsOf(figures).getFirst().get("Metric")));
        UI.press(tab("Summary"));
        Path report = UI.folder().resolve("comparison.html");
        UI.press(UI.chip("Report…"));
        UI.fill("file", report);
        UI.button("Export");
        UI.sees("Written to");
        UI.button("Close");
        String printed = Files.readString(report)
                .replaceAll("<[^>]*>|&#xa0;|&nbsp;|\\u00a0", " ")
                .replaceAll("\\s+", " ");
        Assertions.assertTrue(
                printed.contains("Backfill first-fit none") && printed.contains("Mean wait 33s 1m 39s 200.0% worse"),
                printed);

        // In one turn of the UI thread, so that the replay cannot end first.
        Chip run = UI.chip("Run");
        UI.ui(() -> {
            run.press();
            within(run.getParent().getParent().getParent().getParent())
                    .filter(chip -> chip.text().equals("Cancel"))
                    .forEach(Chip::press);
            return true;
        });
        UI.sees("The replay was stopped.");
        sweepAndPreview(log);
    }

    private static void sweepAndPreview(Path log) {
        UI.menu("Policies", "Sweep");
        replay(log);
        UI.press(UI.chip("Vary…"));
        UI.fill("setting0", "backfill");
        UI.fill("values0", "none,sideways");
        UI.button("Sweep");
        UI.sees("\"sideways\"");
        UI.fill("values0", "none,shortest-first");
        UI.button("Sweep");
        UI.sees("3 runs; better is up and to the left");
        NatTable runs = UI.table();
        UI.await(
                "the runs' waits",
                () -> Workbench.rowsOf(runs).stream()
                        .map(row -> ((Number) row.get("Mean wait")).intValue())
                        .toList()
                        .equals(List.of(33, 99, 33)));
        UI.click(runs, 1, 3);
        Chip open = UI.chip("Open");
        UI.screenshot("Sweep");
        UI.press(open);
        UI.sees("first-fit → shortest-first");
        seesMeanWait("same");

        UI.press(UI.chip("three.swf…"));
        Button onCluster = UI.find(Button.class, "the tick", button -> "on-cluster".equals(button.getData("id")));
        UI.ui(() -> {
            onCluster.setSelection(true);
            return true;
        });
        UI.send(onCluster, SWT.Selection, event -> {});
        UI.button("Try");
        UI.sees("3 jobs wait 0s on average");
        UI.screenshot("What-if");
        UI.press(UI.chip("Apply…"));
        UI.sees("--backfill=shortest-first");
        UI.button("Close");
        UI.menu("Policies", "Settings");
        UI.press(UI.chip("All"));
    }

    private static void replay(Path log) {
        UI.press(UI.chip("Last 30 days…"));
        UI.fill("log", log);
        UI.button("Try");
        UI.chip("three.swf…");
    }

    private static void seesMeanWait(String verdict) {
        UI.find(
                Chip.class,
                verdict,
                chip -> "What if//Mean wait".equals(chip.getData("figure"))
                        && chip.text().equals(verdict));
    }

    /** The navigator has some of the same names. */
    private static Chip tab(String name) {
        return UI.find(
                Chip.class,
                name,
                chip -> chip.text().equals(name)
                        && within(chip.getParent())
                                .anyMatch(other -> other.text().equals("Not modelled")));
    }

    private static Stream<Chip> within(Control control) {
        return control instanceof Chip chip
                ? Stream.of(chip)
                : control instanceof Composite group
                        ? Stream.of(group.getChildren()).flatMap(WhatIfTest::within)
                        : Stream.empty();
    }
}
