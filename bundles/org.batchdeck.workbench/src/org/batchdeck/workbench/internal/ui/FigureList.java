package org.batchdeck.workbench.internal.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Figures as labels with values, or, when they have subjects, as a matrix. A value with rows behind it is a link. */
final class FigureList {
    private static final int LINES_PER_LABEL = 7;

    private final Desk desk;
    private final int alignment;
    private final Composite grid;
    private final List<Chip> values = new ArrayList<>();
    private List<String> shape = List.of();

    FigureList(Composite parent, Desk desk, int alignment) {
        this.desk = desk;
        this.alignment = alignment;
        grid = new Composite(parent, SWT.NONE);
    }

    Control control() {
        return grid;
    }

    /** Returns whether its height may have changed. Widgets are kept where they can be, and with them the focus. */
    boolean show(List<Figure> figures) {
        List<String> wanted = figures.stream()
                .map(figure -> figure.subject() + "/" + figure.label())
                .toList();
        boolean changed = !wanted.equals(shape);
        if (changed) {
            shape = wanted;
            Grids.empty(grid);
            values.clear();
            build(figures);
        }
        for (int index = 0; index < figures.size(); index++) {
            String before = values.get(index).text();
            present(figures.get(index), values.get(index), desk);
            changed |= !figures.get(index).quantity().unit().isNumeric()
                    && !before.equals(values.get(index).text());
        }
        return changed;
    }

    static void present(Figure figure, Chip chip, Desk desk) {
        Object value = figure.quantity().value();
        String text = value instanceof List<?> items && items.isEmpty()
                ? "none"
                : Unit.MIXED.format(figure.quantity(), desk.zone());
        boolean zero = value instanceof Number number && number.doubleValue() == 0;
        boolean alarming = value != null && !zero && figure.tone() != Tone.NEUTRAL;
        chip.text(text)
                .tone(value instanceof Status status ? status.tone() : alarming ? figure.tone() : null)
                .ink(
                        value == null || zero
                                ? Ink.MUTED
                                : !alarming ? null : figure.tone() == Tone.BAD ? Ink.BAD : Ink.WARNING)
                .action(value == null ? null : desk.follower(figure.link()));
        chip.setData("figure", figure.section() + "/" + Objects.toString(figure.subject(), "") + "/" + figure.label());
    }

    private void build(List<Figure> figures) {
        Look look = desk.look();
        List<String> labels = figures.stream().map(Figure::label).distinct().toList();
        boolean matrix = figures.getFirst().subject() != null;
        GridLayoutFactory.fillDefaults()
                .numColumns(matrix ? labels.size() + 1 : 2)
                .equalWidth(matrix)
                .spacing(matrix ? 2 : 8, 0)
                .applyTo(grid);
        if (matrix) {
            Chip.text(grid, look, "");
            labels.forEach(label -> Grids.wide(
                    Chip.text(grid, look, label).face(Face.SMALL).ink(Ink.MUTED).aligned(SWT.RIGHT)));
        }
        for (Figure figure : figures) {
            if (!matrix) {
                // A scheduler's own long names would leave no room for the values beside them.
                Chip label = Chip.text(grid, look, figure.label()).ink(Ink.MUTED);
                int widest = alignment == SWT.LEFT ? LINES_PER_LABEL * Strokes.lineHeight(grid) : Integer.MAX_VALUE;
                GridDataFactory.swtDefaults()
                        .align(SWT.BEGINNING, SWT.BEGINNING)
                        .hint(
                                label.computeSize(SWT.DEFAULT, SWT.DEFAULT).x > widest ? widest : SWT.DEFAULT,
                                SWT.DEFAULT)
                        .applyTo(label.wrapping());
            } else if (values.size() % labels.size() == 0) {
                Grids.wide(Chip.text(grid, look, Words.oneLine(String.valueOf(figure.subject()))));
            }
            Chip value = Grids.wide(Chip.text(grid, look, "").aligned(alignment));
            values.add(figure.quantity().unit().isNumeric() ? value : value.wrapping());
        }
    }
}
