package org.batchdeck.resources.internal.queue.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.queue.QueueGate;
import org.batchdeck.resources.internal.queue.QueuesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.EntityEditor;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What is offered for selected queues. */
@Component
public final class QueueActions implements RowActions {
    private final Editors editors;

    @Activate
    public QueueActions(@Reference Editors editors) {
        this.editors = editors;
    }

    /** Resources &gt; New Queue. */
    public static final class Create {
        @Execute
        public void execute(Shell shell, Desk desk, Editors editors) {
            editor(desk, editors).create(shell, "Letters, digits and _.@+-", List::of);
        }
    }

    @Override
    public String dataset() {
        return QueuesDataset.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        EntityEditor editor = editor(desk, editors);
        Editing editing = editor.editing();
        String noun = editing.schema().noun();
        List<String> names = IntStream.range(0, rows.size())
                .mapToObj(row -> String.valueOf(rows.value(row, "name")))
                .toList();
        String whyNot = editing.whyNot(EditAction.Verb.MODIFY)
                .orElse(editing.schema().lacking().get(QueueSetting.STATE));
        List<Offer> offers = new ArrayList<>();
        for (QueueGate gate : QueueGate.values()) {
            if (IntStream.range(0, rows.size())
                    .anyMatch(row -> rows.value(row, "state") != gate.stateIn(editing.schema()))) {
                // A bare "Open" would be taken for the editor's, and so by a double click.
                offers.add(new Offer(
                        gate.phrase() + " to Jobs",
                        whyNot,
                        shell -> new ChangeDialog(desk, editors.changes(), editing.cluster())
                                .open(
                                        shell,
                                        gate.phrase() + " " + Words.named(noun, names),
                                        () -> List.of(editors.changes()
                                                .preview(editing.cluster(), gate.actions(editing, names))))));
            }
        }
        offers.addAll(editor.offers(() -> names));
        return offers;
    }

    private static EntityEditor editor(Desk desk, Editors editors) {
        return new EntityEditor(desk, editors.changes(), editors.of(desk.cluster(), Equipment.QUEUE, List.of()));
    }

    @Override
    public List<Offer> general(Desk desk) {
        EntityEditor editor = editor(desk, editors);
        return List.of(new Offer(
                "New…",
                editor.editing().whyNot(EditAction.Verb.CREATE).orElse(null),
                shell -> new Create().execute(shell, desk, editors)));
    }
}
