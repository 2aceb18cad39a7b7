package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.Semaphore;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DemoTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @BeforeEach
    void showTheDemo() {
        UI.switchTo("demo");
        UI.sees("DEMO");
    }

    @Test
    void aCountOpensExactlyItsRows() {
        UI.menu("Window", "Overview");
        Chip total = UI.figure("Slots by queue/gpu/Total");
        String slots = UI.ui(total::text);
        UI.press(total);
        UI.sees(" of 500 rows");
        NatTable table = UI.table();
        UI.send(table, SWT.KeyDown, event -> {
            event.stateMask = SWT.MOD1;
            event.keyCode = 'a';
        });
        Chip cores = UI.find(
                Chip.class,
                "the selection's cores",
                chip -> String.valueOf(chip.getData("figure")).endsWith("together//Cores"));
        assertEquals(slots, UI.ui(cores::text));
    }

    @Test
    void aHeadingSortsBothWaysAndTheSelectionStaysOnItsRow() {
        UI.menu("Resources", "Nodes");
        UI.filter("name:r01n[01-10]");
        UI.sees("10 of 500 rows");
        NatTable table = UI.table();
        UI.click(table, 1, 2);
        UI.sees("Node r01n02");
        UI.click(table, 0, 0);
        UI.click(table, 0, 0);
        UI.await("the last name first", () -> "r01n10".equals(table.getDataValueByPosition(0, 1)));
        UI.send(table, SWT.KeyDown, event -> event.keyCode = SWT.ARROW_DOWN);
        UI.sees("Node r01n01");
        UI.click(table, 0, 0);
    }

    @Test
    void aRefreshKeepsTheScrollPosition() {
        UI.menu("Resources", "Nodes");
        UI.filter("");
        UI.chip("500 rows");
        NatTable table = UI.table();
        UI.send(table, SWT.KeyDown, event -> event.keyCode = SWT.END);
        int top = UI.ui(() -> table.getRowIndexByPosition(1));
        assertTrue(top > 400);
        Semaphore refreshes = new Semaphore(0);
        UI.ui(() -> {
            table.addLayerListener(event -> refreshes.release());
            return true;
        });
        UI.menu("Cluster", "Refresh");
        UI.await("a refresh", refreshes::tryAcquire);
        assertEquals(top, UI.ui(() -> table.getRowIndexByPosition(1)));
    }

    @Test
    void aJobLeadsToItsNodes() {
        UI.menu("Workload", "Jobs");
        UI.filter("state:running nodes:1 limit>1d array:?");
        NatTable table = UI.table();
        UI.sees(" of ");
        UI.await(
                "running jobs",
                () -> Workbench.rowsOf(table).stream()
                        .allMatch(row -> row.get("State") == JobState.RUNNING
                                && !row.get("Job").toString().contains("×")));
        UI.click(table, 1, 1);
        Chip hosts = UI.figure("Job " + UI.await("a cell", () -> table.getDataValueByPosition(0, 1)) + "//Hosts");
        String host = UI.ui(hosts::text);
        UI.press(hosts);
        UI.sees("1 of 500 rows");
        NatTable nodes = UI.table();
        assertEquals(host, UI.await("a cell", () -> nodes.getDataValueByPosition(0, 1)));
    }

    @Test
    void aWrongFilterSaysWhyAndCanBeCleared() {
        UI.menu("Resources", "Queues");
        UI.filter("colour:red");
        UI.sees("There is no column \"colour\"");
        UI.press(UI.chip("Clear the filter"));
        UI.chip("6 rows");
    }

    @Test
    void everyViewShowsInBothThemes() {
        for (String theme : List.of("Dark", "Light")) {
            UI.menu("Window", theme);
            for (String view : List.of("Workload/Jobs", "Resources/Nodes", "Resources/Queues", "Statistics/Usage")) {
                UI.menu(view.split("/"));
                UI.filter("");
                NatTable table = UI.table();
                UI.await(
                        "a " + theme + " table",
                        () -> (table.getBackground().getRGB().getHSB()[2] < 0.5) == theme.equals("Dark"));
                UI.screenshot(theme + "-" + view.split("/")[1]);
            }
            UI.menu("Window", "Overview");
            Chip nodes = UI.figure("Nodes//Total");
            assertEquals("500", UI.ui(nodes::text));
            UI.screenshot(theme + "-Overview");
        }
    }

    @Test
    void aChangeIsPreviewedRunReadBackUndoneAndLogged() {
        UI.menu("Workload", "Jobs");
        UI.filter("eligibility:held");
        NatTable table = UI.table();
        UI.await(
                "held jobs",
                () -> Workbench.rowsOf(table).stream()
                        .allMatch(row -> String.valueOf(row.get("Reason")).contains("Held")));
        UI.click(table, 1, 1);
        Object id = UI.await("a cell", () -> table.getDataValueByPosition(0, 1));
        UI.filter("id:" + id);
        UI.sees("Job " + id);
        UI.press(UI.chip("Modify…"));
        UI.fill("set-comment", "looked at");
        UI.button("Continue");
        UI.sees("Nothing has changed yet");
        UI.screenshot("Preview");
        UI.button("Run");
        UI.sees(id + ": done");
        UI.filter("id:" + id + " comment:\"looked at\"");
        UI.sees("1 of ");
        UI.button("Undo…");
        UI.button("Run");
        UI.sees("Nothing matches");
        UI.button("Close");
        UI.menu("Window", "Audit Log");
        UI.filter("comment " + id);
        UI.find(
                NatTable.class,
                "the change and its undoing",
                log -> Workbench.rowsOf(log).stream()
                                .filter(row -> String.valueOf(row.get("Change")).contains("comment of job " + id))
                                .count()
                        == 2);
        UI.filter("");
    }

    @Test
    void searchFindsANodeAndOpensIt() {
        UI.menu("Window", "Search");
        UI.fill("search", "R03N07");
        org.eclipse.swt.widgets.List hits = UI.find(
                org.eclipse.swt.widgets.List.class,
                "a hit",
                list -> List.of(list.getItems()).contains("Node r03n07"));
        UI.send(hits, SWT.DefaultSelection, event -> {});
        UI.sees("1 of 500 rows");
        NatTable nodes = UI.table();
        UI.await("that node", () -> "r03n07".equals(nodes.getDataValueByPosition(0, 1)));
    }
}
