package org.batchdeck.ui.calendar;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.jspecify.annotations.Nullable;

/** Paints one page of a calendar, and knows where things are on it. */
final class CalendarPainter {

    private static final int GAP = 4;
    private static final int HOURS = 24;
    private static final int SWATCH = 10;

    private final Look look;
    private final CalendarLayout layout;
    private final CalendarPage page;
    private final Map<String, Hue> groups;
    private final int line;
    private final Rectangle sheet;

    /**
     * @param groups those that have a colour of their own
     * @param line the height of a line of text
     */
    CalendarPainter(Look look, CalendarLayout layout, Map<String, Hue> groups, Rectangle area, int line) {
        this.look = look;
        this.layout = layout;
        this.groups = groups;
        this.line = line;
        page = layout.page();
        int margin = page.scale() == CalendarPage.Scale.WEEK ? 4 * line : 2 * GAP;
        sheet = new Rectangle(margin, line + GAP, area.width - margin - 2 * GAP, area.height - 2 * line - 5 * GAP);
    }

    Optional<Appointment> at(int x, int y) {
        return layout.blocks().stream()
                .filter(block -> bounds(block).contains(x, y))
                .map(CalendarLayout.Block::appointment)
                .findFirst();
    }

    /** @param key says what colour and height stand for */
    void paint(GC gc, Instant now, @Nullable String selected, String key) {
        gc.setFont(look.font(Face.SMALL));
        paintColumns(gc);
        LocalDate today = LocalDate.ofInstant(now, layout.zone());
        for (int row = 0; row < page.rows(); row++) {
            paintRow(gc, row, today);
        }
        layout.blocks()
                .forEach(
                        block -> paintBlock(gc, block, block.appointment().key().equals(selected)));
        gc.setBackground(look.color(Ink.TEXT));
        for (int row = 0; row < page.rows(); row++) {
            double along = layout.along(row, now);
            if (along >= 0 && along < 1) {
                gc.fillRectangle(x(along), y(row), 2, y(row + 1) - y(row));
            }
        }
        paintLegend(gc, key);
    }

    private void paintColumns(GC gc) {
        boolean month = page.scale() == CalendarPage.Scale.MONTH;
        int columns = month ? page.daysInRow() : HOURS / (sheet.width > 36 * line ? 2 : 4);
        for (int column = 0; column <= columns; column++) {
            int left = x((double) column / columns);
            gc.setBackground(look.color(Ink.LINE));
            gc.fillRectangle(left, sheet.y, 1, sheet.height);
            if (column < columns) {
                gc.setForeground(look.color(Ink.MUTED));
                String label = month
                        ? CalendarPage.written(page.first().plusDays(column), "EEE")
                        : page.startOf(0)
                                .plus(page.rowLength().multipliedBy(column).dividedBy(columns))
                                .toLocalTime()
                                .toString();
                Strokes.text(
                        gc,
                        label,
                        new Rectangle(left + (month ? GAP : 0), 0, sheet.width / columns, line + GAP),
                        SWT.LEFT);
            }
        }
        gc.fillRectangle(sheet.x, sheet.y, sheet.width, 1);
    }

    private void paintRow(GC gc, int row, LocalDate today) {
        gc.setBackground(look.color(Ink.LINE));
        gc.fillRectangle(sheet.x, y(row + 1), sheet.width + 1, 1);
        for (int column = 0; column < page.daysInRow(); column++) {
            LocalDate day = page.startOf(row).toLocalDate().plusDays(column);
            gc.setFont(look.font(day.equals(today) ? Face.STRONG : Face.SMALL));
            gc.setForeground(look.color(day.equals(today) ? Ink.TEXT : Ink.MUTED));
            if (page.scale() == CalendarPage.Scale.WEEK) {
                Strokes.text(
                        gc,
                        CalendarPage.written(day, "EEE d"),
                        new Rectangle(GAP, y(row), sheet.x - 3 * GAP, y(row + 1) - y(row)),
                        SWT.RIGHT);
            } else if (page.scale() == CalendarPage.Scale.MONTH) {
                Rectangle box = new Rectangle(
                        x((double) column / page.daysInRow()) + GAP, y(row) + 1, sheet.width / page.daysInRow(), line);
                Strokes.text(gc, CalendarPage.written(day, day.getDayOfMonth() == 1 ? "d MMM" : "d"), box, SWT.LEFT);
            }
        }
        gc.setFont(look.font(Face.SMALL));
    }

    private void paintBlock(GC gc, CalendarLayout.Block block, boolean selected) {
        Rectangle box = bounds(block);
        Color colour = colourOf(block.appointment().group());
        gc.setBackground(look.color(Ink.SURFACE));
        gc.fillRectangle(box);
        gc.setBackground(colour);
        gc.setAlpha(130);
        gc.fillRectangle(box);
        gc.setAlpha(255);
        gc.setForeground(selected ? look.color(Ink.TEXT) : colour);
        gc.setLineWidth(selected ? 2 : 0);
        gc.drawRectangle(box.x, box.y, box.width - 1, box.height - 1);
        gc.setLineWidth(0);
        if (box.height >= line - GAP && box.width > 2 * line) {
            gc.setForeground(look.color(Ink.TEXT));
            Strokes.text(
                    gc,
                    block.appointment().title(),
                    new Rectangle(box.x + GAP, box.y, box.width - 2 * GAP, Math.min(box.height, line + GAP)),
                    SWT.LEFT);
        }
    }

    private void paintLegend(GC gc, String key) {
        int top = sheet.y + sheet.height + 2 * GAP;
        int right = sheet.x + sheet.width;
        gc.setForeground(look.color(Ink.MUTED));
        int end = Strokes.text(gc, key, new Rectangle(sheet.x, top, sheet.width, line), SWT.RIGHT).x - 2 * GAP;
        gc.setForeground(look.color(Ink.TEXT));
        int left = sheet.x;
        List<String> present = layout.shown().stream()
                .map(one -> nameOf(one.group()))
                .distinct()
                .sorted(NaturalOrder::compare)
                .toList();
        for (int index = 0; index < present.size() && left + 2 * SWATCH < Math.min(end, right); index++) {
            gc.setBackground(colourOf(present.get(index)));
            gc.fillRectangle(left, top + (line - SWATCH) / 2, SWATCH, SWATCH);
            left += SWATCH + GAP;
            left += Strokes.text(gc, present.get(index), new Rectangle(left, top, end - left, line), SWT.LEFT).width
                    + 3 * GAP;
        }
    }

    private String nameOf(String group) {
        return groups.containsKey(group) ? group : group.isEmpty() ? "(none)" : Palette.OTHERS;
    }

    private Color colourOf(String group) {
        return groups.getOrDefault(group, Hue.of(Tone.NEUTRAL)).in(look);
    }

    private Rectangle bounds(CalendarLayout.Block block) {
        int top = y(block.row()) + (page.scale() == CalendarPage.Scale.MONTH ? line + 1 : GAP);
        int room = y(block.row() + 1) - top - GAP / 2;
        return new Rectangle(
                x(block.left()),
                top + (int) (block.top() * room),
                Math.max(2, x(block.right()) - x(block.left())),
                Math.max(2, (int) (block.bottom() * room) - (int) (block.top() * room) - 1));
    }

    private int x(double along) {
        return sheet.x + (int) (along * sheet.width);
    }

    private int y(int row) {
        return sheet.y + row * sheet.height / page.rows();
    }
}
