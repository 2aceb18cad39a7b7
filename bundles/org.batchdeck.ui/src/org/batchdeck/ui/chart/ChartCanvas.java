package org.batchdeck.ui.chart;

import java.util.Optional;
import java.util.Set;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** A chart's drawing area: values on hover or by the arrow keys, and zoom by dragging or by plus and minus. */
final class ChartCanvas extends Canvas {
    private static final int SHORTEST_DRAG = 6;

    private final Desk desk;
    private final Zoom zoom;
    private final Set<String> hidden;
    private @Nullable Plot plot;
    private int stretch = -1;
    private int dragFrom = -1;
    private int dragTo;

    ChartCanvas(Composite parent, Desk desk, Zoom zoom, Set<String> hidden) {
        super(parent, SWT.DOUBLE_BUFFERED);
        this.desk = desk;
        this.zoom = zoom;
        this.hidden = hidden;
        addListener(SWT.Paint, event -> paint(event.gc));
        for (int type : new int[] {
            SWT.MouseDown,
            SWT.MouseEnter,
            SWT.MouseMove,
            SWT.MouseUp,
            SWT.MouseExit,
            SWT.MouseDoubleClick,
            SWT.KeyDown,
            SWT.FocusOut
        }) {
            addListener(
                    type,
                    event -> painter().ifPresent(painter -> {
                        handle(event, painter);
                        redraw();
                    }));
        }
        addListener(
                SWT.Traverse,
                event -> event.doit =
                        event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
        zoom.onChange(this, this::redraw);
    }

    void show(@Nullable Plot next) {
        plot = next;
        stretch = next == null ? -1 : Math.min(stretch, next.stretches() - 1);
        redraw();
    }

    Optional<ChartPainter> painter() {
        if (plot == null || plot.stretches() == 0) {
            return Optional.empty();
        }
        Point label = Strokes.measure(this, desk.look().font(Face.SMALL), "888.8M");
        Rectangle area = new Rectangle(
                label.x + 8, label.y / 2 + 2, getSize().x - label.x - 20, getSize().y - label.y * 3 / 2 - 10);
        return Optional.of(new ChartPainter(desk.look(), desk.zone(), plot, hidden, zoom.axes(plot, hidden), area));
    }

    private void paint(GC gc) {
        ChartPainter painter = painter().orElse(null);
        if (painter == null) {
            gc.setForeground(desk.look().color(Ink.MUTED));
            Strokes.text(
                    gc,
                    plot == null ? "Loading…" : "Nothing is recorded for this period.",
                    getClientArea(),
                    SWT.CENTER);
            return;
        }
        painter.axes(gc);
        painter.bars(gc);
        if (dragFrom >= 0) {
            painter.veil(gc, dragFrom, dragTo);
        } else if (stretch >= 0) {
            painter.readings(gc, stretch);
        }
    }

    private void handle(Event event, ChartPainter painter) {
        Rectangle area = painter.area();
        int x = Math.clamp(event.x, area.x, area.x + Math.max(0, area.width));
        switch (event.type) {
            case SWT.MouseDown -> {
                dragFrom = event.button == 1 ? x : -1;
                dragTo = x;
            }
            case SWT.MouseEnter, SWT.MouseMove -> {
                dragTo = x;
                stretch = x == event.x ? painter.plot().stretchAt(painter.seconds(x)) : -1;
            }
            case SWT.MouseUp -> {
                if (dragFrom >= 0 && Math.abs(x - dragFrom) >= SHORTEST_DRAG) {
                    zoom.set(painter.seconds(dragFrom), painter.seconds(x));
                }
                dragFrom = -1;
                stretch = -1;
            }
            case SWT.MouseDoubleClick -> zoom.reset();
            case SWT.KeyDown -> typed(event, painter);
            default -> stretch = -1;
        }
    }

    private void typed(Event event, ChartPainter painter) {
        Plot shown = painter.plot();
        if (event.keyCode == SWT.ARROW_LEFT || event.keyCode == SWT.ARROW_RIGHT) {
            int next = stretch < 0
                    ? shown.stretchAt(painter.axes().to() - 1)
                    : stretch + (event.keyCode == SWT.ARROW_LEFT ? -1 : 1);
            stretch = Math.clamp(next, 0, shown.stretches() - 1);
        } else if (event.character == '+') {
            long quarter = (painter.axes().to() - painter.axes().from()) / 4;
            long middle = stretch < 0 ? painter.axes().from() + 2 * quarter : shown.edges()[stretch];
            zoom.set(middle - quarter, middle + quarter);
        } else if (event.character == '-' || event.keyCode == SWT.ESC) {
            zoom.reset();
        }
    }
}
