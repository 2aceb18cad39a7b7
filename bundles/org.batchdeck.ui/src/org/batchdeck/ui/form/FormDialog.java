package org.batchdeck.ui.form;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.look.Scroller;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** A form with one button that runs an {@link Errand}, then its progress, then its result. The window stays usable. */
public final class FormDialog {
    private static final int WIDTH_IN_LINES = 36;
    private static final int SIDE_IN_LINES = 32;
    private static final int SIDE_HEIGHT_IN_LINES = 22;
    private static final int MARGIN = 18;
    private static final int BODY_GAP = 14;

    private final Desk desk;
    private final Shell shell;
    private final Composite body;
    private final Chip heading;
    private final Label purpose;
    private final Scroller scroller;
    private final Form form;
    private final AdvicePanel advice;
    private final Text report;
    private final Label status;
    private final ProgressBar bar;
    private final Composite buttons;
    private final Button close;
    private final AtomicReference<Phase> phase = new AtomicReference<>(Phase.OPEN);
    private final List<Button> aidButtons = new ArrayList<>();
    private final Map<String, Runnable> asides = new LinkedHashMap<>();
    private final List<Runnable> editListeners = new ArrayList<>();
    private @Nullable Composite side;
    private boolean busy;
    private boolean committed;
    private int adviceWidth;
    private int offers;
    private @Nullable FormValues advised;

    /** Gives the form its buttons, at first and after Back. */
    private Runnable formButtons = () -> {};

    private enum Phase {
        OPEN,
        CANCELLED,
        COMMITTED
    }

    private FormDialog(Shell parent, Desk desk, String title, String purpose, List<FormField> fields) {
        this.desk = desk;
        shell = Look.on(Ink.SURFACE, new Shell(parent, SWT.DIALOG_TRIM | SWT.RESIZE));
        shell.setText(title);
        GridLayoutFactory.fillDefaults().margins(MARGIN, 16).spacing(10, 10).applyTo(shell);
        heading =
                Grids.wide(Chip.text(shell, desk.look(), title).face(Face.TITLE).wrapping());
        this.purpose = Grids.wide(desk.look().paragraph(shell, Ink.MUTED, purpose));
        body = Grids.wide(Grids.grid(shell, 2, 0, BODY_GAP));
        scroller = new Scroller(body, 0, 0);
        form = new Form(scroller.content(), desk.look(), fields, this::edited);
        ((GridData) Grids.wide(form.control()).getLayoutData()).verticalAlignment = SWT.TOP;
        ((GridData) Grids.wide(scroller.frame()).getLayoutData()).verticalAlignment = SWT.TOP;
        advice = new AdvicePanel(body, desk);
        report = Look.on(Ink.RAISED, new Text(shell, SWT.MULTI | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL));
        GridDataFactory.fillDefaults()
                .grab(true, true)
                .hint(1, 8 * Strokes.lineHeight(shell))
                .applyTo(report);
        Grids.show(report, false);
        status = Grids.wide(desk.look().paragraph(shell, Ink.MUTED, ""));
        bar = Grids.wide(new ProgressBar(shell, SWT.INDETERMINATE));
        Grids.show(bar, false);
        buttons = new Composite(shell, SWT.NONE);
        RowLayoutFactory.fillDefaults().spacing(8).wrap(false).applyTo(buttons);
        GridDataFactory.swtDefaults().align(SWT.END, SWT.END).applyTo(buttons);
        close = button("Cancel", shell::close);
        shell.addListener(SWT.Traverse, event -> {
            if (event.detail == SWT.TRAVERSE_ESCAPE) {
                event.doit = false;
                shell.close();
            }
        });
        shell.addListener(SWT.Close, event -> {
            event.doit = phase.compareAndSet(Phase.OPEN, Phase.CANCELLED);
            if (!event.doit) {
                say(Ink.MUTED, "It is too late to cancel; this will end by itself.");
            }
        });
    }

    /** @param verb the label of the button that runs the errand */
    public static void open(
            Shell parent, Desk desk, String title, String purpose, List<FormField> fields, String verb, Errand errand) {
        of(parent, desk, title, purpose, fields).open(verb, Map.of(), errand);
    }

    /** A dialog that is not open yet. */
    public static FormDialog of(Shell parent, Desk desk, String title, String purpose, List<FormField> fields) {
        return new FormDialog(parent, desk, title, purpose, fields);
    }

    /** @param aids buttons that leave the form open, by their labels */
    public void open(String verb, Map<String, Aid> aids, Errand errand) {
        formButtons = () -> {
            asides.forEach((label, action) -> aidButtons.add(button(label, action)));
            aids.forEach((label, aid) -> aidButtons.add(button(label, () -> consult(aid))));
            shell.setDefaultButton(button(verb, () -> run(errand)));
        };
        formButtons.run();
        show();
    }

    /** Adds a button, before the dialog opens, whose action runs on the UI thread and leaves the form open. */
    public FormDialog beside(String label, Runnable action) {
        asides.put(label, action);
        return this;
    }

    /** Shows its purpose as a warning. */
    FormDialog warning() {
        Look.in(Ink.BAD, purpose).setFont(desk.look().font(Face.STRONG));
        return this;
    }

    /** For a form that edits: marks what is changed, can revert that, and cannot be sent while nothing is. */
    public FormDialog markingChanges() {
        form.markChanges();
        return beside("Revert", form::revert);
    }

    /** Calls the listener when a field has another value: once that is chosen, or the field is left, or filled. */
    public FormDialog whenSettled(String field, Runnable listener) {
        form.whenSettled(field, listener);
        return this;
    }

    /** Calls the listener at each key stroke. */
    public void whenEdited(Runnable listener) {
        editListeners.add(listener);
    }

    /** Makes room beside the form, where advice would stand, before the dialog opens. It has a {@link FillLayout}. */
    public Composite side() {
        Composite room = new Composite(body, SWT.NONE);
        room.setLayout(new FillLayout());
        int line = Strokes.lineHeight(shell);
        GridDataFactory.fillDefaults()
                .hint(SIDE_IN_LINES * line, SIDE_HEIGHT_IN_LINES * line)
                .applyTo(room);
        side = room;
        return room;
    }

    /** Fills the form in as the advice says, and shows the rest of it. */
    public void take(Aid.Advice found) {
        form.fill(found.choices(), found.values());
        advice.show(found);
        advised = form.values();
        update();
    }

    /** Reads choices for drop-downs, by their fields' ids, while the form stays in use. The latest request wins. */
    public void offer(Supplier<Map<String, List<String>>> choices) {
        int request = ++offers;
        if (!busy) {
            say(Ink.MUTED, "");
        }
        desk.inBackground(
                shell,
                choices,
                found -> {
                    if (request == offers) {
                        form.fill(found, Map.of());
                    }
                },
                fault -> say(Ink.BAD, fault.sentence()));
    }

    public Shell shell() {
        return shell;
    }

    public FormValues values() {
        return form.values();
    }

    /** Takes advice as if an aid's button had been pressed, such as choices that must be read first. */
    public void consult(Aid aid) {
        FormValues values = form.values();
        setBusy(true);
        say(Ink.MUTED, "Working…");
        desk.inBackground(
                shell,
                () -> aid.give(values),
                found -> {
                    setBusy(false);
                    say(Ink.MUTED, "");
                    take(found);
                    form.focus();
                },
                this::failed);
    }

    /** A dialog with nothing to fill in, whose errand starts at once. */
    public static void start(Shell parent, Desk desk, String title, String purpose, Errand errand) {
        FormDialog dialog = new FormDialog(parent, desk, title, purpose, List.of());
        Grids.show(dialog.body, false);
        dialog.show();
        dialog.run(errand);
    }

    private void show() {
        update();
        Rectangle around = shell.getParent().getBounds();
        Point size = shell.getSize();
        shell.setLocation(around.x + (around.width - size.x) / 2, Math.max(0, around.y + (around.height - size.y) / 3));
        shell.open();
        form.focus();
    }

    private void run(Errand errand) {
        FormValues values = form.values();
        setBusy(true);
        say(Ink.MUTED, "Working…");
        Errand.Progress progress = new Errand.Progress() {
            @Override
            public void at(String words) {
                if (phase.get() == Phase.CANCELLED) {
                    throw Fault.failed("It was cancelled.");
                }
                desk.later(shell, () -> say(Ink.MUTED, words));
            }

            @Override
            public void committing(String words) {
                phase.compareAndSet(Phase.OPEN, Phase.COMMITTED);
                at(words);
            }
        };
        desk.inBackground(
                shell, () -> errand.run(values, desk.activities().following(progress)), this::finished, this::failed);
    }

    private void failed(Fault fault) {
        setBusy(false);
        say(Ink.BAD, fault.sentence());
        form.focus();
    }

    private void back() {
        clearButtons();
        Grids.show(report, false);
        Grids.show(body, true);
        formButtons.run();
        close.setText("Cancel");
        say(Ink.MUTED, "");
        form.focus();
    }

    private void clearButtons() {
        aidButtons.clear();
        Stream.of(buttons.getChildren()).filter(button -> button != close).forEach(Control::dispose);
    }

    private void finished(Errand.Result result) {
        setBusy(false);
        result.effect().run();
        if (result.report().isEmpty()) {
            shell.dispose();
            return;
        }
        Grids.show(body, false);
        advice.hide();
        Grids.show(report, true);
        report.setText(result.report().stream().map(Words::oneLine).collect(Collectors.joining("\n")));
        ((GridData) report.getLayoutData()).heightHint =
                Math.clamp(result.report().size() + 2L, 8, 22) * Strokes.lineHeight(shell);
        clearButtons();
        if (!form.values().byId().isEmpty()
                && (result.failed() || (!committed && !result.sequels().isEmpty()))) {
            button("Back", this::back);
        }
        result.sequels().forEach((label, sequel) -> button(label, () -> run(sequel)));
        close.setText("Close");
        shell.setDefaultButton(close);
        close.setFocus();
        say(Ink.MUTED, "");
    }

    private void setBusy(boolean now) {
        busy = now;
        committed = phase.getAndSet(Phase.OPEN) == Phase.COMMITTED;
        Grids.show(bar, now);
        form.control().setEnabled(!now);
        update();
    }

    private void say(Ink ink, String words) {
        Look.in(ink, status).setText(Look.literal(words));
        update();
    }

    private void edited() {
        advice.outdated(!form.values().equals(advised));
        update();
        editListeners.forEach(Runnable::run);
    }

    private void update() {
        boolean ready = form.check() && !busy;
        Stream.of(buttons.getChildren())
                .forEach(button -> button.setEnabled(ready
                        || (!busy && report.getVisible())
                        || button == close
                        || (!busy && aidButtons.contains(button))));
        int width = Math.max(
                shell.getClientArea().width * (shell.isVisible() ? 1 : 0) - adviceWidth,
                Math.max(
                        WIDTH_IN_LINES * Strokes.lineHeight(shell),
                        buttons.computeSize(SWT.DEFAULT, SWT.DEFAULT).x
                                + 2 * ((GridLayout) shell.getLayout()).marginWidth
                                - adviceWidth));
        int growth = (side != null && body.getVisible() ? ((GridData) side.getLayoutData()).widthHint : advice.width())
                - adviceWidth;
        adviceWidth += growth;
        heading.text(shell.getText() + (body.getVisible() && !form.changes().isEmpty() ? Pages.CHANGED : ""));
        fit(width + adviceWidth);
        if (growth != 0) {
            shell.setLocation(Math.max(0, shell.getLocation().x - growth / 2), shell.getLocation().y);
        }
        shell.layout(true, true);
        scroller.fit();
    }

    /** A form that is too high for the screen scrolls, so that the buttons stay in reach. */
    private void fit(int width) {
        Rectangle screen = shell.getMonitor().getClientArea();
        GridData room = (GridData) scroller.frame().getLayoutData();
        room.heightHint = scroller.heightAt(width - adviceWidth - 2 * MARGIN - (adviceWidth > 0 ? BODY_GAP : 0));
        Point size = shell.computeSize(width, SWT.DEFAULT, true);
        room.heightHint = Math.max(Strokes.lineHeight(shell), room.heightHint - Math.max(0, size.y - screen.height));
        shell.setSize(size.x, Math.min(size.y, screen.height));
        Rectangle place = shell.getBounds();
        if (place.y + place.height > screen.y + screen.height) {
            shell.setLocation(place.x, Math.max(screen.y, screen.y + screen.height - place.height));
        }
    }

    private Button button(String label, Runnable action) {
        Button button = new Button(buttons, SWT.PUSH);
        button.setText(label);
        button.setLayoutData(new RowData(Math.max(96, button.computeSize(SWT.DEFAULT, SWT.DEFAULT).x), SWT.DEFAULT));
        button.addListener(SWT.Selection, event -> action.run());
        return button;
    }
}
