package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CredentialsTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void anAccountIsCreatedFoundInTheTreeAndDeleted() {
        UI.switchTo("demo");
        UI.menu("Organization", "Credentials");
        UI.table();
        UI.screenshot("Credentials");
        UI.dropDown(UI.chip("New…"), "Account");
        UI.fill("entity-names", "optics");
        Combo queues = UI.find(
                Combo.class,
                "the queues to choose from",
                combo -> "queue-list".equals(combo.getData("id")) && combo.getItemCount() > 1);
        UI.fill("parent", "physics");
        UI.fill("queue-list", "gpu");
        UI.ui(() -> queues.getText());
        UI.ui(() -> {
            queues.setText(queues.getItem(0));
            queues.notifyListeners(SWT.Selection, new Event());
            return true;
        });
        UI.await("the choice to join the first", () -> queues.getText().equals("gpu," + queues.getItem(0)));
        UI.screenshot("Credential-new");
        UI.press(UI.chip("Administration"));
        UI.fill("mail", "optics");
        UI.sees("is not one address");
        UI.fill("mail", "optics@example.org");
        UI.button("Continue");
        run();

        UI.menu("Organization", "Tree");
        UI.filter("name:optics");
        NatTable tree = shows("account university", "account natural-sciences", "account physics", "account optics");
        UI.click(tree, 1, 4);
        key(tree, SWT.ARROW_LEFT);
        key(tree, SWT.ARROW_LEFT);
        shows("account university", "account natural-sciences", "account physics");
        key(tree, SWT.ARROW_RIGHT);
        shows("account university", "account natural-sciences", "account physics", "account optics");
        key(tree, SWT.ARROW_RIGHT);
        UI.sees("Credential account optics");
        key(tree, SWT.CR);
        UI.sees("optics@example.org (kept by Batchdeck)");
        UI.sees("physics (set here)");
        UI.sees("(inherited from account ");
        UI.press(UI.chip("Delete…"));
        run();
        UI.menu("Organization", "Tree");
        UI.sees("Nothing matches");
        UI.filter("");
        UI.table();
        UI.screenshot("Credential-tree");
    }

    @Test
    void searchLeadsToAnAccountWhoseEditorTellsOfItAndCanKeepItOutOfRankings() {
        UI.switchTo("demo");
        UI.menu("Window", "Search");
        UI.fill("search", "account chemistry");
        Control hits = UI.find(
                org.eclipse.swt.widgets.List.class,
                "the account",
                list -> list.indexOf("Credential account chemistry") == 0);
        UI.send(hits, SWT.DefaultSelection, event -> {});
        UI.click(shows("account chemistry"), 2, 1);
        UI.press(UI.chip("Open"));
        UI.sees("(set here)");
        UI.screenshot("Credential-editor");
        Control tabs = UI.ui(UI.chip("Members")::getParent);
        for (String page : new String[] {"Limits:Taken", "Members:Credential", "Jobs:Job", "Usage:Past share"}) {
            String[] words = page.split(":");
            UI.press(UI.find(Chip.class, page, chip -> chip.text().equals(words[0]) && chip.getParent() == tabs));
            UI.find(
                    NatTable.class,
                    page,
                    table -> Workbench.rowsOf(table).stream().anyMatch(row -> row.containsKey(words[1])));
            UI.screenshot("Credential-" + words[0]);
        }

        Map<Object, Object> named = jobsByAccount();
        UI.press(UI.chip("Edit…"));
        UI.press(UI.find(
                Chip.class,
                "the tab",
                chip -> chip.text().equals("Administration") && chip.getShell() != tabs.getShell()));
        Button flag = UI.find(Button.class, "the flag", button -> "no-statistics".equals(button.getData("id")));
        UI.send(flag, SWT.Selection, event -> flag.setSelection(true));
        UI.screenshot("Credential-edit");
        UI.button("Continue");
        UI.button("Run");
        UI.sees(" done.");
        Map<Object, Object> folded = jobsByAccount();
        UI.button("Undo…");
        run();
        assertTrue(named.containsKey("chemistry"));
        named.put("(others)", named.remove("chemistry"));
        assertEquals(named, folded);
        UI.menu("Organization", "Credentials");
        UI.filter("");
    }

    /** Of a day that is over, so that the demo's clock changes nothing. */
    private static Map<Object, Object> jobsByAccount() {
        Instant today = Instant.now().truncatedTo(ChronoUnit.DAYS);
        Table ranking = Workbench.service(Datasets.class)
                .read(
                        "ranking",
                        new Request(
                                List.of(Workbench.service(Clusters.class)
                                        .find("demo")
                                        .orElseThrow()),
                                new Period(today.minus(Duration.ofDays(9)), today.minus(Duration.ofDays(2))),
                                ZoneOffset.UTC,
                                Map.of("by", "account", "metric", "jobs")));
        Map<Object, Object> jobs = new HashMap<>();
        IntStream.range(0, ranking.size())
                .forEach(row -> jobs.put(ranking.value(row, "name"), ranking.value(row, "value")));
        return jobs;
    }

    private static NatTable shows(String... credentials) {
        return UI.find(
                NatTable.class,
                String.join(", ", credentials),
                table -> Arrays.equals(
                        credentials,
                        Workbench.rowsOf(table).stream()
                                .map(row -> row.get("Credential"))
                                .toArray()));
    }

    private static void key(NatTable table, int code) {
        UI.send(table, SWT.KeyDown, event -> event.keyCode = code);
    }

    private static void run() {
        UI.button("Run");
        UI.sees(" done.");
        UI.button("Close");
    }
}
