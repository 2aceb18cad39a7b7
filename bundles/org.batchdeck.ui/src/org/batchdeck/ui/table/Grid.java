package org.batchdeck.ui.table;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Track;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.nebula.widgets.nattable.config.CellConfigAttributes;
import org.eclipse.nebula.widgets.nattable.config.IConfigRegistry;
import org.eclipse.nebula.widgets.nattable.data.IDataProvider;
import org.eclipse.nebula.widgets.nattable.grid.GridRegion;
import org.eclipse.nebula.widgets.nattable.grid.layer.DimensionallyDependentLayer;
import org.eclipse.nebula.widgets.nattable.layer.CompositeLayer;
import org.eclipse.nebula.widgets.nattable.layer.DataLayer;
import org.eclipse.nebula.widgets.nattable.layer.ILayer;
import org.eclipse.nebula.widgets.nattable.layer.NoScalingDpiConverter;
import org.eclipse.nebula.widgets.nattable.layer.command.ConfigureScalingCommand;
import org.eclipse.nebula.widgets.nattable.painter.layer.CellLayerPainter;
import org.eclipse.nebula.widgets.nattable.resize.action.ColumnResizeCursorAction;
import org.eclipse.nebula.widgets.nattable.resize.event.ColumnResizeEvent;
import org.eclipse.nebula.widgets.nattable.resize.event.ColumnResizeEventMatcher;
import org.eclipse.nebula.widgets.nattable.resize.mode.ColumnResizeDragMode;
import org.eclipse.nebula.widgets.nattable.ui.action.ClearCursorAction;
import org.eclipse.nebula.widgets.nattable.ui.binding.UiBindingRegistry;
import org.eclipse.nebula.widgets.nattable.ui.matcher.MouseEventMatcher;
import org.eclipse.nebula.widgets.nattable.viewport.ViewportLayer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The NatTable that shows {@link Lines}: its layers, its column widths, and where each line is. */
final class Grid {
    private final Desk desk;
    private final String key;
    private final PickedLines picked = new PickedLines();
    private final Map<String, Integer> fitted = new HashMap<>();
    private final GridPainter painter;
    private final TimeLane lane;
    private final DataLayer body;
    private final ViewportLayer viewport;
    private final NatTable table;
    private Lines lines;

    Grid(Composite parent, Desk desk, String key, Lines first) {
        this.desk = desk;
        this.key = key;
        lines = first;
        lane = new TimeLane(desk.look(), desk.zone());
        painter = new GridPainter(this, desk.look(), desk.zone());
        int height = Strokes.lineHeight(parent) + 8;
        body = new DataLayer(new Cells(false), 100, height);
        viewport = new ViewportLayer(body);
        DataLayer header = new DataLayer(new Cells(true), 100, height + 2);
        CompositeLayer layers = new CompositeLayer(1, 2);
        layers.setChildLayer(GridRegion.COLUMN_HEADER, new DimensionallyDependentLayer(header, viewport, header), 0, 0);
        layers.setChildLayer(GridRegion.BODY, viewport, 0, 1);
        layers.setLayerPainter(new Bands());
        table = new NatTable(parent, layers, false);
        table.getConfigRegistry().registerConfigAttribute(CellConfigAttributes.CELL_PAINTER, painter);
        table.configure();
        // The sizes here come from the font, and so are scaled already.
        table.doCommand(new ConfigureScalingCommand(new NoScalingDpiConverter()));
        UiBindingRegistry bindings = table.getUiBindingRegistry();
        bindings.registerFirstMouseMoveBinding(
                new ColumnResizeEventMatcher(SWT.NONE, GridRegion.COLUMN_HEADER, 0), new ColumnResizeCursorAction());
        bindings.registerMouseMoveBinding(new MouseEventMatcher(), new ClearCursorAction());
        bindings.registerFirstMouseDragMode(
                new ColumnResizeEventMatcher(SWT.NONE, GridRegion.COLUMN_HEADER, 1), new ColumnResizeDragMode());
        table.addListener(SWT.Resize, event -> arrangeColumns());
        body.addLayerListener(event -> {
            if (event instanceof ColumnResizeEvent resized) {
                resized.getColumnPositionRanges()
                        .forEach(range ->
                                desk.memory().put(widthKey(range.start), body.getColumnWidthByPosition(range.start)));
            }
        });
    }

    NatTable control() {
        return table;
    }

    Lines lines() {
        return lines;
    }

    TimeLane lane() {
        return lane;
    }

    /** The timeline's cell at this height; null when no timeline is in sight. */
    @Nullable
    Rectangle laneCell(int y) {
        for (int column = 0; column < table.getColumnCount(); column++) {
            int position = table.getColumnIndexByPosition(column);
            if (position >= 0
                    && position < lines.shown().length
                    && lines.column(position).unit() == Unit.STRETCH) {
                return table.getBoundsByPosition(column, Math.max(0, table.getRowPositionByY(y)));
            }
        }
        return null;
    }

    Optional<Track> trackOn(int line) {
        return line < 0 || line >= lines.size()
                ? Optional.empty()
                : IntStream.range(0, lines.shown().length)
                        .filter(position -> lines.column(position).unit() == Unit.STRETCH)
                        .mapToObj(position -> lines.value(line, position))
                        .filter(Track.class::isInstance)
                        .map(Track.class::cast)
                        .findFirst();
    }

    PickedLines picked() {
        return picked;
    }

    /** Keeps the selection and the scroll position. Columns grow to fit, unless the user has sized them. */
    void show(Lines next) {
        picked.follow(lines, next);
        lines = next;
        for (int position = 0; position < next.shown().length; position++) {
            if (next.column(position).unit() == Unit.STRETCH) {
                lane.follow(next.source(), next.shown()[position]);
            }
            fitted.merge(next.column(position).id(), painter.fittingWidth(table, next, position), Math::max);
        }
        arrangeColumns();
    }

    /** Forgets the widths that the user has dragged. */
    void fitColumns() {
        IntStream.range(0, lines.shown().length)
                .forEach(position -> desk.memory().put(widthKey(position), ""));
        fitted.clear();
        show(lines);
    }

    private void arrangeColumns() {
        int[][] chosen = IntStream.range(0, lines.shown().length)
                .mapToObj(position -> desk.memory().numbers(widthKey(position)))
                .toArray(int[][]::new);
        int[] wanted = IntStream.range(0, chosen.length)
                .map(position -> chosen[position].length == 1
                        ? Math.max(20, chosen[position][0])
                        : fitted.getOrDefault(lines.column(position).id(), 100))
                .toArray();
        Set<Unit> prose = EnumSet.of(Unit.TEXT, Unit.LIST, Unit.HOSTS, Unit.NAMES);
        int[] widths = ColumnWidths.within(
                table.getClientArea().width,
                wanted,
                position -> position > 0
                        && chosen[position].length == 0
                        && prose.contains(lines.column(position).unit()));
        int spare =
                Math.max(0, table.getClientArea().width - IntStream.of(widths).sum());
        for (int position = 0; position < widths.length; position++) {
            body.setColumnWidthByPosition(
                    position, widths[position] + (lines.column(position).unit() == Unit.STRETCH ? spare : 0), false);
        }
        // The viewport would otherwise go on counting the rows that it had.
        viewport.invalidateVerticalStructure();
        table.refresh(false);
    }

    /** The line at this height; -1 on the header and below the last line. */
    int lineAt(int y) {
        int row = table.getRowPositionByY(y);
        return row < 1 ? -1 : table.getRowIndexByPosition(row);
    }

    /** The position among the shown columns; -1 beyond the last. */
    int columnAt(int x) {
        int column = table.getColumnPositionByX(x);
        return column < 0 ? -1 : table.getColumnIndexByPosition(column);
    }

    int linesPerPage() {
        return Math.max(1, viewport.getRowCount() - 1);
    }

    void reveal(int line) {
        viewport.moveRowPositionIntoViewport(line);
    }

    void scrollSideways(int direction) {
        viewport.setOriginX(Math.max(0, viewport.getOrigin().getX() + direction * table.getSize().x / 4));
    }

    /** Links work in a row that alone is selected, so that a first click always just selects. */
    @Nullable
    Runnable liveLink(int line, int position) {
        BitSet all = picked.all();
        if (position < 0
                || all.length() != line + 1
                || all.nextSetBit(0) != line
                || line < 0
                || lines.group(line) != null) {
            return null;
        }
        return desk.follower(
                lines.column(position).link(lines.value(line, position)).orElse(null));
    }

    private String widthKey(int position) {
        return key + ".width." + lines.column(position).id();
    }

    /** Paints whole lines behind the cells, so that stripes and headings reach the table's edge. */
    private final class Bands extends CellLayerPainter {
        @Override
        public void paintLayer(
                ILayer layer, GC gc, int xOffset, int yOffset, Rectangle area, IConfigRegistry registry) {
            for (int row = 0; row < layer.getRowCount(); row++) {
                int line = row == 0 ? -1 : layer.getRowIndexByPosition(row);
                if (line < lines.size()) {
                    painter.paintBand(
                            gc,
                            line,
                            new Rectangle(
                                    0,
                                    layer.getStartYOfRowPosition(row),
                                    table.getSize().x,
                                    layer.getRowHeightByPosition(row)));
                }
            }
            super.paintLayer(layer, gc, xOffset, yOffset, area, registry);
        }
    }

    private final class Cells implements IDataProvider {
        private final boolean header;

        Cells(boolean header) {
            this.header = header;
        }

        @Override
        public @Nullable Object getDataValue(int position, int line) {
            return header ? lines.column(position).label() : lines.value(line, position);
        }

        @Override
        public void setDataValue(int position, int line, Object value) {
            throw new UnsupportedOperationException("The table has no editors");
        }

        @Override
        public int getColumnCount() {
            return lines.shown().length;
        }

        @Override
        public int getRowCount() {
            return header ? 1 : lines.size();
        }
    }
}
