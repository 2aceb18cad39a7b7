package org.batchdeck.workbench.internal.ui;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.task.Rounds;
import org.batchdeck.connector.task.Tasks;
import org.batchdeck.connector.transport.Transports;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Look;
import org.batchdeck.workbench.internal.UtilizationHistory;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.internal.workbench.E4Workbench;
import org.eclipse.e4.ui.internal.workbench.swt.IEventLoopAdvisor;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.UIEvents;
import org.eclipse.e4.ui.workbench.lifecycle.PostContextCreate;
import org.eclipse.e4.ui.workbench.lifecycle.ProcessAdditions;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;

/** Sets up the desk before the window exists, and completes the model once the areas have added to it. */
@SuppressWarnings("restriction") // e4 has no public names for its event loop's advisor and its workspace
public final class LifeCycle {

    @PostContextCreate
    public void createDesk(IEclipseContext context, Display display, Opening opening, History history) {
        Views views = new Views(context);
        Desk desk = new Desk(display, opening.memory(), opening.cluster(), opening.zone(), views);
        context.set(Views.class, views);
        context.set(Desk.class, desk);
        context.set(UtilizationHistory.class, new UtilizationHistory(history));
        context.set(IEventLoopAdvisor.class, new IEventLoopAdvisor() {
            private final Set<String> told = new HashSet<>();

            @Override
            public void eventLoopIdle(Display idle) {
                idle.sleep();
            }

            @Override
            public void eventLoopException(Throwable thrown) {
                String sentence = Fault.of(thrown).sentence();
                // A defect in painting would otherwise open dialogs without end.
                if ((thrown instanceof Fault || told.add(sentence)) && !display.isDisposed()) {
                    display.asyncExec(() ->
                            MessageDialog.openError(display.getActiveShell(), "Batchdeck", Look.literal(sentence)));
                }
            }
        });
    }

    @ProcessAdditions
    public void completeModel(
            IEclipseContext context,
            MApplication application,
            EModelService model,
            IEventBroker events,
            Display display,
            Desk desk,
            Views views,
            Clusters clusters,
            Opening opening,
            Transports transports,
            Tasks tasks) {
        clusters.actAs(Role.WORKBENCH);
        // What the tasks achieve is in the dataset "collections".
        Rounds rounds = tasks.keepRunning(Role.WORKBENCH, clusters::opened, (cluster, sentence) -> {});
        display.disposeExec(rounds::close);
        // With nothing to save, e4 needs no workspace; given one, it would lock out a second workbench.
        context.remove(E4Workbench.INSTANCE_LOCATION);
        MWindow window = application.getChildren().getFirst();
        WindowState state = new WindowState(model, window, desk.memory());
        state.restore(display.getPrimaryMonitor().getClientArea());
        if (opening.firstStart()) {
            MUIElement welcome = model.find(Welcome.ID, window);
            welcome.setToBeRendered(true);
            welcome.getParent().setSelectedElement(welcome);
        }
        Themes themes = new Themes(display, desk, events);
        context.set(Themes.class, themes);
        new AreaMenus(model, window).add(views, themes);
        events.subscribe(UIEvents.UILifeCycle.APP_STARTUP_COMPLETE, event -> {
            if (window.getWidget() instanceof Shell shell) {
                transports.askThrough(new DialogPrompter(shell, desk));
                new ProfileFollower(shell, desk, clusters).run();
                desk.on(Desk.Change.ZONE, shell, () -> rebuild(views));
            }
        });
        events.subscribe(UIEvents.UILifeCycle.APP_SHUTDOWN_STARTED, event -> state.save());
        events.subscribe(UIEvents.ElementContainer.TOPIC_SELECTEDELEMENT, event -> {
            if (window.getWidget() instanceof Shell shell) {
                desk.later(shell, () -> desk.announce(Desk.Change.VIEWS));
            }
        });
    }

    /** A view lays out its periods and axes in the zone that it was created with. */
    private static void rebuild(Views views) {
        Optional<MPart> front = views.inFront();
        List<MPart> built = views.areas().stream()
                .flatMap(area -> views.viewsOf(area).stream())
                .filter(view -> view.getObject() != null)
                .toList();
        for (MPart view : built) {
            MUIElement selected = view.getParent().getSelectedElement();
            view.setToBeRendered(false);
            view.setToBeRendered(true);
            view.getParent().setSelectedElement(selected);
        }
        front.ifPresent(views::show);
    }
}
