package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.widgets.Composite;

/** Every installed view, under its area. */
public final class Navigator {
    private final Scroller scroller;

    @Inject
    public Navigator(Composite parent, Desk desk, Views views) {
        Look look = desk.look();
        scroller = new Scroller(parent, 6, 1);
        for (MPerspective area : views.areas()) {
            if (!Views.isWindowsOwn(area)) {
                Chip heading = Chip.text(scroller.content(), look, area.getLabel())
                        .face(Face.SMALL)
                        .ink(Ink.MUTED);
                GridDataFactory.fillDefaults().indent(8, 10).applyTo(heading);
            }
            for (MPart view : Welcome.others(views.viewsOf(area))) {
                Chip entry = Grids.wide(Chip.button(scroller.content(), look, view.getLabel(), () -> views.show(view)));
                entry.icon(view.getIconURI() == null ? null : look.icon(view.getIconURI()));
                Runnable follow = () ->
                        entry.setChosen(views.inFront().filter(view::equals).isPresent());
                desk.on(Desk.Change.VIEWS, entry, follow);
                follow.run();
            }
        }
    }

    @Focus
    public void focus() {
        scroller.content().setFocus();
    }
}
