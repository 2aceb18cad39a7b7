package org.batchdeck.workbench.internal.ui;

import java.util.List;
import java.util.function.Consumer;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MPartStack;
import org.eclipse.e4.ui.model.application.ui.basic.MStackElement;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.swt.widgets.Control;

/** Opens editors as tabs beside the view in front. They close with their cluster, since an id means nothing in another. */
record Editors(EModelService model, EPartService parts, Desk desk, MPart front) {
    /** "Open", for one row of a dataset whose rows have editors. */
    record Opener(Dataset source, Consumer<Subject> open) implements RowActions {
        @Override
        public String dataset() {
            return source.id();
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return rows.size() > 1
                    ? List.of()
                    : source.subjectOf(rows).stream()
                            .map(subject -> new Offer(OPEN, null, shell -> open.accept(subject)))
                            .toList();
        }
    }

    static boolean isEditor(MPart part) {
        return part.getTransientData().containsKey(RowEditor.SUBJECT);
    }

    void open(Subject subject) {
        MUIElement stack = front.getParent();
        if (!(stack instanceof MPartStack tabs)) {
            return;
        }
        for (MStackElement tab : tabs.getChildren()) {
            if (tab instanceof MPart part
                    && subject.equals(part.getTransientData().get(RowEditor.SUBJECT))) {
                parts.activate(part);
                return;
            }
        }
        MPart part = model.createModelElement(MPart.class);
        part.setElementId("org.batchdeck.editor");
        part.setLabel(Look.literal(Words.oneLine(subject.title())));
        part.setIconURI(front.getIconURI());
        part.setCloseable(true);
        part.getTags().add(EPartService.REMOVE_ON_HIDE_TAG);
        part.setContributionURI("bundleclass://org.batchdeck.workbench/" + RowEditor.class.getName());
        part.getTransientData().put(RowEditor.SUBJECT, subject);
        tabs.getChildren().add(part);
        parts.activate(part);
        if (part.getWidget() instanceof Control control) {
            String cluster = desk.cluster().name();
            desk.on(Desk.Change.CLUSTER, control, () -> {
                if (!desk.cluster().name().equals(cluster)) {
                    desk.later(control, () -> parts.hidePart(part, true));
                }
            });
        }
    }
}
