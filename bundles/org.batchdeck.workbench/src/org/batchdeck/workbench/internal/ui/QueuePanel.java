package org.batchdeck.workbench.internal.ui;

import java.util.List;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.ChangeQueue;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.TypedCommand;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** The changes that wait for the shown cluster. It takes no room while there are none. */
final class QueuePanel {
    private static final int ROWS_SHOWN = 4;
    private static final int LINE_SHOWN = 200;

    private final Desk desk;
    private final Changes changes;
    private final Composite frame;
    private final Chip heading;
    private final Scroller rows;

    QueuePanel(Composite parent, Desk desk, Changes changes) {
        this.desk = desk;
        this.changes = changes;
        frame = Grids.wide(Look.on(Ink.RAISED, Grids.grid(parent, 2, 6, 4)));
        heading = Grids.wide(Chip.text(frame, desk.look(), "").face(Face.STRONG));
        Look.on(Ink.WINDOW, Chip.button(frame, desk.look(), "Run All…", this::runAll));
        rows = new Scroller(frame, 0, 0);
        desk.on(Desk.Change.QUEUE, frame, this::show);
        desk.on(Desk.Change.CLUSTER, frame, this::show);
        show();
    }

    private void show() {
        Cluster cluster = desk.cluster();
        List<ChangeQueue.Waiting> all = changes.queue(cluster).all();
        heading.text(Words.count(all.size(), "change") + " queued for " + cluster.name());
        Grids.empty(rows.content());
        int height = 0;
        for (ChangeQueue.Waiting one : all) {
            Composite row = Grids.wide(Grids.grid(rows.content(), 4, 1, 10));
            Chip.text(row, desk.look(), one.typed() ? "Typed or edited" : one.title());
            String lines = one.calls().stream().map(cluster::lineFor).collect(Collectors.joining("; "));
            Grids.wide(Chip.text(
                            row,
                            desk.look(),
                            Words.oneLine(lines.length() > LINE_SHOWN ? lines.substring(0, LINE_SHOWN) + "…" : lines))
                    .ink(Ink.MUTED));
            Chip.button(row, desk.look(), "Edit…", () -> edit(cluster, one));
            Chip.button(row, desk.look(), "Remove", () -> {
                changes.queue(cluster).remove(one);
                desk.later(frame, () -> desk.announce(Desk.Change.QUEUE));
            });
            height = row.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
        }
        GridDataFactory.fillDefaults()
                .span(2, 1)
                .hint(1, height * Math.min(all.size(), ROWS_SHOWN))
                .applyTo(rows.frame());
        Grids.show(frame, !all.isEmpty());
        frame.getParent().layout(true, true);
        rows.fit();
    }

    private void runAll() {
        Cluster cluster = desk.cluster();
        Changes.locked(cluster).ifPresent(why -> {
            throw Fault.failed(why);
        });
        new ChangeDialog(desk, changes, cluster)
                .open(frame.getShell(), "Run the Queue", () -> changes.previewQueue(cluster));
    }

    private void edit(Cluster cluster, ChangeQueue.Waiting one) {
        one.whyNotEdited(cluster).ifPresent(why -> {
            throw Fault.failed(why);
        });
        String prefix = cluster.profile().privilege();
        String variables = one.calls().stream()
                .flatMap(call -> call.environment().entrySet().stream())
                .map(Object::toString)
                .distinct()
                .sorted()
                .collect(Collectors.joining(" "));
        List<FormField> fields = List.of(
                FormField.of(
                                FormField.Kind.LINES,
                                "commands",
                                "Commands",
                                "One on each line, with no shell."
                                        + (variables.isEmpty() ? "" : " They run with " + variables + "."))
                        .startingAs(one.text())
                        .mandatory()
                        .checkedBy(text -> TypedCommand.of(text, false)),
                FormField.of(FormField.Kind.FLAG, "privileged", "Privilege prefix", "Run them behind " + prefix + ".")
                        .startingAs(one.privileged() ? ValueForm.YES : "")
                        .shownWhen(values -> prefix != null));
        FormDialog.open(
                frame.getShell(),
                desk,
                "Edit a Queued Change",
                "Once it is edited, it is neither read back nor undone.",
                fields,
                "Save",
                (values, progress) -> {
                    changes.queue(cluster)
                            .edit(
                                    one,
                                    values.text("commands"),
                                    prefix == null
                                            ? one.privileged()
                                            : values.optional("privileged").isPresent());
                    return Errand.Result.closing(() -> desk.announce(Desk.Change.QUEUE));
                });
    }
}
