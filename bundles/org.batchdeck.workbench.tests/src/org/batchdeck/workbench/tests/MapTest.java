package org.batchdeck.workbench.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MapTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void nodesAreSelectedHighlightedReservedAndMoved() throws IOException {
        UI.switchTo("demo");
        Canvas map = open(UI);
        UI.sees("allocated  (");
        drag(map);
        UI.sees("On 500 nodes:");

        UI.dropDown(starting(UI, "Rim:"), "Queues");
        UI.press(starting(UI, "gpu  (48 · 1,536)"));
        drag(map);
        UI.sees("On 452 nodes:");
        UI.press(starting(UI, "gpu  (48 · 1,536) off"));
        UI.screenshot("Map");
        UI.dropDown(starting(UI, "Rim:"), "hidden");

        UI.filter("rack:r02 slot<=3");
        UI.sees("Highlighted: 3 nodes of 500");
        UI.dropDown(UI.chip("More"), "Select All in Colour");
        UI.sees("On 3 nodes:");
        UI.press(UI.chip("Reserve…"));
        UI.press(UI.find(
                Chip.class,
                "the page",
                chip -> chip.text().equals("Resources") && chip.getShell().getParent() != null));
        UI.sees("r02n[01-03]");
        UI.button("Cancel");

        Path file = Files.writeString(
                UI.folder().resolve("racks.csv"), "Node;Rack;Slot\nr17n[01-02];r02;1\nr99n01;r02;1\n");
        UI.dropDown(UI.chip("More"), "Read Racks");
        UI.fill("file", file);
        UI.button("Compare");
        UI.sees("Line 3: There is no node r99n01.");
        UI.screenshot("Map-racks");
        UI.button("Continue");
        UI.button("Run");
        UI.sees("Highlighted: 5 nodes of 500");
        UI.button("Undo…");
        UI.button("Run");
        UI.sees("Highlighted: 3 nodes of 500");
        UI.button("Close");

        UI.filter("");
        UI.menu("Workload", "Jobs");
        UI.filter("state:running queue:long array:?");
        NatTable jobs = UI.table();
        UI.await(
                "running jobs",
                () -> Workbench.rowsOf(jobs).stream()
                        .allMatch(row -> row.get("State") == JobState.RUNNING && row.containsValue("long")));
        UI.click(jobs, 1, 1);
        UI.press(UI.chip("Show on Map"));
        UI.find(Text.class, "the job's highlight", line -> line.getText().matches("job:\\d+"));
        UI.find(Chip.class, "its nodes", chip -> chip.text().matches("Highlighted: [1-9].*"));
        UI.dropDown(UI.chip("More"), "Select All in Colour");
        UI.chip("1 job");
        UI.screenshot("Map-job");
        UI.filter("");
        UI.send(map, SWT.KeyDown, event -> event.character = SWT.ESC);
        UI.sees("Drag to select nodes");
        UI.menu("Workload", "Jobs");
        UI.filter("");
    }

    static Canvas open(Workbench workbench) {
        workbench.menu("Resources", "Map");
        return workbench.find(Canvas.class, "the map", canvas -> "map".equals(canvas.getData("id")));
    }

    static Chip starting(Workbench workbench, String text) {
        return workbench.find(Chip.class, text, chip -> chip.text().startsWith(text));
    }

    private static void drag(Canvas map) {
        for (int type : new int[] {SWT.MouseDown, SWT.MouseMove, SWT.MouseUp}) {
            UI.send(map, type, event -> {
                event.button = 1;
                event.x = type == SWT.MouseDown ? 0 : map.getSize().x;
                event.y = type == SWT.MouseDown ? 0 : map.getSize().y;
            });
        }
    }
}
