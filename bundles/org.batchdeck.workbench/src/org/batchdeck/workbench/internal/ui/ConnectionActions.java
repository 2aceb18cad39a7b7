package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.source.SourcesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Leads from the scheduler's rows among the sources to the connection, which is how they are reached. */
@Component
public final class ConnectionActions implements RowActions {
    private final Clusters clusters;

    @Activate
    public ConnectionActions(@Reference Clusters clusters) {
        this.clusters = clusters;
    }

    @Override
    public String dataset() {
        return SourcesDataset.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return rows.size() == 1 && rows.source(0) instanceof SourcesDataset.Row row && row.added() == null
                ? List.of(new Offer(
                        "Edit Connection…", null, shell -> new EditConnection().execute(shell, desk, clusters)))
                : List.of();
    }
}
