package org.batchdeck.workbench.internal.ui;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.RowView;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.MElementContainer;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspectiveStack;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.EPartService;

/** The areas and their views, as their fragments put them into the model: one perspective for each area. */
public final class Views implements Desk.Navigation {
    static final String PERSPECTIVES = "org.batchdeck.perspectives";

    private final IEclipseContext context;

    Views(IEclipseContext context) {
        this.context = context;
    }

    /** In the order of their {@code order} properties. */
    List<MPerspective> areas() {
        return stack().getChildren().stream()
                .sorted(Comparator.comparing(
                        area -> Objects.requireNonNullElse(area.getProperties().get("order"), "999"),
                        NaturalOrder::compare))
                .toList();
    }

    List<MPart> viewsOf(MPerspective area) {
        return partsIn(area).toList();
    }

    Optional<MPart> inFront() {
        return inFront(stack());
    }

    static Optional<MPart> inFront(MPerspectiveStack stack) {
        MUIElement element = stack;
        while (element instanceof MElementContainer<?> container) {
            element = container.getSelectedElement();
        }
        return element instanceof MPart part ? Optional.of(part) : Optional.empty();
    }

    /** The Overview belongs to the window, and needs neither a menu nor a heading to itself. */
    static boolean isWindowsOwn(MPerspective area) {
        return area.getTags().contains("window");
    }

    boolean isInFront(MPerspective area) {
        return area.equals(stack().getSelectedElement());
    }

    void show(MPerspective area) {
        parts().switchPerspective(area);
    }

    void show(MPart view) {
        stack().setSelectedElement(model().getPerspectiveFor(view));
        model().bringToTop(view);
        parts().activate(view);
    }

    @Override
    public boolean shows(String dataset) {
        // A cluster that has only history has no present rows to lead to.
        boolean live = context.get(Datasets.class)
                .find(dataset)
                .filter(found -> !found.parts().isEmpty())
                .isPresent();
        return viewOf(dataset).isPresent()
                && (!live || context.get(Desk.class).cluster().can(Capability.WATCH));
    }

    @Override
    public void open(Link link) {
        viewOf(link.dataset()).ifPresent(view -> {
            show(view);
            if (view.getObject() instanceof RowView rows) {
                rows.showRows(link.filter());
            }
        });
    }

    @Override
    public List<RowActions> rowActions() {
        Stream<RowActions> opening = context.get(Datasets.class).all().stream()
                .map(dataset -> new Editors.Opener(
                        dataset,
                        subject -> inFront()
                                .ifPresent(front ->
                                        new Editors(model(), parts(), context.get(Desk.class), front).open(subject))));
        return Stream.concat(opening, context.get(InstalledActions.class).all().stream())
                .toList();
    }

    private Optional<MPart> viewOf(String dataset) {
        return partsIn(stack())
                .filter(view -> dataset.equals(view.getProperties().get(RowView.DATASET)))
                .findFirst();
    }

    private static Stream<MPart> partsIn(MUIElement element) {
        if (element instanceof MElementContainer<?> container) {
            return container.getChildren().stream().flatMap(Views::partsIn);
        }
        return element instanceof MPart part && !Editors.isEditor(part) ? Stream.of(part) : Stream.empty();
    }

    private MWindow window() {
        return context.get(MApplication.class).getChildren().getFirst();
    }

    private MPerspectiveStack stack() {
        return (MPerspectiveStack) model().find(PERSPECTIVES, window());
    }

    private EModelService model() {
        return context.get(EModelService.class);
    }

    private EPartService parts() {
        return window().getContext().get(EPartService.class);
    }
}
