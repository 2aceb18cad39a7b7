package org.batchdeck.ui.look;

import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** Fills a pop-up menu, which lives only while it shows. */
public final class Menus {
    private final Menu menu;

    private Menus(Menu menu) {
        this.menu = menu;
    }

    /** @param at in the display's coordinates */
    public static void show(Control owner, Point at, Consumer<Menus> fill) {
        Menu menu = new Menu(owner);
        fill.accept(new Menus(menu));
        // An item's selection arrives after the menu has hidden, so the menu must outlive that.
        menu.addListener(SWT.Hide, event -> event.display.asyncExec(menu::dispose));
        menu.setLocation(at);
        menu.setVisible(true);
    }

    public void item(String text, Runnable action) {
        add(SWT.PUSH, text, action);
    }

    /** An item that cannot be chosen, and says why. */
    public void disabled(String text, String why) {
        add(SWT.PUSH, text + " (" + why + ")", () -> {}).setEnabled(false);
    }

    public void check(String text, boolean checked, Runnable action) {
        add(SWT.CHECK, text, action).setSelection(checked);
    }

    public void separator() {
        if (menu.getItemCount() > 0 && (menu.getItem(menu.getItemCount() - 1).getStyle() & SWT.SEPARATOR) == 0) {
            new MenuItem(menu, SWT.SEPARATOR);
        }
    }

    public Menus submenu(String text) {
        MenuItem item = new MenuItem(menu, SWT.CASCADE);
        item.setText(Look.literal(text));
        item.setMenu(new Menu(item));
        return new Menus(item.getMenu());
    }

    private MenuItem add(int style, String text, Runnable action) {
        MenuItem item = new MenuItem(menu, style);
        item.setText(Look.literal(text));
        item.addListener(SWT.Selection, event -> event.display.asyncExec(action));
        return item;
    }
}
