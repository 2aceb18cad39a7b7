package org.batchdeck.ui.table;

import java.time.ZoneId;
import java.util.stream.IntStream;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/** Turns the mouse and the keyboard into selection, sorting, folding and following links. */
final class GridInput {
    private static final int RESIZE_MARGIN = 5;

    private final Grid grid;
    private final DataTable owner;
    private final LaneInput lane;
    private int pressedColumn = -1;

    GridInput(Grid grid, DataTable owner) {
        this.grid = grid;
        this.owner = owner;
        lane = new LaneInput(grid, owner);
    }

    void listen(ZoneId zone) {
        Control control = grid.control();
        lane.listen();
        control.addListener(SWT.MouseDown, this::pressed);
        control.addListener(SWT.MouseUp, event -> {
            if (pressedColumn >= 0 && pressedColumn == headerAt(event)) {
                owner.rearrange(
                        now -> now.sortedNext(grid.lines().column(pressedColumn).id()));
            }
            pressedColumn = -1;
        });
        control.addListener(SWT.MouseDoubleClick, event -> {
            if (event.button == 1 && grid.lineAt(event.y) >= 0 && !isOnArrow(event)) {
                owner.open();
            }
        });
        control.addListener(SWT.KeyDown, this::typed);
        control.addListener(
                SWT.Traverse,
                event -> event.doit =
                        event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
        control.addListener(SWT.MouseHover, event -> {
            int line = grid.lineAt(event.y);
            int position = grid.columnAt(event.x);
            String text = line < 0 || position < 0
                    ? ""
                    : grid.lines().column(position).unit().format(grid.lines().value(line, position), zone);
            control.setToolTipText(lane.hint(event, zone)
                    .map(Look::literal)
                    .orElse(text.length() > 12 ? Look.literal(text.substring(0, Math.min(500, text.length()))) : null));
        });
    }

    /** The column whose heading is under the mouse, away from the edges where a drag resizes; else -1. */
    private int headerAt(Event event) {
        boolean onHeader = event.button == 1 && grid.control().getRowPositionByY(event.y) == 0;
        int column = grid.columnAt(event.x + RESIZE_MARGIN);
        return onHeader && column == grid.columnAt(Math.max(0, event.x - RESIZE_MARGIN)) ? column : -1;
    }

    private void pressed(Event event) {
        grid.control().forceFocus();
        pressedColumn = headerAt(event);
        int line = grid.lineAt(event.y);
        lane.pressed(event, line);
        if (line < 0) {
            return;
        }
        if (event.button != 1 && grid.picked().all().get(line)) {
            if (grid.trackOn(line).isPresent()) {
                owner.selectionChanged();
            }
            return;
        }
        Runnable link = grid.liveLink(line, grid.columnAt(event.x));
        if ((event.stateMask & SWT.MOD1) != 0) {
            grid.picked().toggle(line);
        } else if ((event.stateMask & SWT.SHIFT) != 0) {
            grid.picked().extendTo(line);
        } else if (link != null && event.count < 2) {
            event.display.asyncExec(link);
        } else {
            grid.picked().pick(line);
            if (event.button == 1
                    && (isOnArrow(event)
                            || (grid.lines().group(line) instanceof Lines.Group group
                                    && (!group.isFold() || grid.columnAt(event.x) == 0)))) {
                fold(line);
            }
        }
        owner.selectionChanged();
    }

    private void typed(Event event) {
        if (lane.typed(event)) {
            return;
        }
        int cursor = grid.picked().cursor();
        boolean command = (event.stateMask & SWT.MOD1) != 0;
        switch (event.keyCode) {
            case SWT.ARROW_UP -> moveTo(cursor - 1, event);
            case SWT.ARROW_DOWN -> moveTo(cursor + 1, event);
            case SWT.PAGE_UP -> moveTo(cursor - grid.linesPerPage(), event);
            case SWT.PAGE_DOWN -> moveTo(cursor + grid.linesPerPage(), event);
            case SWT.HOME -> moveTo(0, event);
            case SWT.END -> moveTo(Integer.MAX_VALUE, event);
            case SWT.ARROW_LEFT -> sideways(-1, event);
            case SWT.ARROW_RIGHT -> sideways(1, event);
            case SWT.SPACE -> fold(cursor);
            case SWT.CR -> {
                if (grid.lines().tree() == null) {
                    fold(cursor);
                }
                owner.open();
            }
            case SWT.ESC -> {
                grid.picked().clear();
                owner.selectionChanged();
            }
            default -> {
                if (command && event.keyCode == 'a') {
                    grid.picked().pickAll(grid.lines().size());
                    owner.selectionChanged();

                } else if (command && event.keyCode == 'c') {
                    owner.copy();
                } else if ((command && event.keyCode == 'f') || event.character == '/') {
                    owner.focusFilter();
                } else if (event.character == '*' && grid.lines().tree() != null) {
                    owner.rearrange(now -> now.unfolding(Tree.everything(now, true)));
                }
            }
        }
    }

    private void moveTo(int wanted, Event event) {
        if (grid.lines().size() > 0) {
            int line = Math.clamp(wanted, 0, grid.lines().size() - 1);
            if ((event.stateMask & SWT.SHIFT) != 0) {
                grid.picked().extendTo(line);
            } else {
                grid.picked().pick(line);
            }
            grid.reveal(line);
            owner.selectionChanged();
        }
    }

    private void fold(int line) {
        Lines.Group group = line < 0 ? null : grid.lines().group(line);
        if (group != null) {
            owner.rearrange(now -> now.toggled(group.name()));
        } else if (grid.lines().branch(line) instanceof Tree.Branch branch && branch.forks()) {
            owner.rearrange(now -> now.toggled(branch.toggle()));
        }
    }

    private boolean isOnArrow(Event event) {
        return grid.columnAt(event.x) == 0
                && grid.lines().branch(grid.lineAt(event.y)) instanceof Tree.Branch branch
                && branch.forks()
                && event.x < grid.control().getStartXOfColumnPosition(0) + GridPainter.labelAt(branch);
    }

    /** In a tree it folds, or goes to the parent or the first child; with Ctrl, as in any table, it scrolls. */
    private void sideways(int direction, Event event) {
        int cursor = grid.picked().cursor();
        Tree.Branch branch = grid.lines().branch(cursor);
        if (branch == null || (event.stateMask & SWT.MOD1) != 0) {
            grid.scrollSideways(direction);
        } else if (branch.forks() && branch.unfolded() == (direction < 0)) {
            fold(cursor);
        } else if (direction < 0) {
            IntStream.iterate(cursor - 1, line -> line >= 0, line -> line - 1)
                    .filter(line ->
                            grid.lines().branch(line) instanceof Tree.Branch above && above.depth() < branch.depth())
                    .findFirst()
                    .ifPresent(line -> moveTo(line, event));
        } else if (branch.forks()) {
            moveTo(cursor + 1, event);
        }
    }
}
