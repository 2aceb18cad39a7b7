package org.batchdeck.resources.internal.map.ui;

import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.map.Survey;
import org.batchdeck.resources.internal.map.Tenant;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.batchdeck.ui.look.Strokes;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.widgets.Composite;

/** The line under the map: the jobs, reservations and credentials on the selected nodes, each of which can be highlighted. */
final class Occupants {
    private static final int MOST_ITEMS = 25;

    private final Desk desk;
    private final Composite row;
    private final Consumer<String> highlight;

    /** @param highlight takes a filter */
    Occupants(Composite parent, Desk desk, Consumer<String> highlight) {
        this.desk = desk;
        this.highlight = highlight;
        row = Grids.wide(Look.on(Ink.RAISED, new Composite(parent, SWT.NONE)));
        RowLayoutFactory.fillDefaults()
                .margins(6, 1)
                .spacing(0)
                .center(true)
                .wrap(false)
                .applyTo(row);
        // Always as high, or selecting would resize the map under the mouse.
        ((GridData) row.getLayoutData()).heightHint = Strokes.lineHeight(row) + 12;
    }

    void clear() {
        Grids.empty(row);
    }

    /** A submenu for each kind, of what is anywhere on the cluster. */
    void listAll(Menus menu, Survey survey) {
        BitSet all = new BitSet();
        all.set(0, survey.size());
        for (Tenant kind : Tenant.values()) {
            survey.on(all, kind)
                    .filter(found -> !found.isEmpty())
                    .ifPresent(found -> list(menu.submenu(kind.column().label()), kind, found));
        }
        menu.separator();
        menu.item("Nothing", () -> highlight.accept(""));
    }

    /** Items that highlight what is on the most nodes. */
    private void list(Menus menu, Tenant kind, Map<String, Integer> found) {
        found.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, NaturalOrder::compare))
                .limit(MOST_ITEMS)
                .forEach(one -> menu.item(
                        Words.oneLine(one.getKey()) + "  (" + Words.count(one.getValue(), "node") + ")",
                        () -> highlight.accept(Filter.term(kind.id(), one.getKey()))));
        if (found.size() > MOST_ITEMS) {
            menu.item(
                    "Another of " + Words.count(found.size(), kind.noun()) + "…",
                    () -> highlight.accept(kind.id() + ":"));
        }
    }

    void show(Survey survey, BitSet selected) {
        Grids.empty(row);
        if (selected.isEmpty()) {
            say("Drag to select nodes. Ctrl and the wheel zoom; the middle button pans.")
                    .ink(Ink.MUTED);
        } else {
            String names = selected.cardinality() == 1
                    ? survey.name(selected.nextSetBit(0))
                    : Words.count(selected.cardinality(), "node");
            say("On " + Words.oneLine(names) + ":");
            boolean known = true;
            for (Tenant kind : Tenant.values()) {
                Optional<Map<String, Integer>> on = survey.on(selected, kind);
                known &= on.isPresent();
                on.filter(found -> !found.isEmpty())
                        .ifPresent(found -> Chip.menu(
                                        row, desk.look(), Words.count(found.size(), kind.noun()), menu -> {
                                            follow(
                                                    menu,
                                                    kind,
                                                    found.keySet(),
                                                    HostList.compress(survey.names(selected)));
                                            list(menu, kind, found);
                                        })
                                .face(Face.SMALL));
            }
            if (!known || row.getChildren().length == 1) {
                say(known ? " no job and no reservation" : " jobs or reservations are unknown")
                        .ink(Ink.MUTED);
            }
        }
        row.layout();
    }

    private void follow(Menus menu, Tenant kind, Set<String> found, String hosts) {
        Runnable follower = desk.follower(
                kind == Tenant.RESERVATION
                        ? new Link("reservations", Filter.term("id", found))
                        : new Link("jobs", Filter.term("hosts", hosts)));
        if (follower != null) {
            menu.item(kind == Tenant.RESERVATION ? "Show in Reservations" : "Show in Jobs", follower);
            menu.separator();
        }
    }

    private Chip say(String text) {
        Chip chip = Chip.text(row, desk.look(), text).face(Face.SMALL);
        chip.setLayoutData(new RowData(SWT.DEFAULT, Strokes.lineHeight(row) + 10));
        return chip;
    }
}
