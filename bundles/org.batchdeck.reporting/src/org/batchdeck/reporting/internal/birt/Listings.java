package org.batchdeck.reporting.internal.birt;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.batchdeck.reporting.internal.Edition;
import org.batchdeck.reporting.internal.Rows;
import org.eclipse.birt.report.model.api.CellHandle;
import org.eclipse.birt.report.model.api.ColumnHandle;
import org.eclipse.birt.report.model.api.DataItemHandle;
import org.eclipse.birt.report.model.api.DesignElementHandle;
import org.eclipse.birt.report.model.api.GridHandle;
import org.eclipse.birt.report.model.api.LabelHandle;
import org.eclipse.birt.report.model.api.ReportDesignHandle;
import org.eclipse.birt.report.model.api.ReportItemHandle;
import org.eclipse.birt.report.model.api.RowHandle;
import org.eclipse.birt.report.model.api.SlotHandle;
import org.eclipse.birt.report.model.api.StyleHandle;
import org.eclipse.birt.report.model.api.TableHandle;
import org.eclipse.birt.report.model.api.activity.SemanticException;
import org.jspecify.annotations.Nullable;

/** Replaces each of the library's {@code listing} and {@code tiles} in a design by the table or grid that it describes. */
record Listings(ReportDesignHandle design, Edition edition) {
    private static final double PAGE_POINTS = 504;

    /** @param points null for an equal part of what the others leave */
    private record Wanted(String id, @Nullable Double points) {
        static Wanted parse(String word) {
            if (!word.matches("[^:]+(:\\d{1,3})?")) {
                throw Fault.badInput(Words.quote(word) + " is not a column with its width, such as name:90.");
            }
            String[] parts = word.split(":");
            return new Wanted(parts[0], parts.length == 1 ? null : Double.valueOf(parts[1]));
        }
    }

    void expand() throws SemanticException {
        expand(design.getBody());
    }

    private void expand(SlotHandle slot) throws SemanticException {
        for (DesignElementHandle item : List.copyOf(slot.getContents())) {
            String base = item.getExtends() == null ? "" : item.getExtends().getName();
            if (item instanceof LabelHandle && (base.equals("listing") || base.equals("tiles"))) {
                DesignElementHandle made = base.equals("tiles") ? tiles(item) : listing(item);
                int at = item.getIndex();
                item.drop();
                if (made != null) {
                    slot.add(made, at);
                }
            } else {
                for (Iterator<?> slots = item.slotsIterator(); slots.hasNext(); ) {
                    expand((SlotHandle) slots.next());
                }
            }
        }
    }

    /** Null when it has no rows, and nothing to say of that. */
    private @Nullable DesignElementHandle listing(DesignElementHandle item) throws SemanticException {
        String source = text(item, "rows");
        Rows rows = edition.rows(source);
        String whenEmpty = text(item, "whenEmpty");
        if (rows.size() == 0 && whenEmpty.isEmpty()) {
            return null;
        }
        List<Wanted> columns = columns(item);
        TableHandle table = design.getElementFactory().newTableItem(null, columns.size(), 1, 1, 1);
        table.setProperty(ReportItemHandle.DATA_SET_PROP, source);
        table.setPageBreakInterval(0);
        size(table, table.getColumns(), columns);
        RowHandle head = (RowHandle) table.getHeader().get(0);
        RowHandle line = (RowHandle) table.getDetail().get(0);
        RowHandle foot = (RowHandle) table.getFooter().get(0);
        head.setProperty(ReportItemHandle.STYLE_PROP, "head");
        line.setProperty(ReportItemHandle.STYLE_PROP, "line");
        foot.setProperty(ReportItemHandle.STYLE_PROP, "total");
        String total = rows.size() == 0 ? "" : text(item, "total");
        for (int at = 0; at < columns.size(); at++) {
            String id = columns.get(at).id();
            DataItemHandle value = design.getElementFactory().newDataItem(null);
            value.setResultSetColumn(id + Rows.TEXT);
            boolean figure = rows.isFigure(id);
            // Text that follows a figure would touch it.
            boolean indented =
                    !figure && at > 0 && rows.isFigure(columns.get(at - 1).id());
            put(head, at, label(rows.label(id), null), figure, indented);
            put(line, at, value, figure, indented);
            put(
                    foot,
                    at,
                    label(
                            at == 0
                                    ? "Total"
                                    : figure && !total.isEmpty()
                                            ? edition.rows(total).text(id)
                                            : "",
                            null),
                    figure,
                    indented);
        }
        if (total.isEmpty()) {
            foot.drop();
        }
        if (rows.size() == 0) {
            head.drop();
            table.getHeader().add(across(columns.size(), label(whenEmpty, "note")));
        }
        if (!text(item, "heading").isEmpty()) {
            table.getHeader().add(across(columns.size(), label(text(item, "heading"), "section")), 0);
        }
        return table;
    }

    private DesignElementHandle tiles(DesignElementHandle item) throws SemanticException {
        Rows rows = edition.rows(text(item, "rows"));
        List<Wanted> columns = columns(item);
        GridHandle grid = design.getElementFactory().newGridItem(null, columns.size(), 1);
        grid.setProperty(StyleHandle.MARGIN_TOP_PROP, "10pt");
        size(grid, grid.getColumns(), columns);
        for (int at = 0; at < columns.size(); at++) {
            CellHandle cell = grid.getCell(1, at + 1);
            cell.setProperty(ReportItemHandle.STYLE_PROP, "tile");
            cell.getContent().add(label(rows.label(columns.get(at).id()), "quiet"));
            cell.getContent().add(label(rows.text(columns.get(at).id()), "figure"));
        }
        return grid;
    }

    private static void size(ReportItemHandle item, SlotHandle slot, List<Wanted> columns) throws SemanticException {
        double left = PAGE_POINTS
                - columns.stream()
                        .mapToDouble(column -> Objects.requireNonNullElse(column.points(), 0.0))
                        .sum();
        long sharing =
                columns.stream().filter(column -> column.points() == null).count();
        item.setWidth(PAGE_POINTS + "pt");
        for (int at = 0; at < columns.size(); at++) {
            slot.get(at)
                    .setProperty(
                            ColumnHandle.WIDTH_PROP,
                            Math.floor(columns.get(at).points() instanceof Double points ? points : left / sharing)
                                    + "pt");
        }
    }

    private static void put(RowHandle row, int at, ReportItemHandle content, boolean figure, boolean indented)
            throws SemanticException {
        CellHandle cell = (CellHandle) row.getCells().get(at);
        if (!figure) {
            cell.setProperty(ReportItemHandle.STYLE_PROP, "name");
        }
        if (indented) {
            cell.setProperty(StyleHandle.PADDING_LEFT_PROP, "9pt");
        }
        cell.getContent().add(content);
    }

    private RowHandle across(int columns, LabelHandle label) throws SemanticException {
        RowHandle row = design.getElementFactory().newTableRow(1);
        CellHandle cell = (CellHandle) row.getCells().get(0);
        cell.setColumnSpan(columns);
        cell.getContent().add(label);
        return row;
    }

    private LabelHandle label(String words, @Nullable String style) throws SemanticException {
        LabelHandle label = design.getElementFactory().newLabel(null);
        label.setText(words);
        label.setProperty(ReportItemHandle.STYLE_PROP, style);
        return label;
    }

    private static List<Wanted> columns(DesignElementHandle item) {
        return Stream.of(text(item, "columns").split("\\s+")).map(Wanted::parse).toList();
    }

    private static String text(DesignElementHandle item, String property) {
        return Objects.toString(item.getProperty(property), "").strip();
    }
}
