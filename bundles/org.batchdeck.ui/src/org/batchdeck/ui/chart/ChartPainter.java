package org.batchdeck.ui.chart;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;

/**
 * Draws a plot as stacked bars.
 *
 * @param area where the bars go; the axes' labels stand left of it and below
 */
record ChartPainter(Look look, ZoneId zone, Plot plot, Set<String> hidden, Axes axes, Rectangle area) {
    private static final int WIDTH_PER_TICK = 95;
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("EEE d MMM uuuu HH:mm", Locale.ENGLISH);

    static Color colorOf(Look look, Plot plot, Plot.Series series) {
        List<Integer> colors = look.palette().series();
        return series.isRemainder()
                ? look.color(Tone.NEUTRAL)
                : look.color(colors.get(plot.series().indexOf(series) % colors.size()));
    }

    int x(double seconds) {
        return area.x
                + (int) Math.round(Math.clamp((seconds - axes.from()) / (axes.to() - axes.from()), 0, 1) * area.width);
    }

    long seconds(int x) {
        return axes.from() + Math.round((double) (x - area.x) / Math.max(1, area.width) * (axes.to() - axes.from()));
    }

    void axes(GC gc) {
        gc.setFont(look.font(Face.SMALL));
        int line = gc.getFontMetrics().getHeight();
        List<Axes.Tick> ticks = axes.valueTicks(plot.quantity().unit());
        int every = area.height / ticks.size() < line ? 2 : 1;
        for (int index = 0; index < ticks.size(); index += every) {
            int y = y(ticks.get(index).at());
            gc.setForeground(look.color(Ink.LINE));
            gc.drawLine(area.x, y, area.x + area.width, y);
            gc.setForeground(look.color(Ink.MUTED));
            Strokes.text(gc, ticks.get(index).label(), new Rectangle(0, y - line / 2, area.x - 6, line), SWT.RIGHT);
        }
        int bottom = area.y + area.height;
        for (Axes.Tick tick : axes.timeTicks(Math.max(2, area.width / WIDTH_PER_TICK), zone)) {
            int x = x(tick.at());
            int width = gc.stringExtent(tick.label()).x;
            gc.drawLine(x, bottom, x, bottom + 3);
            gc.drawString(tick.label(), Math.min(x - width / 2, area.x + area.width + 8 - width), bottom + 5, true);
        }
    }

    void bars(GC gc) {
        double[] stacked = new double[plot.stretches()];
        for (Plot.Series series : visible()) {
            gc.setBackground(colorOf(look, plot, series));
            for (int stretch = 0; stretch < stacked.length; stretch++) {
                double value = series.values()[stretch];
                if (!Double.isNaN(value)
                        && plot.edges()[stretch] < axes.to()
                        && plot.edges()[stretch + 1] > axes.from()) {
                    int left = x((double) plot.edges()[stretch]);
                    int width = x((double) plot.edges()[stretch + 1]) - left;
                    int base = y(stacked[stretch]);
                    stacked[stretch] += value;
                    gc.fillRectangle(
                            left,
                            y(stacked[stretch]),
                            Math.max(1, width - (width > 3 ? 1 : 0)),
                            base - y(stacked[stretch]));
                }
            }
        }
    }

    void veil(GC gc, int fromX, int toX) {
        gc.setAlpha(50);
        gc.setBackground(look.color(Ink.TEXT));
        gc.fillRectangle(Math.min(fromX, toX), area.y, Math.max(1, Math.abs(toX - fromX)), area.height);
        gc.setAlpha(255);
    }

    /** Marks a stretch, and lists its values beside it. */
    void readings(GC gc, int stretch) {
        int left = x((double) plot.edges()[stretch]);
        int right = x((double) plot.edges()[stretch + 1]);
        veil(gc, left, right);
        Unit unit = plot.quantity().unit();
        List<Plot.Series> listed = visible().reversed();
        String heading = "From "
                + MOMENT.format(Instant.ofEpochSecond(plot.edges()[stretch]).atZone(zone));
        gc.setFont(look.font(Face.SMALL));
        int line = gc.getFontMetrics().getHeight() + 1;
        int width = gc.stringExtent(heading).x + 30;
        Rectangle box = new Rectangle(
                right + 8 + width > area.x + area.width ? Math.max(0, left - 8 - width) : right + 8,
                1,
                width,
                line * (listed.size() + (listed.size() > 1 ? 2 : 1)) + 10);
        gc.setBackground(look.color(Ink.SURFACE));
        gc.fillRectangle(box);
        gc.setForeground(look.color(Ink.LINE));
        gc.drawRectangle(box);
        gc.setForeground(look.color(Ink.TEXT));
        Rectangle row = new Rectangle(box.x + 8, box.y + 5, width - 16, line);
        Strokes.text(gc, heading, row, SWT.LEFT);
        for (Plot.Series series : listed) {
            row.y += line;
            double value = series.values()[stretch];
            gc.setBackground(colorOf(look, plot, series));
            gc.fillRectangle(row.x, row.y + line / 2 - 4, 9, 9);
            reading(gc, row, Words.oneLine(series.name()), unit.format(Double.isNaN(value) ? null : value, zone));
        }
        if (listed.size() > 1) {
            row.y += line;
            reading(gc, row, "Total", unit.format(plot.total(stretch, hidden), zone));
        }
    }

    private static void reading(GC gc, Rectangle row, String name, String value) {
        int valueWidth = Strokes.text(gc, value, row, SWT.RIGHT).width;
        Strokes.text(
                gc,
                name,
                new Rectangle(row.x + Strokes.SYMBOL, row.y, row.width - valueWidth - Strokes.SYMBOL - 6, row.height),
                SWT.LEFT);
    }

    List<Plot.Series> visible() {
        return plot.series().stream()
                .filter(series -> !hidden.contains(series.name()))
                .toList();
    }

    private int y(double value) {
        return area.y + area.height - (int) Math.round(value / axes.top() * area.height);
    }
}
