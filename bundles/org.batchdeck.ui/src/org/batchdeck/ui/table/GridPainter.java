package org.batchdeck.ui.table;

import java.time.ZoneId;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Sorting;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.nebula.widgets.nattable.config.IConfigRegistry;
import org.eclipse.nebula.widgets.nattable.layer.cell.ILayerCell;
import org.eclipse.nebula.widgets.nattable.painter.cell.AbstractCellPainter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** Paints a grid's header and cells in the current theme. */
final class GridPainter extends AbstractCellPainter {
    private static final int PADDING = 8;
    private static final int ARROW = 12;
    private static final int LEVEL = 16;
    private static final int NARROWEST_LANE = 300;
    private static final int WIDEST_FIT = 900;
    private static final int LINES_MEASURED = 300;
    private static final int STATES_MEASURED = 20_000;

    private final Grid grid;
    private final Look look;
    private final ZoneId zone;

    GridPainter(Grid grid, Look look, ZoneId zone) {
        this.grid = grid;
        this.look = look;
        this.zone = zone;
    }

    @Override
    public void paintCell(ILayerCell cell, GC gc, Rectangle bounds, IConfigRegistry registry) {
        Lines lines = grid.lines();
        int position = cell.getColumnIndex();
        if (position < 0 || position >= lines.shown().length) {
            return;
        }
        if (cell.getRowPosition() == 0) {
            paintHeader(gc, lines, position, bounds);
        } else if (cell.getRowIndex() >= 0
                && cell.getRowIndex() < lines.size()
                && !isHeading(lines.group(cell.getRowIndex()))) {
            paintValue(gc, lines, cell.getRowIndex(), position, bounds);
        }
    }

    /** The band behind a line, across the whole table, and its text if it is a group's heading. */
    void paintBand(GC gc, int line, Rectangle band) {
        Lines.Group group =
                line >= 0 && isHeading(grid.lines().group(line)) ? grid.lines().group(line) : null;
        boolean picked = line >= 0 && grid.picked().all().get(line);
        gc.setBackground(look.color(picked ? Ink.SELECTED : group != null || line % 2 != 0 ? Ink.RAISED : Ink.SURFACE));
        gc.fillRectangle(band);
        if (line < 0 || group != null) {
            gc.setBackground(look.color(Ink.LINE));
            gc.fillRectangle(band.x, band.y + band.height - 1, band.width, 1);
        }
        if (group != null) {
            gc.setForeground(look.color(Ink.TEXT));
            Strokes.arrow(gc, group.unfolded() ? SWT.DOWN : SWT.RIGHT, PADDING, band.y + band.height / 2);
            gc.setFont(look.font(Face.STRONG));
            Rectangle name = Strokes.text(
                    gc,
                    group.name(),
                    new Rectangle(PADDING + Strokes.SYMBOL, band.y, band.width * 2 / 3, band.height),
                    SWT.LEFT);
            gc.setFont(look.font(Face.PLAIN));
            gc.setForeground(look.color(Ink.MUTED));
            Strokes.text(
                    gc,
                    Words.count(group.to() - group.from(), "row"),
                    new Rectangle(name.x + name.width + PADDING, band.y, band.width, band.height),
                    SWT.LEFT);
        }
    }

    /** Wide enough for the heading and for the longest value of an even sample. */
    int fittingWidth(Control control, Lines lines, int position) {
        Column column = lines.column(position);
        if (column.unit() == Unit.STRETCH) {
            return NARROWEST_LANE;
        }
        if (position == 0 && lines.tree() != null) {
            return 2 * PADDING
                    + 2
                    + IntStream.range(0, lines.size())
                            .boxed()
                            .sorted(Comparator.comparingInt(line -> -indent(lines, line, 0)
                                    - PADDING
                                            * String.valueOf(lines.value(line, 0))
                                                    .length()))
                            .limit(LINES_MEASURED / 10)
                            .mapToInt(line -> indent(lines, line, 0)
                                    + Strokes.measure(
                                                    control,
                                                    look.font(Face.PLAIN),
                                                    String.valueOf(lines.value(line, 0)))
                                            .x)
                            .max()
                            .orElse(0);
        }
        Table rows = lines.source();
        // A rare state is the one that people look for, so it must not be the one that is cut.
        int stride = rows.size() / (column.unit() == Unit.STATE ? STATES_MEASURED : LINES_MEASURED) + 1;
        Stream<Optional<Object>> folds = lines.groups().stream()
                .filter(Lines.Group::isFold)
                .limit(LINES_MEASURED)
                .map(fold -> Optional.ofNullable(fold.cells().get(position)));
        int values = Stream.concat(
                        folds,
                        IntStream.iterate(0, row -> row < rows.size(), row -> row + stride)
                                .mapToObj(row -> Optional.ofNullable(rows.value(row, lines.shown()[position]))))
                .distinct()
                .map(value -> column.unit().format(value.orElse(null), zone))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .limit(5)
                .mapToInt(text -> Strokes.measure(control, look.font(Face.PLAIN), text).x)
                .max()
                .orElse(0);
        int heading = Strokes.measure(control, look.font(Face.SMALL), column.label()).x + ARROW;
        return Math.max(
                        heading,
                        Math.min(WIDEST_FIT, values)
                                + (column.unit() == Unit.STATE ? Strokes.SYMBOL : indent(lines, -1, position)))
                + 2 * PADDING
                + 2;
    }

    @Override
    public int getPreferredWidth(ILayerCell cell, GC gc, IConfigRegistry registry) {
        return cell.getBounds().width;
    }

    @Override
    public int getPreferredHeight(ILayerCell cell, GC gc, IConfigRegistry registry) {
        return cell.getBounds().height;
    }

    private void paintHeader(GC gc, Lines lines, int position, Rectangle bounds) {
        Column column = lines.column(position);
        Sorting sorting = Sorting.parse(lines.arrangement().sort());
        boolean sorted = sorting.column().equals(column.id());
        if (column.unit() == Unit.STRETCH) {
            grid.lane().paintHeader(gc, bounds);
            return;
        }
        boolean right = column.unit().isNumeric();
        gc.setBackground(look.color(Ink.LINE));
        gc.fillRectangle(bounds.x + bounds.width - 1, bounds.y + 6, 1, bounds.height - 12);
        gc.setFont(look.font(Face.SMALL));
        gc.setForeground(look.color(sorted ? Ink.TEXT : Ink.MUTED));
        Rectangle label = Strokes.text(gc, column.label(), inside(bounds, 0), right ? SWT.RIGHT : SWT.LEFT);
        if (sorted) {
            Strokes.arrow(
                    gc,
                    sorting.descending() ? SWT.DOWN : SWT.UP,
                    right ? label.x - ARROW : label.x + label.width + 4,
                    bounds.y + bounds.height / 2);
        }
    }

    private void paintValue(GC gc, Lines lines, int line, int position, Rectangle bounds) {
        Column column = lines.column(position);
        Object value = lines.value(line, position);
        if (column.unit() == Unit.STRETCH) {
            grid.lane().paint(gc, bounds, value);
            return;
        }
        if (position == 0 && lines.group(line) instanceof Lines.Group fold) {
            gc.setForeground(look.color(Ink.TEXT));
            Strokes.arrow(gc, fold.unfolded() ? SWT.DOWN : SWT.RIGHT, bounds.x + PADDING, bounds.y + bounds.height / 2);
        }
        Tree.Branch branch = lines.branch(line);
        if (position == 0 && branch != null && branch.forks()) {
            gc.setForeground(look.color(Ink.TEXT));
            Strokes.arrow(
                    gc,
                    branch.unfolded() ? SWT.DOWN : SWT.RIGHT,
                    bounds.x + labelAt(branch) - LEVEL,
                    bounds.y + bounds.height / 2);
        }
        if (value instanceof Status status) {
            Strokes.symbol(gc, look, status.tone(), bounds.x + PADDING, bounds.y + bounds.height / 2);
        }
        if (column.unit() == Unit.RATIO && value instanceof Number ratio) {
            int width = bounds.width - 2 * PADDING;
            gc.setBackground(look.color(ratio.doubleValue() > 1 ? Tone.BAD : Tone.ACTIVE));
            gc.fillRectangle(
                    bounds.x + PADDING,
                    bounds.y + bounds.height - 4,
                    (int) (width * Math.clamp(ratio.doubleValue(), 0, 1)),
                    3);
        }
        boolean link = grid.liveLink(line, position) != null;
        gc.setFont(look.font(Face.PLAIN));
        gc.setForeground(look.color(
                link ? Ink.LINK : value == null || (branch != null && !branch.matches()) ? Ink.MUTED : Ink.TEXT));
        Rectangle text = Strokes.text(
                gc,
                column.unit().format(value, zone),
                inside(bounds, value instanceof Status ? Strokes.SYMBOL : indent(lines, line, position)),
                column.unit().isNumeric() ? SWT.RIGHT : SWT.LEFT);
        if (link) {
            Strokes.underline(gc, text);
        }
    }

    /** From its cell's edge. Its arrow stands before that. */
    static int labelAt(Tree.Branch branch) {
        return PADDING + LEVEL * (branch.depth() + 1);
    }

    /** Room for the arrows of folds. */
    private static int indent(Lines lines, int line, int position) {
        if (position == 0 && lines.branch(line) instanceof Tree.Branch branch) {
            return labelAt(branch) - PADDING;
        }
        return position == 0
                        && !lines.groups().isEmpty()
                        && lines.groups().getFirst().isFold()
                ? ARROW
                : 0;
    }

    private static boolean isHeading(Lines.@Nullable Group group) {
        return group != null && !group.isFold();
    }

    private static Rectangle inside(Rectangle bounds, int lead) {
        return new Rectangle(bounds.x + PADDING + lead, bounds.y, bounds.width - 2 * PADDING - lead, bounds.height);
    }
}
