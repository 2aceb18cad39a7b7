package org.batchdeck.resources.internal.control.ui;

import jakarta.inject.Inject;
import java.util.List;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.control.ControlDatasets;
import org.batchdeck.resources.internal.control.Controls;
import org.batchdeck.resources.internal.control.Pause;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The scheduler itself: whether it starts jobs, what can be done to it, its controllers and its settings. */
public final class SchedulerView implements RowView {
    private final Desk desk;
    private final Composite frame;
    private final Chip state;
    private final Chip account;
    private final OfferBar offers;
    private final DataTable controllers;
    private final DataTable settings;
    private @Nullable Controls controls;

    private record Shown(Table state, Table controllers, Table settings) {}

    @Inject
    public SchedulerView(Composite parent, Desk desk, Datasets datasets, Editors editors) {
        this.desk = desk;
        Pane pane = new Pane(parent, desk);
        frame = Grids.grid(pane.content(), 1, 0, 0);
        Composite head = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 1, 10, 6)));
        state = Chip.text(head, desk.look(), "").face(Face.TITLE);
        account = Grids.wide(Chip.text(head, desk.look(), "").ink(Ink.MUTED).wrapping());
        offers = new OfferBar(
                head,
                desk.look(),
                () -> controls == null ? List.of() : new SchedulerOffers(desk, editors, controls).all());
        SashForm halves = Grids.filling(new SashForm(frame, SWT.VERTICAL));
        controllers = table(halves, desk, datasets.get(ControlDatasets.CONTROLLERS));
        settings = table(halves, desk, datasets.get(ControlDatasets.SETTINGS));
        halves.setWeights(1, 3);
        pane.feed(
                Controls.PARTS,
                cluster -> {
                    Request request = Request.of(cluster, desk.zone());
                    return new Shown(
                            datasets.read(ControlDatasets.STATE, request),
                            datasets.read(ControlDatasets.CONTROLLERS, request),
                            datasets.read(ControlDatasets.SETTINGS, request));
                },
                shown -> shown.state().notices(),
                this::show);
    }

    /** Its dataset has one row, which is always shown. */
    @Override
    public void showRows(String filter) {
        focus();
    }

    @Focus
    public void focus() {
        settings.focus();
    }

    private static DataTable table(Composite parent, Desk desk, Dataset dataset) {
        return new DataTable(parent, desk, dataset.id(), dataset.id(), dataset.presets());
    }

    private void show(Shown shown) {
        ControlDatasets.State.Row row =
                (ControlDatasets.State.Row) shown.state().source(0);
        controls = row.controls();
        boolean stale = shown.state().notices().stream().anyMatch(notice -> notice.kind() == Notice.Kind.STALE);
        state.text("Scheduling " + (stale ? "was " : "is ") + row.state().word().replace('-', ' '))
                .tone(stale ? Tone.NEUTRAL : row.state().tone());
        account.text(account(row));
        // The focus of a button that has been replaced falls to the heading.
        if (offers.update() && state.isFocusControl()) {
            focus();
        }
        controllers.show(shown.controllers());
        settings.show(shown.settings());
        frame.layout(true, true);
    }

    private String account(ControlDatasets.State.Row row) {
        Pause.Stop first = row.first();
        if (first != null) {
            return "Paused by " + Words.oneLine(first.person()) + " at " + Unit.TIME.format(first.time(), desk.zone())
                    + ". Resume restores " + Words.some(row.queues()) + ".";
        }
        List<String> lapsed = List.copyOf(row.controls().pause().queues().keySet());
        if (!lapsed.isEmpty()) {
            return "The pause of " + Words.some(lapsed)
                    + " no longer holds, as after a reconfigure. Pause stops them again; Resume forgets it.";
        }
        return switch (row.state()) {
            case PAUSED -> "No job starts. Running jobs go on.";
            case UNKNOWN -> "The queues do not say whether jobs start.";
            default -> "Jobs start as resources come free.";
        };
    }
}
