package org.batchdeck.diagnostics.internal.trigger.ui;

import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.diagnostics.internal.trigger.FiringsDataset;
import org.batchdeck.diagnostics.internal.trigger.TriggersDataset;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowsPage;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A trigger's firings, in its editor. */
@Component(service = EditorPage.class)
public final class FiringsPage extends RowsPage {
    @Activate
    public FiringsPage(@Reference Datasets datasets) {
        super(
                datasets,
                new Heading(TriggersDataset.ONE, "Firings", 10),
                FiringsDataset.ID,
                "The agent has not fired this trigger.");
    }

    @Override
    protected Request narrowed(Request all, Subject subject) {
        return all.filtered(Filter.term("trigger", OneRowDataset.nameOf(subject)));
    }
}
