package org.batchdeck.workbench.tests;

import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OccupancyTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aBarLeadsToNodesTheirTimelineAndTheirCalendar() {
        UI.switchTo("demo");
        // If no other test has had the demo's past replayed, that may take longer than a probe waits.
        Workbench.service(Collector.class)
                .catchUp(Workbench.service(Clusters.class).find("demo").orElseThrow());
        UI.menu("Resources", "Distribution");
        UI.sees("Nodes by CPU");
        UI.screenshot("Occupancy-distribution");
        Canvas bars = UI.find(
                Canvas.class,
                "a chart",
                canvas -> canvas.getClass().getSimpleName().equals("ChartCanvas"));
        UI.send(bars, SWT.KeyDown, event -> event.keyCode = SWT.ARROW_DOWN);
        UI.send(bars, SWT.KeyDown, event -> event.character = SWT.CR);
        UI.sees("cpu-used-share>=0% cpu-used-share<10%");

        UI.filter("state:allocated");
        NatTable nodes = UI.table();
        UI.await(
                "busy nodes",
                () -> Workbench.rowsOf(nodes).stream().allMatch(row -> row.get("State") == NodeState.ALLOCATED));
        Object name =
                UI.await("a cell", () -> Workbench.rowsOf(nodes).getFirst().get("Node"));
        UI.click(nodes, 1, 1);
        UI.press(offer("Timeline"));
        NatTable timeline = UI.find(
                NatTable.class,
                "the node's timeline",
                table -> table.getRowCount() == 2
                        && name.equals(Workbench.rowsOf(table).getFirst().get("Node")));
        UI.click(timeline, 1, 1);
        UI.press(offer("Calendar"));
        UI.sees("name:" + name);
        UI.send(
                UI.find(Canvas.class, "the calendar", canvas -> "calendar".equals(canvas.getData("id"))),
                SWT.KeyDown,
                event -> event.keyCode = SWT.ARROW_RIGHT);
        UI.sees("On these nodes");
        UI.screenshot("Occupancy-calendar");
        UI.filter("");

        UI.menu("Resources", "Node Timeline");
        for (int type : new int[] {SWT.MouseDown, SWT.MouseUp}) {
            UI.send(timeline, type, event -> {
                Rectangle lane = timeline.getBoundsByPosition(2, 1);
                event.x = lane.x + lane.width / 3;
                event.y = lane.y + lane.height / 2;
                event.button = 1;
            });
        }
        UI.sees("End or limit");
        UI.press(UI.chip("Open"));
        UI.find(
                CTabFolder.class,
                "the job's editor",
                tabs -> tabs.getSelection() != null
                        && tabs.getSelection().getText().startsWith("Job "));
        UI.menu("Resources", "Node Timeline");
        UI.filter("");
        UI.await("all nodes", () -> timeline.getRowCount() > 2);
        UI.screenshot("Occupancy-timeline");
        UI.menu("Resources", "Nodes");
        UI.filter("");
        UI.menu("Resources", "Core Usage");
        UI.sees("Cores of demo");
        UI.screenshot("Occupancy-cores");
    }

    /** A button in Details; the navigator has views of the same names. */
    private static Chip offer(String label) {
        return UI.find(
                Chip.class,
                label,
                chip -> chip.text().equals(label)
                        && chip.toDisplay(0, 0).x > chip.getShell().getSize().x / 2);
    }
}
