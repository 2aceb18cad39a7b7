package org.batchdeck.ui.form;

import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Shows what an {@link Aid} found: its sentences, then its table. */
final class AdvicePanel {
    private static final int WIDTH_IN_LINES = 24;

    private final Desk desk;
    private final Composite frame;
    private @Nullable Label warning;

    AdvicePanel(Composite parent, Desk desk) {
        this.desk = desk;
        frame = Look.on(Ink.RAISED, Grids.grid(parent, 1, 10, 8));
        GridDataFactory.fillDefaults()
                .hint(WIDTH_IN_LINES * Strokes.lineHeight(parent), SWT.DEFAULT)
                .applyTo(frame);
        hide();
    }

    /** The width that it adds to a dialog. */
    int width() {
        return frame.getVisible() ? ((GridData) frame.getLayoutData()).widthHint : 0;
    }

    void hide() {
        Grids.show(frame, false);
    }

    void show(Aid.Advice advice) {
        Grids.empty(frame);
        advice.sentences()
                .forEach(sentence -> Grids.wide(desk.look().paragraph(frame, Ink.TEXT, Words.oneLine(sentence))));
        Table table = advice.table();
        if (table != null) {
            Composite grid = Grids.wide(new Composite(frame, SWT.NONE));
            GridLayoutFactory.fillDefaults()
                    .numColumns(table.columns().size())
                    .spacing(8, 0)
                    .applyTo(grid);
            table.columns().forEach(column -> cell(grid, column, column.label()).ink(Ink.MUTED));
            for (int row = 0; row < table.size(); row++) {
                for (Column column : table.columns()) {
                    cell(grid, column, column.unit().format(table.value(row, column.id()), desk.zone()));
                }
            }
        }
        Grids.show(frame, frame.getChildren().length > 0);
        warning = Grids.wide(desk.look().paragraph(frame, Ink.WARNING, "The form has changed since."));
        outdated(false);
    }

    /** Says whether the advice was given for other values than the form has now. */
    void outdated(boolean now) {
        if (warning != null) {
            Grids.show(warning, now);
        }
    }

    private Chip cell(Composite grid, Column column, String text) {
        Chip cell = Chip.text(grid, desk.look(), text).aligned(column.unit().isNumeric() ? SWT.RIGHT : SWT.LEFT);
        GridDataFactory.fillDefaults()
                .grab(column.unit() == Unit.HOSTS || column.unit() == Unit.TEXT, false)
                .applyTo(cell);
        return cell;
    }
}
