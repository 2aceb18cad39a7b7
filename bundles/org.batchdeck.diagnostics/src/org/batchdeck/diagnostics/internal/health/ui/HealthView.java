package org.batchdeck.diagnostics.internal.health.ui;

import jakarta.inject.Inject;
import java.util.List;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.diagnostics.internal.health.HealthDatasets;
import org.batchdeck.ui.DatasetView;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.LazyPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** The scheduler's figures and calls now, and its charts over time. */
public final class HealthView implements RowView {
    private static final String NOW = "Now";
    private static final String CALLS = "Calls";
    private static final String PAST = "Over time";

    private final Pages pages;
    private final DatasetView figures;

    @Inject
    public HealthView(Composite parent, Desk desk, Datasets datasets) {
        pages = new Pages(Grids.grid(parent, 1, 6, 0), desk.look(), List.of(NOW, CALLS, PAST));
        Grids.filling(pages.control());
        pages.page(NOW).setLayout(new FillLayout());
        figures = new DatasetView(
                pages.page(NOW), desk, datasets.get(HealthDatasets.FIGURES), HealthDatasets.FIGURES, null);
        LazyPage.fill(pages.page(CALLS), desk, page -> calls(page, desk, datasets.get(HealthDatasets.CALLS)));
        LazyPage.fill(pages.page(PAST), desk, page -> new TrendPanel(page, desk, datasets));
    }

    @Override
    public void showRows(String filter) {
        pages.show(NOW);
        figures.showRows(filter);
    }

    @Focus
    public void focus() {
        figures.focus();
    }

    private static void calls(Composite parent, Desk desk, Dataset dataset) {
        Pane pane = new Pane(parent, desk);
        DataTable table = new DataTable(pane.content(), desk, dataset.id(), dataset.id(), dataset.presets());
        pane.feed(dataset.parts(), cluster -> dataset.read(Request.of(cluster, desk.zone())), Table::notices, rows -> {
            table.show(rows);
            if (rows.size() == 0) {
                pane.instead()
                        .say(
                                Tone.NEUTRAL,
                                "No calls",
                                "This scheduler does not count its calls by type or user, or has just reset the counts.");
            }
        });
    }
}
