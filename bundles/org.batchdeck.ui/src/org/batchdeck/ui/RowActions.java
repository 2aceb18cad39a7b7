package org.batchdeck.ui;

import java.util.List;
import java.util.function.Consumer;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.look.Menus;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** What can be done to the selected rows of one dataset. Registered as a service, it fills the context menu and Details. */
public interface RowActions {
    /** The label of the offer that a double click, or Enter, takes. */
    String OPEN = "Open";

    String dataset();

    /** Called on the UI thread, so it only looks at the rows. */
    List<Offer> on(Table rows, Desk desk);

    /** What needs no selection, such as making a new row. It stands above the dataset's table. */
    default List<Offer> general(Desk desk) {
        return List.of();
    }

    /** @param whyNot why it is disabled, as a sentence; null when it is not */
    record Offer(String label, @Nullable String whyNot, Consumer<Shell> action) {
        public void addTo(Menus menu, Shell shell) {
            if (whyNot == null) {
                menu.item(label, () -> action.accept(shell));
            } else {
                menu.disabled(label, whyNot);
            }
        }
    }
}
