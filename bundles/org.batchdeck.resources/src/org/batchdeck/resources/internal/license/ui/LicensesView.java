package org.batchdeck.resources.internal.license.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.reporting.Reports;
import org.batchdeck.resources.internal.license.LicensesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.LazyPage;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** The licences now, who holds them, and their use over time. */
public final class LicensesView implements RowView {
    private static final String NOW = "Now";

    private final Pages pages;
    private final DataTable table;

    @Inject
    public LicensesView(Composite parent, Desk desk, Datasets datasets, Reports reports) {
        pages = new Pages(
                Grids.grid(parent, 1, 6, 0), desk.look(), List.of(NOW, LicensePages.HOLDERS, LicensePages.USE));
        Grids.filling(pages.control());
        Composite first = pages.page(NOW);
        first.setLayout(new FillLayout());
        table = LicensePages.table(
                first,
                desk,
                datasets.get(LicensesDataset.ID),
                Map.of(),
                "No licences",
                "The scheduler counts none. A FlexLM server can be added under Resources > Sources.");
        LazyPage.fill(
                pages.page(LicensePages.HOLDERS), desk, page -> LicensePages.holders(page, desk, datasets, Map.of()));
        LazyPage.fill(
                pages.page(LicensePages.USE), desk, page -> new UsePanel(page, desk, datasets, reports, Map.of()));
    }

    @Override
    public void showRows(String filter) {
        pages.show(NOW);
        table.reveal(filter);
    }

    @Focus
    public void focus() {
        table.focus();
    }
}
