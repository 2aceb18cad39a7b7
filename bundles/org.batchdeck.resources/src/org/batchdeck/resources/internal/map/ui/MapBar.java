package org.batchdeck.resources.internal.map.ui;

import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.resources.internal.map.Attributes;
import org.batchdeck.resources.internal.map.Tenant;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Menus;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** The choosers of the core, the rim, the period and the graph. */
final class MapBar {
    private static final int MENU_LENGTH = 22;
    private static final List<String> CORE_WORDS = List.of("State", "Load now", "Mean load", "hidden");

    private final Desk desk;
    private final Datasets datasets;
    private final Runnable changed;
    private final Chip core;
    private final Chip rim;
    private final Chip period;
    private final Chip graph;
    private MapChoices choices;
    private List<Column> columns = List.of();

    /** Adds four controls to a grid. */
    MapBar(Composite parent, Desk desk, Datasets datasets, Runnable changed) {
        this.desk = desk;
        this.datasets = datasets;
        this.changed = changed;
        choices = MapChoices.recall(desk.memory());
        core = Chip.menu(
                parent,
                desk.look(),
                "",
                menu -> MapChoices.CORES.forEach(
                        id -> menu.check(coreWord(id), id.equals(choices.core()), () -> choose(choices.withCore(id)))));
        rim = Chip.menu(parent, desk.look(), "", this::offerRims);
        period = Chip.menu(
                parent,
                desk.look(),
                "",
                menu -> MapChoices.PERIODS.forEach(over -> menu.check(
                        periodWords(over), over.equals(choices.over()), () -> choose(choices.withPeriod(over)))));
        period.setLayoutData(new GridData());
        graph = Chip.button(parent, desk.look(), "Graph", () -> choose(choices.withGraph(!choices.graph())));
        label();
    }

    MapChoices choices() {
        return choices;
    }

    /** Such as "Last 7d", or nothing when no mean is shown. */
    String periodInUse() {
        return choices.usesPeriod() ? periodWords(choices.over()) : "";
    }

    void offer(List<Column> all) {
        columns = all.stream()
                .filter(column -> !column.id().equals(Field.EXTRA))
                .skip(1)
                .sorted(Comparator.comparing(Column::label, NaturalOrder::compare))
                .toList();
        label();
    }

    private void offerRims(Menus menu) {
        offerRim(menu, "", "hidden");
        menu.separator();
        List<String> usual =
                List.of("queues", "features", "memory", "cores", Tenant.USER.id(), Tenant.RESERVATION.id());
        columns.stream()
                .filter(column -> usual.contains(column.id()))
                .forEach(column -> offerRim(menu, column.id(), column.label()));
        menu.separator();
        int menus = Math.ceilDiv(columns.size(), MENU_LENGTH);
        for (int at = 0; at < menus; at++) {
            List<Column> some = columns.subList(at * columns.size() / menus, (at + 1) * columns.size() / menus);
            Menus submenu = menu.submenu(
                    some.getFirst().label() + " … " + some.getLast().label());
            some.forEach(column -> offerRim(submenu, column.id(), column.label()));
        }
        List<String> recorded = Attributes.recorded(datasets);
        if (recorded.isEmpty()) {
            menu.disabled("Recorded metrics", "they need the Statistics area");
        } else {
            Menus submenu = menu.submenu("Recorded metrics");
            recorded.forEach(id -> offerRim(submenu, id, Attributes.labelOf(id)));
        }
    }

    private void offerRim(Menus menu, String id, String label) {
        menu.check(label, id.equals(choices.rim()), () -> choose(choices.withRim(id)));
    }

    private void choose(MapChoices next) {
        choices = next;
        next.remember(desk.memory());
        label();
        changed.run();
    }

    private void label() {
        String id = choices.rim();
        core.text("Core: " + coreWord(choices.core()));
        rim.text("Rim: "
                + columns.stream()
                        .filter(column -> column.id().equals(id))
                        .map(Column::label)
                        .findFirst()
                        .orElseGet(
                                () -> Attributes.recorded(datasets).contains(id) ? Attributes.labelOf(id) : "hidden"));
        Grids.show(period.text(periodWords(choices.over())), choices.usesPeriod());
        graph.setChosen(choices.graph());
    }

    private static String coreWord(String id) {
        return CORE_WORDS.get(MapChoices.CORES.indexOf(id));
    }

    private static String periodWords(String over) {
        return "Last " + over;
    }
}
