package org.batchdeck.ui.chart;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** A chart's mouse and keys: pointing or arrows read values, a click or Enter picks, dragging or plus and minus zoom. */
final class ChartInput {
    private static final int SHORTEST_DRAG = 6;

    private final Supplier<@Nullable Layout> shown;
    private final Zoom zoom;
    private final Consumer<Chart.Pick> picked;
    private int spot = -1;
    private int dragFrom = -1;
    private int dragTo;
    private int first;

    /** @param shown the layout that was painted last */
    ChartInput(Control canvas, Supplier<@Nullable Layout> shown, Zoom zoom, Consumer<Chart.Pick> picked) {
        this.shown = shown;
        this.zoom = zoom;
        this.picked = picked;
        for (int type : new int[] {
            SWT.MouseDown,
            SWT.MouseEnter,
            SWT.MouseMove,
            SWT.MouseUp,
            SWT.MouseExit,
            SWT.MouseDoubleClick,
            SWT.MouseWheel,
            SWT.KeyDown,
            SWT.FocusOut
        }) {
            canvas.addListener(type, event -> {
                Layout layout = shown.get();
                int before = spot;
                boolean dragging = dragFrom >= 0;
                if (layout != null) {
                    handle(event, layout);
                }
                if (!canvas.isDisposed() && (spot != before || dragging || type == SWT.MouseWheel)) {
                    canvas.redraw();
                }
            });
        }
        canvas.addListener(
                SWT.Traverse,
                event -> event.doit =
                        event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
    }

    /** -1 while nothing is pointed at. */
    int spot() {
        return spot;
    }

    /** The first category to show, where not all fit. */
    int first() {
        return first;
    }

    void scrollToTop() {
        first = 0;
    }

    void forgetSpot() {
        spot = -1;
    }

    /** The time that is being dragged over. */
    @Nullable
    Box dragged() {
        if (dragFrom < 0 || Math.abs(dragTo - dragFrom) < SHORTEST_DRAG || !(shown.get() instanceof TimeLayout time)) {
            return null;
        }
        int left = Math.max(time.area().x(), Math.min(dragFrom, dragTo));
        int right = Math.min(time.area().right(), Math.max(dragFrom, dragTo));
        return right <= left
                ? null
                : new Box(left, time.area().y(), right - left, time.area().height());
    }

    private void handle(Event event, Layout layout) {
        switch (event.type) {
            case SWT.MouseDown -> {
                dragFrom = event.button == 1 && event.count < 2 ? event.x : -1;
                dragTo = event.x;
            }
            case SWT.MouseEnter, SWT.MouseMove -> {
                dragTo = event.x;
                spot = layout.spotAt(event.x, event.y);
            }
            case SWT.MouseUp -> release(event, layout);
            case SWT.MouseDoubleClick -> zoom.reset();
            case SWT.MouseWheel -> {
                if (layout instanceof BarsLayout bars) {
                    first = bars.first() - event.count;
                }
                spot = -1;
            }
            case SWT.KeyDown -> {
                typed(event, layout);
                if (spot >= 0 && layout instanceof BarsLayout bars) {
                    first = bars.firstToSee(spot);
                }
            }
            default -> spot = -1;
        }
    }

    private void release(Event event, Layout layout) {
        dragTo = event.x;
        Box dragged = dragged();
        boolean pressed = dragFrom >= 0;
        dragFrom = -1;
        spot = dragged == null ? layout.spotAt(event.x, event.y) : -1;
        if (dragged != null && layout instanceof TimeLayout time) {
            zoom.set(time.seconds(dragged.x()), time.seconds(dragged.right()));
        } else if (pressed && spot >= 0) {
            picked.accept(new Chart.Pick(spot, layout.seriesAt(spot, event.y)));
        }
    }

    private void typed(Event event, Layout layout) {
        switch (event.keyCode) {
            case SWT.ARROW_LEFT, SWT.PAGE_UP -> spot = layout.next(spot, -1, 0);
            case SWT.ARROW_RIGHT, SWT.PAGE_DOWN -> spot = layout.next(spot, 1, 0);
            case SWT.ARROW_UP -> spot = layout.next(spot, 0, -1);
            case SWT.ARROW_DOWN -> spot = layout.next(spot, 0, 1);
            default -> {
                if (event.character == SWT.CR && spot >= 0) {
                    picked.accept(new Chart.Pick(spot, null));
                } else if (event.character == '+' && layout instanceof TimeLayout time) {
                    Axes axes = time.axes();
                    long quarter = (axes.to() - axes.from()) / 4;
                    long middle =
                            spot < 0 ? axes.from() + 2 * quarter : time.plot().edges()[spot];
                    long from = Math.clamp(middle - quarter, axes.from(), axes.to() - 2 * quarter);
                    zoom.set(from, from + 2 * quarter);
                } else if (event.character == '-' || event.keyCode == SWT.ESC) {
                    zoom.reset();
                }
            }
        }
    }
}
