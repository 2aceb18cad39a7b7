package org.batchdeck.workbench.internal.ui;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.batchdeck.workbench.internal.UtilizationHistory;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.services.contributions.IContributionFactory;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;

/** Another window on a cluster of its own, with any of the views. It shares the logins, so nothing is asked twice. */
@SuppressWarnings("restriction") // e4's way to create a part's object from its address
final class SideWindow implements Desk.Navigation {
    private static final String BODY = "body";

    private final Views views;
    private final IEclipseContext context;
    private final Desk desk;
    private final CTabFolder tabs;

    SideWindow(IEclipseContext from, Cluster cluster) {
        views = from.get(Views.class);
        context = from.get(MApplication.class).getContext().createChild("side window");
        desk = from.get(Desk.class).beside(cluster, this);
        Shell shell = new Shell(Display.getCurrent());
        desk.setWindow(shell);
        context.set(Desk.class, desk);
        context.set(Shell.class, shell);
        // So that e4's key bindings act on this window's cluster.
        shell.setData("org.eclipse.e4.ui.shellContext", context);
        shell.addListener(SWT.Dispose, event -> context.dispose());
        Shell main = desk.all().getFirst().window();
        shell.setImages(main.getImages());
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(shell);
        Composite bar = Grids.wide(Grids.grid(shell, 5, 5, 8));
        new ClusterBar(bar, context, shell::setText);
        Chip.menu(
                bar,
                desk.look(),
                "Views",
                menu -> listed().forEach(view -> menu.item(view.getLabel(), () -> show(view))));
        SashForm panels = Grids.filling(new SashForm(shell, SWT.HORIZONTAL));
        tabs = new CTabFolder(panels, SWT.NONE);
        tabs.addListener(SWT.Selection, event -> desk.later(tabs, () -> desk.announce(Desk.Change.VIEWS)));
        new Details(Look.on(Ink.SURFACE, filled(panels)), desk);
        panels.setWeights(7, 3);
        new StatusLine(
                Grids.wide(filled(shell)),
                desk,
                context.get(UtilizationHistory.class),
                context.get(Clusters.class),
                context.get(Changes.class));
        desk.on(Desk.Change.ZONE, tabs, () -> Stream.of(tabs.getItems()).forEach(this::fill));
        Rectangle screen = main.getMonitor().getClientArea();
        int width = Math.min(screen.width, Math.max(screen.width / 2, 56 * Strokes.lineHeight(shell)));
        shell.setBounds(screen.x + screen.width - width, screen.y, width, screen.height);
        shell.open();
        show(views.inFront().filter(listed()::contains).orElse(listed().getFirst()));
        new ProfileFollower(shell, desk, context.get(Clusters.class)).run();
    }

    @Override
    public boolean shows(String dataset) {
        return viewOf(dataset).isPresent()
                && (desk.cluster().can(Capability.WATCH)
                        || context.get(Datasets.class)
                                .find(dataset)
                                .filter(found -> !found.parts().isEmpty())
                                .isEmpty());
    }

    @Override
    public void open(Link link) {
        viewOf(link.dataset()).ifPresent(view -> {
            if (show(view).getControl().getData() instanceof RowView rows) {
                rows.showRows(link.filter());
            }
        });
    }

    @Override
    public List<RowActions> rowActions() {
        return views.rowActions().stream()
                .map(actions -> actions instanceof Editors.Opener opener
                        ? new Editors.Opener(opener.source(), this::edit)
                        : actions)
                .toList();
    }

    private void edit(Subject subject) {
        MPart part = context.get(EModelService.class).createModelElement(MPart.class);
        part.setLabel(Look.literal(Words.oneLine(subject.title())));
        part.setContributionURI("bundleclass://org.batchdeck.workbench/" + RowEditor.class.getName());
        part.getTransientData().put(RowEditor.SUBJECT, subject);
        CTabItem tab = show(part);
        desk.on(Desk.Change.CLUSTER, tab, tab::dispose);
    }

    private List<MPart> listed() {
        return views.areas().stream()
                .flatMap(area -> Welcome.others(views.viewsOf(area)).stream())
                .toList();
    }

    private Optional<MPart> viewOf(String dataset) {
        return listed().stream()
                .filter(view -> dataset.equals(view.getProperties().get(RowView.DATASET)))
                .findFirst();
    }

    private CTabItem show(MPart view) {
        CTabItem tab = Stream.of(tabs.getItems())
                .filter(item -> view.equals(item.getData()))
                .findFirst()
                .orElseGet(() -> {
                    CTabItem added = new CTabItem(tabs, SWT.CLOSE);
                    added.setText(view.getLabel());
                    added.setData(view);
                    added.addListener(
                            SWT.Dispose,
                            event -> Optional.ofNullable((Control) added.getData(BODY))
                                    .ifPresent(Control::dispose));
                    fill(added);
                    return added;
                });
        tabs.setSelection(tab);
        desk.announce(Desk.Change.VIEWS);
        return tab;
    }

    private void fill(CTabItem tab) {
        Control old = tab.getControl();
        MPart view = (MPart) tab.getData();
        Composite body = filled(tabs);
        IEclipseContext own = context.createChild();
        own.set(Composite.class, body);
        own.set(MPart.class, view);
        body.addListener(SWT.Dispose, event -> own.dispose());
        body.setData(context.get(IContributionFactory.class).create(view.getContributionURI(), own));
        tab.setControl(body);
        tab.setData(BODY, body);
        Optional.ofNullable(old).ifPresent(Control::dispose);
    }

    private static Composite filled(Composite parent) {
        Composite composite = new Composite(parent, SWT.NONE);
        composite.setLayout(new FillLayout());
        return composite;
    }
}
