package org.batchdeck.ui.table;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Track;
import org.batchdeck.connector.overview.RowFigures;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/** The mouse and the keys in a timeline: zooming, scrolling in time, and pointing at a track's items. */
final class LaneInput {
    private static final double ZOOM_PER_NOTCH = 1.3;
    private static final double SCROLL_PER_NOTCH = 0.1;
    private static final int SHORTEST_DRAG = 4;

    private final Grid grid;
    private final DataTable owner;
    private final TimeSpan span;
    private int draggedFrom = -1;
    private boolean dragging;

    LaneInput(Grid grid, DataTable owner) {
        this.grid = grid;
        this.owner = owner;
        span = grid.lane().span();
    }

    void listen() {
        Control control = grid.control();
        span.onChange(control::redraw);
        control.addListener(SWT.MouseVerticalWheel, this::wheeled);
        control.addListener(SWT.MouseHorizontalWheel, this::wheeled);
        control.addListener(SWT.MouseUp, event -> draggedFrom = -1);
        control.addListener(SWT.MouseMove, event -> {
            Rectangle cell = grid.laneCell(0);
            if (cell != null && draggedFrom >= 0 && (dragging || Math.abs(event.x - draggedFrom) >= SHORTEST_DRAG)) {
                dragging = true;
                span.scroll((double) (draggedFrom - event.x) / cell.width);
                draggedFrom = event.x;
            }
        });
    }

    /** Chooses the item under the mouse, or none. */
    void pressed(Event event, int line) {
        Rectangle cell = grid.laneCell(event.y);
        dragging = false;
        draggedFrom = line >= 0 && event.button == 1 && cell != null && cell.contains(event.x, event.y) ? event.x : -1;
        grid.trackOn(line)
                .ifPresent(track -> grid.lane()
                        .choose(
                                track,
                                (event.stateMask & SWT.MODIFIER_MASK) != 0
                                        ? null
                                        : itemAt(track, event).orElse(null)));
    }

    /** What is known of the item under the mouse. */
    Optional<String> hint(Event event, ZoneId zone) {
        return grid.trackOn(grid.lineAt(event.y))
                .flatMap(track -> itemAt(track, event).map(item -> {
                    Table row = track.sheet().items().rows(new int[] {item.row()});
                    return RowFigures.lines(row, zone).stream()
                            .collect(Collectors.joining("\n", item.label() + "\n", ""));
                }));
    }

    /** @return whether the key was one of the timeline's */
    boolean typed(Event event) {
        if (grid.laneCell(0) == null) {
            return false;
        }
        switch (event.keyCode == SWT.ARROW_LEFT ? '<' : event.keyCode == SWT.ARROW_RIGHT ? '>' : event.character) {
            case '+', '-' -> span.zoom(event.character == '+');
            case '<' -> span.scroll(-0.25);
            case '>' -> span.scroll(0.25);
            case '0' -> span.backToNow();
            case ',', '.' ->
                grid.trackOn(grid.picked().cursor()).ifPresent(track -> step(track, event.character == '.' ? 1 : -1));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void step(Track track, int by) {
        List<Track.Item> items = track.items().stream()
                .filter(item -> item.to() > span.from() && item.from() < span.from() + span.seconds())
                .toList();
        int next = grid.lane().chosenIn(track).map(items::indexOf).orElse(by > 0 ? -1 : items.size()) + by;
        grid.lane().choose(track, next >= 0 && next < items.size() ? items.get(next) : null);
        owner.selectionChanged();
    }

    private Optional<Track.Item> itemAt(Track track, Event event) {
        Rectangle cell = grid.laneCell(event.y);
        return cell == null || !cell.contains(event.x, event.y)
                ? Optional.empty()
                : grid.lane().itemAt(track, cell, event.x, event.y);
    }

    private void wheeled(Event event) {
        Rectangle cell = grid.laneCell(0);
        int notches = Integer.signum(event.count);
        if (cell != null && (event.stateMask & SWT.MOD1) != 0) {
            span.zoom(Math.pow(ZOOM_PER_NOTCH, -notches), Math.clamp((double) (event.x - cell.x) / cell.width, 0, 1));
            event.doit = false;
        } else if (cell != null && (event.type == SWT.MouseHorizontalWheel || (event.stateMask & SWT.SHIFT) != 0)) {
            span.scroll(-notches * SCROLL_PER_NOTCH);
            event.doit = false;
        }
    }
}
