package org.batchdeck.ui;

import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** A view that is one dataset in a table. An area adds one with no code: a part of this class that names the dataset. */
public final class DatasetView implements RowView {
    /** A part's property that names the preset to start with, if not the dataset's first. */
    private static final String PRESET = "preset";

    private final DataTable table;
    private volatile String filter = "";

    @Inject
    public DatasetView(Composite parent, MPart part, Desk desk, Datasets datasets) {
        this(
                parent,
                desk,
                datasets.get(String.valueOf(part.getProperties().get(DATASET))),
                part.getElementId(),
                part.getProperties().get(PRESET));
    }

    /**
     * As a piece of a larger view.
     *
     * @param id under which its table's layout is remembered
     * @param first the preset to start with; null for the dataset's first
     */
    public DatasetView(Composite parent, Desk desk, Dataset dataset, String id, @Nullable String first) {
        Composite frame = Grids.grid(parent, 1, 0, 0);
        offerAbove(frame, desk, dataset.rowsOf());
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());

        List<Preset> presets = dataset.presets().stream()
                .sorted(Comparator.comparing(preset -> !preset.name().equals(first)))
                .toList();
        table = new DataTable(pane.content(), desk, dataset.rowsOf(), id, presets);
        if (dataset.narrowsByFilter()) {
            table.followFilter(text -> {
                filter = text;
                desk.later(parent, () -> desk.announce(Desk.Change.DATA));
            });
        }
        pane.feed(
                dataset.parts(),
                cluster -> read(dataset, Request.of(cluster, desk.zone())),
                Table::notices,
                table::show);
    }

    @Override
    public void showRows(String filter) {
        table.reveal(filter);
    }

    @Focus
    public void focus() {
        table.focus();
    }

    private static void offerAbove(Composite frame, Desk desk, String dataset) {
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 1, 5, 4)));
        OfferBar offers = new OfferBar(bar, desk.look(), () -> desk.generalOffers(dataset));
        Runnable update = () -> {
            offers.update();
            Grids.show(bar, !desk.generalOffers(dataset).isEmpty());
            frame.layout(true, true);
        };
        update.run();
        desk.on(Desk.Change.CLUSTER, frame, update);
    }

    /** A half-typed filter is for the table to explain, which stays. */
    private Table read(Dataset dataset, Request request) {
        String wanted = filter;
        try {
            return dataset.read(request.filtered(wanted));
        } catch (Fault fault) {
            if (wanted.isEmpty() || !fault.isBadInput()) {
                throw fault;
            }
            return dataset.read(request);
        }
    }
}
