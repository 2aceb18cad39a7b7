package org.batchdeck.ui.table;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Sorting;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Exports;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.look.Menus;
import org.jspecify.annotations.Nullable;

/** What a table's menus offer. */
final class TableMenus {
    private final DataTable owner;
    private final Grid grid;
    private final Desk desk;

    TableMenus(DataTable owner, Grid grid, Desk desk) {
        this.owner = owner;
        this.grid = grid;
        this.desk = desk;
    }

    void columns(Menus menu, List<Preset> presets) {
        Lines lines = grid.lines();
        List<String> shown = lines.shownIds();
        List<String> all = lines.source().columns().stream().map(Column::id).toList();
        for (Preset preset : presets) {
            menu.check(
                    preset.name(),
                    shown.equals(preset.columnsOf(lines.source())),
                    () -> owner.rearrange(now -> now.showing(preset.namedIn(lines.source()))));
        }
        menu.check("All columns", shown.equals(all), () -> owner.rearrange(now -> now.showing(all)));
        menu.separator();
        menu.item("Fit widths", grid::fitColumns);
        if (lines.tree() != null) {
            menu.item("Unfold all\t*", () -> owner.rearrange(now -> now.unfolding(Tree.everything(now, true))));
            menu.item("Fold all", () -> owner.rearrange(now -> now.unfolding(Tree.everything(now, false))));
        }
        Menus chooser = menu.submenu("Choose");
        Menus sort = menu.submenu("Sort by");
        Menus group = menu.submenu("Group by");
        String grouping = lines.arrangement().group();
        group.check("Nothing", !all.contains(grouping), () -> owner.rearrange(now -> now.grouped("")));
        lines.source().columns().stream()
                .filter(Column::folding)
                .forEach(column -> menu.check(
                        "Fold by " + column.label(),
                        grouping.isEmpty(),
                        () -> owner.rearrange(now -> now.grouped(grouping.isEmpty() ? Arrangement.FLAT : ""))));
        for (Column column : lines.source().columns()) {
            String id = column.id();
            sort.check(
                    column.label(),
                    Sorting.parse(lines.arrangement().sort()).column().equals(id),
                    () -> owner.rearrange(now -> now.sortedNext(id)));
            if (!id.equals(all.getFirst())) {
                List<String> toggled = Stream.concat(shown.stream(), Stream.of(id))
                        .filter(other -> !other.equals(id) || !shown.contains(id))
                        .toList();
                chooser.check(column.label(), shown.contains(id), () -> owner.rearrange(now -> now.showing(toggled)));
            }
            if (!id.equals(all.getFirst())
                    && column.unit() != Unit.TIME
                    && column.unit() != Unit.STRETCH
                    && column.unit() != Unit.SECONDS) {
                group.check(
                        column.label(),
                        lines.arrangement().group().equals(id),
                        () -> owner.rearrange(now -> now.grouped(id)));
            }
        }
    }

    void export(Menus menu, String name) {
        Table shown = grid.lines().rows().columns(grid.lines().shownIds());
        menu.item("These columns as CSV…", () -> Exports.table(grid.control(), desk, name, shown, TableFormat.CSV));
        menu.item(
                "All columns as CSV…",
                () -> Exports.table(grid.control(), desk, name, grid.lines().rows(), TableFormat.CSV));
        menu.item(
                "All columns as JSON…",
                () -> Exports.table(grid.control(), desk, name, grid.lines().rows(), TableFormat.JSON));
    }

    /** @param position the column under the mouse; -1 if none */
    void context(Menus menu, int position) {
        Lines lines = grid.lines();
        Table selected = lines.rowsOn(grid.picked().all());
        for (RowActions.Offer offer : selected.size() == 0 ? List.<RowActions.Offer>of() : desk.offers()) {
            offer.addTo(menu, grid.control().getShell());
        }
        menu.separator();
        if (selected.size() == 1) {
            links(menu, selected);
            if (position >= 0) {
                narrowing(menu, lines.column(position), selected.value(0, lines.shown()[position]));
            }
        }
        menu.separator();
        if (selected.size() > 0) {
            menu.item("Copy " + Words.count(selected.size(), "row") + "\tCtrl+C", owner::copy);
        }
    }

    private void links(Menus menu, Table row) {
        for (Column column : row.columns()) {
            Object value = row.value(0, column.id());
            Stream.of(column.link(value), Column.linkToCredentials(column.credentials(value)))
                    .flatMap(Optional::stream)
                    .distinct()
                    .forEach(link -> {
                        Runnable follow = desk.follower(link);
                        if (follow != null) {
                            menu.item(
                                    "Show " + link.dataset() + ": " + column.label() + " "
                                            + Words.quote(column.unit().format(value, desk.zone())),
                                    follow);
                        }
                    });
        }
    }

    private void narrowing(Menus menu, Column column, @Nullable Object value) {
        List<String> words = column.words(value);
        if (!words.isEmpty()
                && !column.unit().isNumeric()
                && column.unit() != Unit.TIME
                && column.unit() != Unit.STRETCH) {
            String term = Filter.term(column.id(), words);
            String shown = Words.quote(column.unit().format(value, desk.zone()));
            String before = grid.lines().arrangement().filter().isBlank()
                    ? ""
                    : grid.lines().arrangement().filter().strip() + " ";
            menu.separator();
            menu.item("Keep only " + shown, () -> owner.setFilter(before + term));
            menu.item("Leave out " + shown, () -> owner.setFilter(before + "-" + term));
        }
    }
}
