package org.batchdeck.resources.internal.source.ui;

import java.util.List;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourcesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Component;

/** Add, and for a source that was added, Edit and Remove. */
@Component
public final class SourceActions implements RowActions {
    @Override
    public String dataset() {
        return SourcesDataset.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        SourceDialogs dialogs = new SourceDialogs(desk, desk.cluster());
        return rows.size() == 1
                        && rows.source(0) instanceof SourcesDataset.Row row
                        && row.added() instanceof Source source
                ? List.of(
                        new Offer("Edit…", null, shell -> dialogs.edit(shell, source)),
                        new Offer("Remove…", null, shell -> dialogs.remove(shell, source)))
                : List.of();
    }

    @Override
    public List<Offer> general(Desk desk) {
        return List.of(new SourceDialogs(desk, desk.cluster()).adding());
    }
}
