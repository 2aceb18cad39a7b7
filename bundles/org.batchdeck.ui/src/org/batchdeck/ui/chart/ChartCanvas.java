package org.batchdeck.ui.chart;

import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Ink;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** A chart's drawing area. */
final class ChartCanvas extends Canvas {
    private final Desk desk;
    private final Zoom zoom;
    private final Set<String> hidden;
    private final ChartInput input;
    private @Nullable Graphic graphic;
    private @Nullable Layout layout;

    ChartCanvas(Composite parent, Desk desk, Zoom zoom, Set<String> hidden, Consumer<Chart.Pick> picked) {
        super(parent, SWT.DOUBLE_BUFFERED);
        this.desk = desk;
        this.zoom = zoom;
        this.hidden = hidden;
        input = new ChartInput(this, () -> layout, zoom, picked);
        addListener(SWT.Paint, event -> paint(new ChartPainter(desk.look(), event.gc)));
        zoom.onChange(this, this::redraw);
        getAccessible().addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = spoken()));
    }

    void show(@Nullable Graphic next) {
        graphic = next;
        layout = null;
        input.forgetSpot();
        redraw();
    }

    ChartInput input() {
        return input;
    }

    private void paint(ChartPainter painter) {
        Room room = painter.room(new Box(0, 0, getSize().x, getSize().y));
        if (graphic == null || graphic.isEmpty()) {
            painter.draw(new Mark.Label(
                    graphic == null ? "Loading…" : "Nothing is recorded for this period.",
                    room.box(),
                    Mark.Side.MIDDLE,
                    Ink.MUTED));
            return;
        }
        Layout laid = Layout.of(graphic, hidden, zoom, input.first(), desk.zone(), room);
        layout = laid;
        painter.draw(laid.marks());
        Box dragged = input.dragged();
        if (dragged != null) {
            painter.draw(new Mark.Block(dragged, Hue.of(Ink.TEXT).faded(0.2)));
        } else if (input.spot() >= 0) {
            painter.draw(laid.highlight(input.spot()));
            painter.reading(laid.reading(input.spot()), laid.boxOf(input.spot()), room);
        }
    }

    private String spoken() {
        if (layout == null || input.spot() < 0) {
            return "Chart; the arrow keys read its values";
        }
        Layout.Reading reading = layout.reading(input.spot());
        return reading.entries().stream()
                .map(entry -> entry.name() + " " + entry.value())
                .collect(Collectors.joining(", ", reading.heading() + ": ", ""));
    }
}
