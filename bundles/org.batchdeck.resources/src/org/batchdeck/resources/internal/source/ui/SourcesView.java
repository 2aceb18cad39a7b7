package org.batchdeck.resources.internal.source.ui;

import jakarta.inject.Inject;
import java.util.List;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.ui.DatasetView;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** What the connection talks to, under a button that adds more. */
public final class SourcesView implements RowView {
    private final DatasetView table;

    @Inject
    public SourcesView(Composite parent, MPart part, Desk desk, Datasets datasets) {
        Composite frame = Grids.grid(parent, 1, 0, 0);
        OfferBar offers = new OfferBar(
                Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 1, 5, 4))),
                desk.look(),
                () -> List.of(new SourceDialogs(desk, desk.cluster()).adding()));
        offers.update();
        desk.on(Desk.Change.CLUSTER, frame, () -> {
            offers.update();
            frame.layout(true, true);
        });
        Composite body = Grids.filling(new Composite(frame, SWT.NONE));
        body.setLayout(new FillLayout());
        table = new DatasetView(body, part, desk, datasets);
    }

    @Override
    public void showRows(String filter) {
        table.showRows(filter);
    }

    @Focus
    public void focus() {
        table.focus();
    }
}
