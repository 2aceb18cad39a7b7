package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.commands.MCommand;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MPartStack;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.model.application.ui.menu.ItemType;
import org.eclipse.e4.ui.model.application.ui.menu.MDirectMenuItem;
import org.eclipse.e4.ui.model.application.ui.menu.MHandledMenuItem;
import org.eclipse.e4.ui.model.application.ui.menu.MMenu;
import org.eclipse.e4.ui.model.application.ui.menu.MMenuElement;
import org.eclipse.e4.ui.model.application.ui.menu.MMenuItem;
import org.eclipse.e4.ui.model.application.ui.menu.MMenuSeparator;
import org.eclipse.e4.ui.workbench.modeling.EModelService;

/** Adds to the main menu what the model's files cannot know: a menu for each installed area, and the themes. */
record AreaMenus(EModelService model, MWindow window) {

    void add(Views views, Themes themes) {
        List<MMenuElement> bar = window.getMainMenu().getChildren();
        MMenu windowMenu = (MMenu) model.find("org.batchdeck.menu.window", window.getMainMenu());
        for (MPerspective area : views.areas()) {
            MMenu menu = Views.isWindowsOwn(area) ? windowMenu : menu(area.getLabel());
            Welcome.others(views.viewsOf(area)).forEach(view -> item(menu, view.getLabel(), () -> views.show(view)));
            if (!menu.equals(windowMenu)) {
                addCommands(menu, area);
                bar.add(bar.indexOf(windowMenu), menu);
            }
        }
        windowMenu.getChildren().add(model.createModelElement(MMenuSeparator.class));
        for (String id : WindowState.SIDES) {
            MPartStack panel = (MPartStack) model.find(id, window);
            MDirectMenuItem item = item(
                    windowMenu,
                    ((MPart) panel.getChildren().getFirst()).getLabel(),
                    () -> panel.setVisible(!panel.isVisible()));
            item.setType(ItemType.CHECK);
            item.setSelected(panel.isVisible());
        }
        windowMenu.getChildren().add(model.createModelElement(MMenuSeparator.class));
        for (Themes.Theme theme : Themes.Theme.values()) {
            MDirectMenuItem item = item(windowMenu, theme.label(), () -> themes.choose(theme));
            item.setType(ItemType.RADIO);
            themes.follow(chosen -> item.setSelected(theme == chosen));
        }
    }

    /** An area's commands are those whose ids start with its own. */
    private void addCommands(MMenu menu, MPerspective area) {
        List<MCommand> commands = ((MApplication) (MUIElement) window.getParent())
                .getCommands().stream()
                        .filter(command -> command.getElementId().startsWith(area.getElementId() + "."))
                        .toList();
        if (!commands.isEmpty()) {
            menu.getChildren().add(model.createModelElement(MMenuSeparator.class));
        }
        for (MCommand command : commands) {
            MHandledMenuItem item = model.createModelElement(MHandledMenuItem.class);
            item.setElementId(command.getElementId() + ".item");
            item.setCommand(command);
            menu.getChildren().add(item);
        }
    }

    private MMenu menu(String label) {
        MMenu menu = model.createModelElement(MMenu.class);
        menu.setLabel(label);
        return menu;
    }

    private MDirectMenuItem item(MMenu menu, String label, Runnable action) {
        MDirectMenuItem item = model.createModelElement(MDirectMenuItem.class);
        item.setLabel(label);
        item.setObject(new Chosen(action));
        menu.getChildren().add(item);
        return item;
    }

    /** What e4 calls for an item. It also calls a radio item that has just been turned off. */
    public record Chosen(Runnable action) {
        @Execute
        public void execute(MMenuItem item) {
            if (item.getType() != ItemType.RADIO || item.isSelected()) {
                action.run();
            }
        }
    }
}
