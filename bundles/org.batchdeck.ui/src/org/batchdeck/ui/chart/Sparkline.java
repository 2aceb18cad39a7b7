package org.batchdeck.ui.chart;

import java.util.Set;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Ink;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** A plot's values alone, small enough for a line of text. */
public final class Sparkline extends Canvas {
    private @Nullable Plot plot;

    public Sparkline(Composite parent, Desk desk) {
        super(parent, SWT.DOUBLE_BUFFERED);
        addListener(SWT.Paint, event -> {
            Box area = new Box(0, 0, getSize().x, getSize().y);
            ChartPainter painter = new ChartPainter(desk.look(), event.gc);
            painter.draw(new Mark.Block(area, Hue.of(Ink.LINE)));
            if (plot != null && !plot.isEmpty()) {
                painter.draw(new TimeLayout(
                                painter.room(area), area, plot, Set.of(), new Zoom().axes(plot, Set.of()), desk.zone())
                        .values());
            }
        });
    }

    public void show(@Nullable Plot next) {
        plot = next;
        redraw();
    }
}
