package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.core.contexts.ContextInjectionFactory;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.modeling.IWindowCloseHandler;
import org.eclipse.swt.widgets.Composite;

/** The bar under the menu: which cluster, how fresh it is, and the areas. */
public final class TopBar {
    @Inject
    public TopBar(Composite parent, MWindow window, Desk desk, Changes changes, Views views) {
        Look look = desk.look();
        Composite bar = Grids.grid(parent, 6, 5, 8);
        desk.setWindow(bar.getShell());
        new ClusterBar(bar, window.getContext(), window::setLabel);
        Composite switcher = Grids.grid(bar, views.areas().size(), 0, 2);
        for (MPerspective area : views.areas()) {
            Chip chip = Chip.button(switcher, look, area.getLabel(), () -> views.show(area));
            chip.setChosen(views.isInFront(area));
            desk.on(Desk.Change.VIEWS, chip, () -> chip.setChosen(views.isInFront(area)));
        }

        Look.on(
                Ink.SURFACE,
                Chip.button(
                                bar,
                                look,
                                "Search  Ctrl+3",
                                () -> ContextInjectionFactory.invoke(new Search(), Execute.class, window.getContext()))
                        .ink(Ink.MUTED));

        Runnable remember = () ->
                desk.memory().put(Launcher.CLUSTER_KEY, desk.cluster().origin().name());
        desk.on(Desk.Change.CLUSTER, bar, remember);
        remember.run();
        window.getContext().set(IWindowCloseHandler.class, closing -> Quit.isAgreed(desk, changes));
    }
}
