package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.List;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.e4.core.contexts.ContextInjectionFactory;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.swt.widgets.Composite;

/** The page for a first start. */
public final class Welcome {
    static final String ID = "org.batchdeck.welcome.view";

    /** Help &gt; Welcome. */
    public static final class Show {
        @Execute
        public void execute(MApplication application, EModelService model, Views views) {
            MPart page = (MPart) model.find(ID, application);
            page.setToBeRendered(true);
            views.show(page);
        }
    }

    private final Scroller scroller;
    private final Look look;

    @Inject
    public Welcome(
            Composite parent, MPart part, IEclipseContext context, Desk desk, Clusters clusters, EPartService parts) {
        look = desk.look();
        scroller = new Scroller(parent, 36, 14);
        Composite page = scroller.content();
        Chip.text(page, look, "Welcome to Batchdeck").face(Face.HUGE);
        Grids.wide(
                look.paragraph(
                        page,
                        Ink.MUTED,
                        "Watch a batch cluster, change it safely, and account for its use. Help > Welcome brings this page back."));
        card(
                "Explore the demo",
                "A simulated cluster with jobs, users and history. Nothing that you do there touches a real machine.",
                () -> desk.inBackground(page, () -> clusters.get(Clusters.DEMO), demo -> {
                    desk.show(demo);
                    parts.hidePart(part);
                }));
        card(
                "Add a cluster",
                "On this machine, over SSH, or from a saved snapshot. Each change is previewed before it runs.",
                () -> ContextInjectionFactory.invoke(new AddCluster(), Execute.class, context));
        card(
                "Import history",
                "Load accounting output, and see usage and reports without connecting to anything.",
                () -> ContextInjectionFactory.invoke(new ImportHistory(), Execute.class, context));
        desk.on(Desk.Change.CLUSTER, page, () -> desk.later(page, () -> parts.hidePart(part)));
    }

    /** The page is in no list of views. */
    static List<MPart> others(List<MPart> views) {
        return views.stream().filter(view -> !ID.equals(view.getElementId())).toList();
    }

    @Focus
    public void focus() {
        scroller.content().setFocus();
    }

    private void card(String title, String words, Runnable action) {
        Composite card = Grids.wide(Look.on(Ink.RAISED, Grids.grid(scroller.content(), 1, 16, 4)));
        Chip.text(card, look, title).face(Face.TITLE).action(action);
        Grids.wide(look.paragraph(card, Ink.TEXT, words));
    }
}
