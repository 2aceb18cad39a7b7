package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.TypedCommand;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Journal;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.TextPane;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** A line to type a command in, the queued changes, and every command that has run, with all that it printed. */
public final class ConsoleView implements RowView {
    private static final String ID = "console";
    private static final String NONE_SELECTED = "Select a command to read its output and errors.";

    private final Desk desk;
    private final Changes changes;
    private final Text line;
    private final Button privileged;
    private final DataTable table;
    private final Label remark;

    @Inject
    public ConsoleView(Composite parent, MPart part, Desk desk, Datasets datasets, Changes changes) {
        this.desk = desk;
        this.changes = changes;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Grids.grid(frame, 4, 6, 6));
        line = Grids.wide(new Text(bar, SWT.BORDER));
        line.setData("id", "command");
        line.setMessage("Type a command: a program and its arguments, with no shell");
        line.addListener(SWT.DefaultSelection, event -> typed(this::run));
        privileged = new Button(bar, SWT.CHECK);
        privileged.setData("id", "prefix");
        privileged.setLayoutData(new GridData());
        Look.on(Ink.WINDOW, Chip.button(bar, desk.look(), "Run…", () -> typed(this::run)));
        Look.on(Ink.WINDOW, Chip.button(bar, desk.look(), "Queue", () -> typed(this::queue)));
        Composite remarks = Grids.wide(Grids.grid(frame, 1, 6, 0));
        remark = Grids.wide(desk.look().paragraph(remarks, Ink.MUTED, ""));
        line.addListener(
                SWT.Modify,
                event -> say(Ink.MUTED, Changes.whyNotTyped(desk.cluster()).orElse("")));
        new QueuePanel(frame, desk, changes);

        SashForm panels = Grids.filling(new SashForm(frame, SWT.VERTICAL));
        Dataset dataset = datasets.get(ID);
        Pane pane = new Pane(panels, desk);
        table = new DataTable(pane.content(), desk, ID, part.getElementId(), dataset.presets());
        pane.feed(
                dataset.parts(),
                cluster -> dataset.read(Request.of(cluster, desk.zone())),
                Table::notices,
                table::show);
        Composite below = Look.on(Ink.RAISED, new Composite(panels, SWT.NONE));
        below.setLayout(new FillLayout());
        TextPane printed = new TextPane(below, desk.look(), false);
        panels.setWeights(3, 2);
        printed.show(NONE_SELECTED);
        desk.on(
                Desk.Change.SELECTION,
                frame,
                () -> printed.show(desk.selection()
                        .map(selection -> selection.rows().source(0))
                        .map(row -> row instanceof Journal.Entry entry ? transcript(entry) : NONE_SELECTED)
                        .orElse(NONE_SELECTED)));
        desk.on(Desk.Change.CLUSTER, frame, this::follow);
        follow();
    }

    @Override
    public void showRows(String filter) {
        table.reveal(filter);
    }

    @Focus
    public void focus() {
        if (!line.setFocus()) {
            table.focus();
        }
    }

    private void follow() {
        String prefix = desk.cluster().profile().privilege();
        privileged.setText(Look.literal("With " + prefix));
        privileged.setSelection(false);
        Grids.show(privileged, prefix != null);
        Optional<String> whyNot = Changes.whyNotTyped(desk.cluster());
        line.setEnabled(whyNot.isEmpty());
        say(Ink.MUTED, whyNot.orElse(""));
    }

    private void say(Ink ink, String words) {
        Look.in(ink, remark).setText(Look.literal(words));
        Grids.show(remark.getParent(), !words.isEmpty());
        remark.requestLayout();
    }

    private void typed(Consumer<List<TypedCommand>> use) {
        try {
            Changes.whyNotTyped(desk.cluster()).ifPresent(why -> {
                throw Fault.failed(why);
            });
            use.accept(TypedCommand.of(line.getText(), privileged.getSelection()));
            line.selectAll();
        } catch (Fault fault) {
            say(Ink.BAD, fault.sentence());
        }
    }

    private void run(List<TypedCommand> commands) {
        Cluster cluster = desk.cluster();
        new ChangeDialog(desk, changes, cluster)
                .open(line.getShell(), "Run a Command", () -> List.of(changes.preview(cluster, commands)));
    }

    private void queue(List<TypedCommand> commands) {
        Cluster cluster = desk.cluster();
        line.setText("");
        desk.inBackground(line, () -> changes.preview(cluster, commands), preview -> {
            changes.queue(cluster).add(preview);
            desk.announce(Desk.Change.QUEUE);
        });
    }

    private static String transcript(Journal.Entry entry) {
        return Stream.of(
                        "$ " + entry.command(),
                        entry.whole() ? "" : "(Only the start of what it printed is kept.)",
                        entry.out(),
                        entry.errors().isEmpty() ? "" : "\nErrors:\n" + entry.errors())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }
}
