package org.batchdeck.ui.form;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** The control in which one field's value is entered. */
record Entry(Control control, Supplier<String> read, Consumer<String> write) {
    private static final int LINES_SHOWN = 6;
    private static final int TICKS_IN_A_ROW = 7;

    static Entry of(Composite row, FormField field, Runnable changed) {
        Entry entry = switch (field.kind()) {
            case FLAG -> ticks(row, Map.of(ValueForm.YES, ""), changed);
            case CHOICES -> {
                Map<String, String> labels = new LinkedHashMap<>();
                field.choices().forEach(choice -> labels.put(choice, choice));
                yield ticks(row, labels, changed);
            }
            case LINES -> lines(row);
            case NAMES -> names(row, field);
            default ->
                field.kind() == FormField.Kind.CHOICE || !field.choices().isEmpty()
                        ? combo(row, field)
                        : text(row, field.kind());
        };
        entry.write.accept(field.rules().whyNot() == null ? field.initial() : "");
        entry.control.setData("id", field.id());
        if (field.rules().whyNot() != null) {
            entry.control.setEnabled(false);
            if (field.kind() == FormField.Kind.CHOICES && entry.control instanceof Composite group) {
                Stream.of(group.getChildren()).forEach(box -> box.setEnabled(false));
            }
        }
        entry.control.addListener(SWT.Modify, event -> changed.run());
        return entry;
    }

    /** Other choices for a drop-down. What was entered stays, if it still may. */
    void offer(List<String> choices) {
        if (control instanceof Combo combo) {
            String entered = combo.getText();
            combo.setItems(choices.toArray(String[]::new));
            combo.setText(entered);
        }
    }

    private static Entry combo(Composite row, FormField field) {
        Combo combo = Grids.wide(new Combo(row, field.kind() == FormField.Kind.CHOICE ? SWT.READ_ONLY : SWT.NONE));
        combo.setItems(field.choices().toArray(String[]::new));
        return new Entry(combo, combo::getText, combo::setText);
    }

    private static Entry names(Composite row, FormField field) {
        Entry entry = combo(row, field);
        Combo combo = (Combo) entry.control;
        // A choice replaces the text before it is announced, so what stood there is noted once each change has settled.
        AtomicReference<String> settled = new AtomicReference<>(field.initial());
        combo.addListener(
                SWT.Modify,
                event -> event.display.asyncExec(() -> settled.set(combo.isDisposed() ? "" : combo.getText())));
        combo.addListener(SWT.Selection, event -> {
            String joined = Stream.concat(
                            Words.items(settled.get()).stream().filter(name -> !name.startsWith("(")),
                            Words.items(combo.getText()).stream())
                    .distinct()
                    .collect(Collectors.joining(","));
            event.display.asyncExec(() -> {
                if (!combo.isDisposed()) {
                    combo.setText(joined);
                }
            });
        });
        return entry;
    }

    private static Entry lines(Composite row) {
        Text text = Grids.wide(new Text(row, SWT.BORDER | SWT.MULTI | SWT.WRAP | SWT.V_SCROLL));
        ((GridData) text.getLayoutData()).heightHint = LINES_SHOWN * text.getLineHeight();
        text.addListener(
                SWT.Traverse,
                event -> event.doit |=
                        event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
        return new Entry(text, () -> text.getText().replace(Text.DELIMITER, "\n"), text::setText);
    }

    private static Entry ticks(Composite row, Map<String, String> labels, Runnable changed) {
        Composite group = Grids.grid(row, labels.size() > TICKS_IN_A_ROW ? 3 : labels.size(), 0, 10);
        ((GridLayout) group.getLayout()).verticalSpacing = 2;
        Map<String, Button> boxes = new LinkedHashMap<>();
        labels.forEach((value, label) -> {
            Button box = new Button(group, SWT.CHECK);
            box.setText(Look.literal(label));
            box.addListener(SWT.Selection, event -> changed.run());
            boxes.put(value, box);
        });
        return new Entry(
                boxes.size() == 1 ? group.getChildren()[0] : group,
                () -> boxes.entrySet().stream()
                        .filter(box -> box.getValue().getSelection())
                        .map(Map.Entry::getKey)
                        .collect(Collectors.joining(",")),
                text -> boxes.forEach(
                        (value, box) -> box.setSelection(Words.items(text).contains(value))));
    }

    private static Entry text(Composite row, FormField.Kind kind) {
        Text text = Grids.wide(new Text(row, SWT.BORDER));
        if (kind != FormField.Kind.TEXT) {
            ((GridLayout) row.getLayout()).numColumns++;
            Button browse = new Button(row, SWT.PUSH);
            browse.setText("Browse…");
            browse.addListener(
                    SWT.Selection,
                    event -> browse(row.getShell(), kind, text.getText()).ifPresent(text::setText));
        }
        return new Entry(text, text::getText, text::setText);
    }

    private static Optional<String> browse(Shell shell, FormField.Kind kind, String current) {
        if (kind == FormField.Kind.FOLDER) {
            return new DirectoryDialog(shell).openDialog();
        }
        File file = new File(FormValues.withHome(current));
        FileDialog dialog = new FileDialog(shell, kind == FormField.Kind.FILE_TO_WRITE ? SWT.SAVE : SWT.OPEN);
        dialog.setFilterPath(file.getParent());
        dialog.setFileName(file.getName());
        return dialog.openDialog();
    }
}
