package org.batchdeck.workbench.tests;

import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoleTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aRoleIsAssignedAndShownInTheStatusLine() {
        UI.switchTo("demo");
        UI.menu("Organization", "Permissions");
        UI.press(UI.chip("Edit Roles…"));
        UI.sees("Open and close queues");
        UI.screenshot("Roles-edit");
        UI.button("Cancel");
        UI.screenshot("Permissions");
        UI.menu("Organization", "Roles");
        UI.press(UI.chip("Assign Role…"));
        UI.fill("names", "bio01");
        UI.fill("role", "help-desk");
        UI.button("Continue");
        UI.button("Run");
        NatTable table = UI.table();
        UI.await(
                "the holder",
                () -> Workbench.rowsOf(table).stream().anyMatch(row -> "help-desk".equals(row.get("Role"))));
        UI.sees(" · administrator · ");
        UI.screenshot("Roles");
        UI.button("Undo…");
        UI.button("Run");
        UI.sees("bio01: done");
        UI.button("Close");
    }
}
