package org.batchdeck.ui.form;

import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Fields with a line of help each, checked as they are typed. */
public final class Form {
    private final Composite grid;
    private final Map<FormField, Supplier<String>> readers = new LinkedHashMap<>();
    private final Map<FormField, Label> helps = new HashMap<>();
    private final Map<FormField, List<Control>> cells = new HashMap<>();

    /** @param changed called after each edit */
    public Form(Composite parent, Look look, List<FormField> fields, Runnable changed) {
        grid = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(12, 2).applyTo(grid);
        for (FormField field : fields) {
            int before = grid.getChildren().length;
            Label label = new Label(grid, SWT.NONE);
            label.setLayoutData(new GridData());
            label.setText(Look.literal(field.label()));
            Control entry =
                    field.choices().isEmpty() && field.kind() != FormField.Kind.CHOICE ? text(field) : combo(field);
            for (Control cell : List.of(label, entry.getParent() == grid ? entry : entry.getParent())) {
                ((GridData) cell.getLayoutData()).verticalIndent = 7;
            }
            entry.setData("id", field.id());
            entry.addListener(SWT.Modify, event -> changed.run());
            new Label(grid, SWT.NONE).setLayoutData(new GridData());
            Label help = Grids.wide(look.paragraph(grid, Ink.MUTED, field.help()));
            help.setFont(look.font(Face.SMALL));
            helps.put(field, help);
            cells.put(field, Stream.of(grid.getChildren()).skip(before).toList());
        }
    }

    public Control control() {
        return grid;
    }

    public FormValues values() {
        FormValues all = valuesOf(field -> true);
        return valuesOf(field -> field.shown().test(all));
    }

    private FormValues valuesOf(Predicate<FormField> wanted) {
        return new FormValues(readers.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .collect(Collectors.toMap(
                        entry -> entry.getKey().id(),
                        entry -> entry.getValue().get().strip())));
    }

    /** Shows each complaint under its field, and says whether the form can be sent. */
    public boolean check() {
        FormValues values = values();
        boolean complete = true;
        for (FormField field : readers.keySet()) {
            boolean shown = values.byId().containsKey(field.id());
            Objects.requireNonNull(cells.get(field)).forEach(cell -> Grids.show(cell, shown));
            String value = values.text(field.id());
            String complaint = null;
            try {
                if (!value.isEmpty()) {
                    field.check().accept(value);
                }
            } catch (Fault fault) {
                complaint = fault.sentence();
            }
            Look.in(complaint == null ? Ink.MUTED : Ink.BAD, Objects.requireNonNull(helps.get(field)))
                    .setText(Look.literal(complaint == null ? field.help() : complaint));
            complete &= complaint == null && !(shown && field.required() && value.isEmpty());
        }
        return complete;
    }

    private Control combo(FormField field) {
        Combo combo = Grids.wide(new Combo(grid, field.kind() == FormField.Kind.CHOICE ? SWT.READ_ONLY : SWT.NONE));
        combo.setItems(field.choices().toArray(String[]::new));
        combo.setText(field.initial());
        readers.put(field, combo::getText);
        return combo;
    }

    private Control text(FormField field) {
        Composite row = Grids.wide(Grids.grid(grid, field.kind() == FormField.Kind.TEXT ? 1 : 2, 0, 6));
        Text text = Grids.wide(new Text(row, SWT.BORDER));
        text.setText(field.initial());
        readers.put(field, text::getText);
        if (field.kind() != FormField.Kind.TEXT) {
            Button browse = new Button(row, SWT.PUSH);
            browse.setText("Browse…");
            browse.addListener(
                    SWT.Selection, event -> browse(field.kind(), text.getText()).ifPresent(text::setText));
        }
        return text;
    }

    private Optional<String> browse(FormField.Kind kind, String current) {
        if (kind == FormField.Kind.FOLDER) {
            return new DirectoryDialog(grid.getShell()).openDialog();
        }
        FileDialog dialog = new FileDialog(grid.getShell(), kind == FormField.Kind.FILE_TO_WRITE ? SWT.SAVE : SWT.OPEN);
        dialog.setFilterPath(new File(current).getParent());
        dialog.setFileName(new File(current).getName());
        return dialog.openDialog();
    }
}
