package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.model.Part;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AccessTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aNewGroupShowsInTheGraphTakesMoreUsersFromAFileAndIsUndone() throws IOException {
        createGroup();
        Cluster demo = Workbench.service(Clusters.class).get("demo");
        Changes changes = Workbench.service(Changes.class);
        Preview undoing = changes.previewUndo(demo, (String) null);

        importAndUndo();
        explore();
        assertTrue(changes.apply(undoing, true).succeeded());
        assertTrue(demo.fresh(Set.of(Part.CREDENTIALS)).get(Part.CREDENTIALS).stream()
                .noneMatch(one -> one.name().matches("lasers|guest0[12]")));
        UI.menu("Organization", "Credentials");
        UI.filter("");
    }

    private static void createGroup() {
        UI.menu("Organization", "New Group");
        UI.fill("name", "lasers");
        UI.fill("parent", "physics");
        UI.fill("users", "guest01\nghost phys03");
        UI.fill("qos", "normal, long");
        UI.fill("queues", "long, compute");

        UI.button("Continue");
        UI.sees("has no login ghost");
        UI.screenshot("New-group");
        UI.fill("users", "guest01\nphys03");
        UI.button("Continue");
        UI.sees("The queue compute has no list of accounts to join");
        UI.screenshot("New-group-preview");
        UI.button("Run");
        UI.sees("4 done");
        UI.button("Close");
    }

    private static void importAndUndo() throws IOException {
        UI.menu("Organization", "Import Users");
        UI.fill(
                "file",
                Files.writeString(
                        UI.folder().resolve("users.csv"),
                        "\uFEFFLogin;Account;Most jobs\r\nguest02;lasers;4\r\nbio05;lasers;\r\nghost;lasers;1\r\n"));
        UI.button("Compare");
        UI.sees("Line 4: Cluster demo has no login ghost.");
        UI.sees("bio05: account-list genomics → genomics,lasers");
        UI.screenshot("Import-users");
        UI.button("Continue");
        UI.button("Run");
        UI.sees("2 done");
        UI.button("Undo…");
        UI.button("Run");
        UI.sees("2 done");
        UI.button("Close");
    }

    private static void explore() {
        UI.menu("Organization", "Credentials");
        UI.filter("kind:user name:phys03");
        NatTable table = UI.find(NatTable.class, "the user", one -> one.getRowCount() == 2);
        UI.click(table, 1, 1);
        Control offers = UI.ui(UI.chip("Open")::getParent);
        UI.press(UI.find(Chip.class, "the offer", chip -> chip.text().equals("Access") && chip.getParent() == offers));
        Control graph = UI.find(Control.class, "the graph", one -> "graph".equals(one.getData("id")));
        Text picker = UI.find(
                Text.class,
                "the picker",
                one -> "credential".equals(one.getData("id")) && one.getText().equals("user phys03"));
        UI.send(graph, SWT.KeyDown, event -> event.keyCode = SWT.ARROW_RIGHT);
        UI.sees("From user phys03, allowed");
        UI.screenshot("Access-user");

        UI.fill("credential", "queue long");
        UI.send(picker, SWT.DefaultSelection, event -> {});
        UI.press(UI.chip("As Table"));
        UI.filter("name:guest01");
        UI.find(
                NatTable.class,
                "the new user's way",
                one -> one.getRowCount() == 2
                        && Workbench.rowsOf(one).getFirst().containsValue("guest01's default is lasers"));
        UI.filter("");
        UI.press(UI.chip("As Graph"));
        UI.screenshot("Access-queue");
        for (int type : new int[] {SWT.MouseDown, SWT.MouseUp}) {
            UI.send(graph, type, event -> {
                event.x = graph.getSize().x / 2;
                event.y = graph.getSize().y / 2 - Strokes.lineHeight(graph);
                event.button = 1;
            });
        }
        UI.await("an account in the centre", () -> picker.getText().equals("account chemistry"));
        UI.press(UI.chip("As Table"));
        UI.find(
                NatTable.class,
                "its links",
                one -> Workbench.rowsOf(one).stream()
                                .anyMatch(row -> row.containsValue("user chem01 → account chemistry"))
                        && Workbench.rowsOf(one).stream()
                                .noneMatch(row -> row.containsValue("account chemistry → queue long")
                                        && row.containsValue("reached-by")));
        UI.press(UI.chip("As Graph"));
        UI.menu("Window", "Dark");
        UI.screenshot("Access-dark");
        UI.menu("Window", "Light");
        openCentre(graph);
    }

    private static void openCentre(Control graph) {
        UI.send(graph, SWT.KeyDown, event -> event.keyCode = SWT.CR);
        Control pages = UI.ui(UI.chip("Members")::getParent);
        UI.press(UI.find(Chip.class, "the page", chip -> chip.text().equals("Access") && chip.getParent() == pages));
        UI.find(Control.class, "the editor's graph", one -> one != graph && "graph".equals(one.getData("id")));
        Button left =
                UI.find(Button.class, "the side", button -> button.getText().equals("Who can reach it"));
        UI.send(left, SWT.Selection, event -> left.setSelection(false));
        UI.press(UI.chip("As Table"));
        UI.find(
                NatTable.class,
                "one side",
                one -> one.getRowCount() > 1
                        && Workbench.rowsOf(one).stream().allMatch(row -> row.containsValue("reaches")));
        UI.screenshot("Access-page");
        UI.send(left, SWT.Selection, event -> left.setSelection(true));
        UI.press(UI.find(
                Chip.class, "the first page", chip -> chip.text().equals("Details") && chip.getParent() == pages));
        UI.find(
                CTabFolder.class,
                "the editor",
                one -> one.getSelection() != null
                        && one.getSelection().getText().equals("Account chemistry"));
    }
}
