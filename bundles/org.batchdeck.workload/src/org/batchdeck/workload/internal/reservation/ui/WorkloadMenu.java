package org.batchdeck.workload.internal.reservation.ui;

import jakarta.inject.Inject;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.commands.MCommand;
import org.eclipse.e4.ui.model.application.ui.menu.MHandledMenuItem;
import org.eclipse.e4.ui.model.application.ui.menu.MMenu;
import org.eclipse.e4.ui.model.application.ui.menu.MMenuElement;
import org.eclipse.e4.ui.model.application.ui.menu.MMenuFactory;

/** Lists this area's commands in its menu. The window makes that menu at its start, so no fragment can name it. */
public final class WorkloadMenu {

    @Inject
    public WorkloadMenu(MApplication application) {
        for (MMenuElement element :
                application.getChildren().getFirst().getMainMenu().getChildren()) {
            if (element instanceof MMenu menu
                    && "Workload".equals(menu.getLabel().replace("&", ""))) {
                menu.getChildren().add(MMenuFactory.INSTANCE.createMenuSeparator());
                application.getCommands().stream()
                        .filter(command -> command.getElementId().startsWith("org.batchdeck.workload."))
                        .forEach(command -> menu.getChildren().add(itemFor(command)));
            }
        }
    }

    private static MHandledMenuItem itemFor(MCommand command) {
        MHandledMenuItem item = MMenuFactory.INSTANCE.createHandledMenuItem();
        item.setElementId(command.getElementId() + ".item");
        item.setCommand(command);
        return item;
    }
}
