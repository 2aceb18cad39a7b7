package org.batchdeck.ui.form;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Pages;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Fields with a line of help each, checked as they are typed, on as many pages as they name. */
public final class Form {
    private final Pages pages;
    private final List<Line> lines = new ArrayList<>();

    private final Runnable changed;
    private final List<Runnable> watchers = new ArrayList<>();
    private boolean filling;
    private @Nullable Control focused;

    private boolean marking;

    private record Line(FormField field, Label label, Entry entry, Label help, List<Control> cells) {}

    /** @param changed called after each edit */
    public Form(Composite parent, Look look, List<FormField> fields, Runnable changed) {
        this.changed = changed;
        pages = new Pages(
                parent, look, fields.stream().map(FormField::page).distinct().toList());
        for (FormField field : fields) {
            Composite grid = pages.page(field.page());
            GridLayoutFactory.fillDefaults().numColumns(2).spacing(12, 2).applyTo(grid);
            int before = grid.getChildren().length;
            Label label = Look.in(field.rules().whyNot() == null ? Ink.TEXT : Ink.MUTED, new Label(grid, SWT.NONE));
            label.setText(Look.literal(field.label()));
            GridDataFactory.swtDefaults().indent(0, 7).applyTo(label);
            Composite row = Grids.wide(Grids.grid(grid, 1, 0, 6));
            ((GridData) row.getLayoutData()).verticalIndent = 7;
            Entry entry = Entry.of(row, field, this::edited);
            entry.control().addListener(SWT.FocusIn, event -> focused = entry.control());
            // A tick box leaves room for its help beside it.
            boolean beside = field.kind() == FormField.Kind.FLAG;
            if (beside) {
                ((GridLayout) row.getLayout()).numColumns++;
            } else {
                new Label(grid, SWT.NONE).setLayoutData(new GridData());
            }
            Label help = Grids.wide(look.paragraph(beside ? row : grid, Ink.MUTED, field.help()));
            help.setFont(look.font(Face.SMALL));
            lines.add(new Line(
                    field,
                    label,
                    entry,
                    help,
                    Stream.of(grid.getChildren()).skip(before).toList()));
        }
    }

    public Control control() {
        return pages.control();
    }

    /** From now on, a field that no longer has its first value stands out, and one that has it is not checked. */
    void markChanges() {
        marking = true;
    }

    /** The fields that are marked as changed. */
    List<FormField> changes() {
        return lines.stream().filter(this::isChanged).map(Line::field).toList();
    }

    /** Gives each field its first value back. */
    void revert() {
        fill(Map.of(), lines.stream().collect(Collectors.toMap(line -> line.field.id(), line -> line.field.initial())));
    }

    private boolean isChanged(Line line) {
        return marking
                && line.field.rules().whyNot() == null
                && line.field.isChangedBy(line.entry.read().get());
    }

    /** Those of the fields that apply. */
    public FormValues values() {
        FormValues all = valuesOf(field -> true);
        return valuesOf(
                field -> field.rules().whyNot() == null && field.rules().shown().test(all));
    }

    /** Gives drop-downs other choices, and then fields other values, by their ids. */
    public void fill(Map<String, List<String>> choices, Map<String, String> values) {
        filling = true;
        for (Line line : lines) {
            Optional.ofNullable(choices.get(line.field.id())).ifPresent(line.entry::offer);
            Optional.ofNullable(values.get(line.field.id()))
                    .filter(value -> line.field.rules().whyNot() == null)
                    .ifPresent(line.entry.write());
        }
        filling = false;
        changed.run();
        if (!values.isEmpty()) {
            watchers.forEach(Runnable::run);
        }
    }

    void whenSettled(String field, Runnable listener) {
        Entry entry = lines.stream()
                .filter(line -> line.field.id().equals(field))
                .findFirst()
                .orElseThrow()
                .entry;
        AtomicReference<String> settled = new AtomicReference<>(entry.read().get());
        Runnable watcher = () -> {
            String value = entry.read().get();
            if (!filling && !value.equals(settled.getAndSet(value))) {
                listener.run();
            }
        };
        watchers.add(watcher);
        boolean typed = (entry.control().getStyle() & SWT.READ_ONLY) == 0;
        entry.control().addListener(typed ? SWT.FocusOut : SWT.Modify, event -> watcher.run());
        entry.control().addListener(SWT.Selection, event -> watcher.run());
    }

    /** Goes back to the field that was last in use, or else to the first that must be filled in. */
    void focus() {
        Stream.concat(
                        Stream.ofNullable(focused),
                        lines.stream()
                                .sorted(Comparator.comparing(
                                        line -> !line.field.rules().required()
                                                || !line.entry.read().get().isEmpty()))
                                .map(line -> line.entry.control()))
                .filter(control -> control.isVisible() && control.isEnabled())
                .findFirst()
                .ifPresent(Control::setFocus);
    }

    private void edited() {
        if (!filling) {
            changed.run();
        }
    }

    /** Shows each complaint under its field and on its page's tab, and says whether the form can be sent. */
    public boolean check() {
        FormValues all = valuesOf(field -> true);
        FormValues values = values();
        Set<String> wrong = new HashSet<>();
        boolean complete = true;
        for (Line line : lines) {
            FormField.Rules rules = line.field.rules();
            line.cells.forEach(cell -> Grids.show(cell, rules.shown().test(all)));
            String value = values.text(line.field.id());
            String remark = Objects.requireNonNullElse(rules.whyNot(), line.field.help());
            Ink ink = Ink.MUTED;
            boolean edited = isChanged(line);
            if (marking) {
                mark(line, edited);
            }
            if (edited) {
                remark = "Was " + former(line.field) + ". " + remark;
                ink = Ink.LINK;
            }
            try {
                if (!value.isEmpty() && (edited || !marking)) {
                    rules.check().accept(value);
                }
            } catch (Fault fault) {
                remark = fault.sentence();
                ink = Ink.BAD;
                wrong.add(line.field.page());
            }
            Look.in(ink, line.help).setText(Look.literal(remark));
            complete &= !(rules.required() && value.isEmpty() && values.byId().containsKey(line.field.id()));
        }
        pages.mark(wrong, changes().stream().map(FormField::page).collect(Collectors.toSet()));
        return complete && wrong.isEmpty() && (!marking || !changes().isEmpty());
    }

    /** The room for the mark is always there, so that typing moves nothing. */
    private static void mark(Line line, boolean edited) {
        Look.in(edited ? Ink.LINK : line.field.rules().whyNot() == null ? Ink.TEXT : Ink.MUTED, line.label);
        if (line.label.getLayoutData() instanceof GridData place && place.widthHint == SWT.DEFAULT) {
            line.label.setText(Look.literal(line.field.label() + Pages.CHANGED));
            place.widthHint = line.label.computeSize(SWT.DEFAULT, SWT.DEFAULT).x;
        }
        line.label.setText(Look.literal(line.field.label() + (edited ? Pages.CHANGED : "")));
    }

    private static String former(FormField field) {
        return !field.initial().isEmpty()
                ? Words.quote(field.initial())
                : field.kind() == FormField.Kind.FLAG ? "off" : "empty";
    }

    private FormValues valuesOf(Predicate<FormField> wanted) {
        return new FormValues(lines.stream()
                .filter(line -> wanted.test(line.field))
                .collect(Collectors.toMap(
                        line -> line.field.id(), line -> line.entry.read().get().strip())));
    }
}
