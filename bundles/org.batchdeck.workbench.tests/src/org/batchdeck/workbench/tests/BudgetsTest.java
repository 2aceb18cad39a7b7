package org.batchdeck.workbench.tests;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.model.Part;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BudgetsTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aBudgetIsCreatedPushedEditedLiftedAndDeleted() {
        UI.switchTo("demo");
        UI.menu("Organization", "Budgets");
        NatTable table = UI.table();
        UI.screenshot("Budgets");
        UI.press(UI.chip("New Budget…"));
        UI.fill("account", "astronomy");
        UI.fill("amount", "900000");
        UI.fill("from", "last-month");
        UI.screenshot("Budgets-new");
        run("Continue");
        UI.filter("name:astronomy");
        awaitRow(table, row -> row.get("Used") instanceof BigDecimal used && used.signum() > 0);
        UI.click(table, 1, 1);
        UI.press(UI.chip("Push to Scheduler…"));
        UI.sees("EUR a core-hour (the account's mean over 30 days)");
        UI.screenshot("Budgets-push");
        run();
        UI.sees("in-step");
        UI.press(UI.chip("Edit…"));
        UI.fill("amount", "45000");
        run("Continue");
        UI.sees("has drifted from the budget of astronomy");
        UI.press(UI.chip("Lift Cap…"));
        run();
        Cluster demo = Workbench.service(Clusters.class).get("demo");
        Assertions.assertNull(CapAction.leftTo("astronomy", demo.fresh(Set.of(Part.LIMITS))));
        UI.press(UI.chip("Delete…"));
        run();
        UI.filter("name:chemistry");
        awaitRow(table, row -> "chemistry".equals(row.get("Budget")));
        UI.click(table, 1, 1);
        UI.press(UI.chip("Open"));
        UI.press(UI.chip("Burn-down"));
        UI.sees("Left of budget chemistry, in EUR");
        UI.screenshot("Budgets-burn-down");
        UI.menu("Organization", "Credentials");
        UI.filter("kind:account budget:genomics balance-unit:EUR");
        NatTable accounts = UI.table();
        awaitRow(accounts, row -> row.containsValue("account genomics"));
        UI.click(accounts, 1, 1);
        UI.press(UI.chip("Open"));
        UI.sees("Current use");
        UI.press(UI.chip("Budget"));
        UI.sees("Left of budget genomics, in EUR");
        awaitRow(UI.table(), row -> "genomics".equals(row.get("Budget")));
        UI.menu("Window", "Dark");
        UI.screenshot("Budgets-account-Dark");
        UI.menu("Window", "Light");
        for (String view : List.of("Credentials", "Budgets")) {
            UI.menu("Organization", view);
            UI.filter("");
        }
    }

    private static void awaitRow(NatTable table, Predicate<Map<Object, Object>> wanted) {
        UI.await(
                "the budget's row",
                () -> table.getRowCount() == 2
                        && wanted.test(Workbench.rowsOf(table).getFirst()));
    }

    private static void run(String... first) {
        Stream.of(first).forEach(UI::button);
        UI.button("Run");
        UI.sees(": done");
        UI.button("Close");
    }
}
