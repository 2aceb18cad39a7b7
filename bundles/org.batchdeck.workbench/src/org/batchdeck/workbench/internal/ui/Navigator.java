package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Map;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Face;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

/** Every installed view, under its area. */
public final class Navigator {
    private final Tree tree;
    private final Map<MPart, TreeItem> items = new HashMap<>();

    @Inject
    public Navigator(Composite parent, Desk desk, Views views) {
        tree = new Tree(parent, SWT.SINGLE | SWT.FULL_SELECTION);
        for (MPerspective area : views.areas()) {
            TreeItem heading = area.getTags().contains("window") ? null : new TreeItem(tree, SWT.NONE);
            for (MPart view : views.viewsOf(area)) {
                TreeItem item = heading == null ? new TreeItem(tree, SWT.NONE) : new TreeItem(heading, SWT.NONE);
                item.setText(view.getLabel());
                item.setImage(view.getIconURI() == null ? null : desk.look().icon(view.getIconURI()));
                item.setData(view);
                items.put(view, item);
            }
            if (heading != null) {
                heading.setText(area.getLabel());
                heading.setFont(desk.look().font(Face.STRONG));
                heading.setExpanded(true);
            }
        }
        for (int type : new int[] {SWT.Selection, SWT.DefaultSelection}) {
            tree.addListener(type, event -> {
                if (event.item != null && event.item.getData() instanceof MPart view) {
                    views.show(view, type == SWT.DefaultSelection);
                }
            });
        }
        Runnable follow = () -> views.inFront().map(items::get).ifPresent(tree::setSelection);
        desk.on(Desk.Change.VIEWS, tree, follow);
        follow.run();
    }

    @Focus
    public void focus() {
        tree.setFocus();
    }
}
