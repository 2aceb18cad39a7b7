package org.batchdeck.ui.table;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Latest;
import org.batchdeck.ui.Placeholder;
import org.batchdeck.ui.Selection;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Clipboards;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/**
 * The workbench's table: virtual, with a filter line, sorting, grouping, column presets, selection, copy and export. It
 * remembers how it was set up, and does its filtering and sorting in the background.
 */
public final class DataTable {
    private static final int TYPING_PAUSE_MILLIS = 150;

    private final Desk desk;
    private final String name;
    private final String key;
    private final List<Preset> presets;
    private final Composite frame;
    private final Text filter;
    private final Chip count;
    private final Grid grid;
    private final Placeholder placeholder;
    private final Latest<Lines> arranging;
    private Arrangement arrangement;
    private @Nullable Table source;
    private Consumer<String> filterListener = text -> {};

    /**
     * @param name a dataset's id, which names the selection and exported files
     * @param view the name that its set-up is remembered under
     */
    public DataTable(Composite parent, Desk desk, String name, String view, List<Preset> presets) {
        key = "table." + view;
        this.desk = desk;
        this.name = name;
        this.presets = presets;
        Look look = desk.look();
        arrangement = Arrangement.recall(desk.memory(), key);
        frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Grids.grid(frame, 4, 6, 6));
        grid = new Grid(frame, desk, key, Lines.none(arrangement));
        Grids.filling(grid.control());
        placeholder = new Placeholder(frame, look);
        Grids.show(Grids.filling(placeholder.control()), false);
        arranging = new Latest<>(
                desk,
                frame,
                this::arranged,
                fault -> instead().say(Tone.BAD, "This cannot be shown", fault.sentence()));

        TableMenus menus = new TableMenus(this, grid, desk);
        filter = Grids.wide(FilterLine.create(bar, () -> grid.lines().source()));
        filter.setText(arrangement.filter());
        count = Chip.text(bar, look, "").ink(Ink.MUTED);
        Chip.menu(bar, look, "Columns", menu -> menus.columns(menu, presets));
        Chip.menu(bar, look, "Export", menu -> menus.export(menu, name));
        listen(menus);
    }

    public Control control() {
        return frame;
    }

    /** Shows new rows, keeping the selection, the scroll position and a half-typed filter. */
    public void show(Table rows) {
        source = rows;
        rearrange(UnaryOperator.identity());
    }

    /** Shows the rows that a link leads to, out of any groups that would hide them. */
    public void reveal(String linkFilter) {
        rearrange(now -> (now.group().equals(Arrangement.FLAT) ? now : now.grouped("")).filtered(linkFilter));
        setFilter(linkFilter);
    }

    /** Tells the listener the filter, now and whenever it changes. */
    public void followFilter(Consumer<String> listener) {
        filterListener = listener;
        listener.accept(arrangement.filter());
    }

    /** The time that its timeline shows, if it has one. */
    public TimeSpan span() {
        return grid.lane().span();
    }

    void setFilter(String text) {
        filter.setText(text);
        filter.setSelection(text.length());
        applyFilter();
    }

    public void focus() {
        grid.control().setFocus();
    }

    void focusFilter() {
        filter.setFocus();
        filter.selectAll();
    }

    void rearrange(UnaryOperator<Arrangement> change) {
        Arrangement wanted = change.apply(arrangement);
        if (!wanted.equals(arrangement)) {
            if (!wanted.filter().equals(arrangement.filter())) {
                filterListener.accept(wanted.filter());
            }
            arrangement = wanted;
            wanted.remember(desk.memory(), key);
        }
        Table rows = source;
        if (rows != null) {
            arranging.run(() -> Lines.of(rows, wanted, presets, desk.zone()));
        }
    }

    void selectionChanged() {
        Table selected = grid.lines().rowsOn(grid.picked().all());
        Optional<Selection> item = grid.trackOn(grid.picked().cursor())
                .filter(track -> selected.size() == 1)
                .flatMap(track -> grid.lane()
                        .chosenIn(track)
                        .map(chosen -> new Selection(
                                track.sheet().dataset(), track.sheet().items().rows(new int[] {chosen.row()}), this)));
        desk.select(item.orElse(selected.size() == 0 ? null : new Selection(name, selected, this)));
        grid.control().redraw();
    }

    /** Opens the selected row's editor, if it has one. */
    void open() {
        int line = grid.picked().cursor();
        if (line >= 0 && grid.lines().group(line) == null && ownsSelection()) {
            desk.openSelection(frame);
        }
    }

    /** The selected rows go to the clipboard as a spreadsheet pastes them. */
    void copy() {
        Table selected =
                grid.lines().rowsOn(grid.picked().all()).columns(grid.lines().shownIds());
        if (selected.size() > 0) {
            desk.inBackground(
                    frame,
                    () -> TableFormat.TSV.text(selected, desk.zone()),
                    text -> Clipboards.put(frame.getDisplay(), text));
        }
    }

    private void listen(TableMenus menus) {
        Runnable pause = this::applyFilter;
        filter.addListener(SWT.Modify, event -> event.display.timerExec(TYPING_PAUSE_MILLIS, pause));
        filter.addListener(SWT.DefaultSelection, event -> focus());
        new GridInput(grid, this).listen(desk.zone());
        grid.control().addListener(SWT.MenuDetect, event -> {
            int position = event.detail == SWT.MENU_MOUSE
                    ? grid.columnAt(grid.control().toControl(event.x, event.y).x)
                    : -1;
            // Later, because this event can come before the click that selects the row.
            desk.later(
                    frame,
                    () -> Menus.show(grid.control(), new Point(event.x, event.y), menu -> {
                        menus.context(menu, position);
                        menus.columns(menu.submenu("Columns"), presets);
                        menus.export(menu.submenu("Export"), name);
                    }));
        });
        // A hidden table is not refreshed, so its rows must not stay in Details as if they were current.
        desk.on(Desk.Change.VIEWS, frame, () -> {
            if (frame.isVisible() && !grid.picked().all().isEmpty()) {
                selectionChanged();
            } else if (ownsSelection()) {
                desk.select(null);
            }
        });
        desk.on(Desk.Change.CLUSTER, frame, () -> {
            arranging.abandon();
            source = null;
            grid.picked().clear();
            grid.show(Lines.none(arrangement));
        });
    }

    private void applyFilter() {
        if (!filter.isDisposed() && !filter.getText().equals(arrangement.filter())) {
            rearrange(now -> now.filtered(filter.getText()));
        }
    }

    private void arranged(Lines lines) {
        Arrangement before = grid.lines().arrangement();
        grid.show(lines);
        if (lines.size() > 0
                && !(before.filter().equals(lines.arrangement().filter())
                        && before.sort().equals(lines.arrangement().sort()))) {
            grid.reveal(0);
        }
        int total = lines.source().size();
        count.text((lines.rows().size() == total
                        ? ""
                        : Unit.COUNT.format(lines.rows().size(), desk.zone()) + " of ")
                + Words.count(total, "row"));
        if (lines.problem() != null) {
            instead()
                    .say(Tone.WARNING, "The filter is not understood", lines.problem())
                    .offer("Clear the filter", () -> setFilter(""));
        } else if (total == 0 && lines.arrangement().filter().isBlank()) {
            instead().say(Tone.NEUTRAL, "Nothing to show", "There are no rows now. This view refreshes by itself.");
        } else if (lines.size() == 0) {
            instead()
                    .say(
                            Tone.NEUTRAL,
                            "Nothing matches",
                            "The filter leaves out " + (total == 0 ? "everything" : "all " + Words.count(total, "row"))
                                    + ".")
                    .offer("Clear the filter", () -> setFilter(""));
        } else {
            Grids.show(placeholder.control(), false);
            Grids.show(grid.control(), true);
        }
        if (ownsSelection()) {
            selectionChanged();
        }
    }

    private boolean ownsSelection() {
        return desk.selection().filter(selection -> selection.owner() == this).isPresent();
    }

    private Placeholder instead() {
        Grids.show(grid.control(), false);
        Grids.show(placeholder.control(), true);
        return placeholder;
    }
}
