package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.Map;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.widgets.Composite;

/** The installed areas. The one in front shows its views. */
public final class Navigator {
    private final Scroller scroller;

    @Inject
    public Navigator(Composite parent, Desk desk, Views views) {
        Look look = desk.look();
        scroller = new Scroller(parent, 6, 1);
        for (MPerspective area : views.areas()) {
            boolean folds = !Views.isWindowsOwn(area);
            Chip heading = folds
                    ? Grids.wide(Chip.button(scroller.content(), look, area.getLabel(), () -> views.show(area)))
                            .face(Face.STRONG)
                    : null;
            Map<MPart, Chip> entries = new LinkedHashMap<>();
            for (MPart view : Welcome.others(views.viewsOf(area))) {
                Chip entry = Grids.wide(Chip.button(scroller.content(), look, view.getLabel(), () -> views.show(view)));
                entry.icon(view.getIconURI() == null ? null : look.icon(view.getIconURI()));
                entries.put(view, entry);
            }
            Runnable follow = () -> {
                boolean open = !folds || views.isInFront(area);
                entries.forEach((view, entry) -> {
                    entry.setChosen(views.inFront().filter(view::equals).isPresent());
                    Grids.show(entry, open);
                });
                if (heading != null) {
                    heading.text((open ? "▾ " : "▸ ") + area.getLabel());
                }
                scroller.fit();
            };
            desk.on(Desk.Change.VIEWS, scroller.content(), follow);
            follow.run();
        }
    }

    @Focus
    public void focus() {
        scroller.content().setFocus();
    }
}
