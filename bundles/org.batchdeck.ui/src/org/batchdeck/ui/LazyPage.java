package org.batchdeck.ui;

import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** A page that is built when it is first shown, and kept up to date only while it can be seen. */
public final class LazyPage {
    private LazyPage() {}

    /** @param content is given the page, which has a {@link FillLayout} */
    public static void fill(Composite page, Desk desk, Consumer<Composite> content) {
        page.setLayout(new FillLayout());
        page.setVisible(false);
        page.addListener(SWT.Show, event -> {
            if (page.getChildren().length == 0) {
                content.accept(page);
                page.layout();
            }
        });
        page.addListener(SWT.Hide, event -> desk.later(page, () -> desk.announce(Desk.Change.VIEWS)));
        page.addListener(SWT.Show, event -> desk.later(page, () -> desk.announce(Desk.Change.VIEWS)));
    }
}
