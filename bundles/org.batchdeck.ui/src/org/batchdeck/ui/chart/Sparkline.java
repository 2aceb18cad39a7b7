package org.batchdeck.ui.chart;

import java.util.Set;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Ink;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** A plot's bars alone, small enough for a line of text. */
public final class Sparkline extends Canvas {
    private @Nullable Plot plot;

    public Sparkline(Composite parent, Desk desk) {
        super(parent, SWT.DOUBLE_BUFFERED);
        addListener(SWT.Paint, event -> {
            Rectangle area = getClientArea();
            event.gc.setBackground(desk.look().color(Ink.LINE));
            event.gc.fillRectangle(area);
            if (plot != null && plot.stretches() > 0) {
                new ChartPainter(desk.look(), desk.zone(), plot, Set.of(), new Zoom().axes(plot, Set.of()), area)
                        .bars(event.gc);
            }
        });
    }

    public void show(@Nullable Plot next) {
        plot = next;
        redraw();
    }
}
