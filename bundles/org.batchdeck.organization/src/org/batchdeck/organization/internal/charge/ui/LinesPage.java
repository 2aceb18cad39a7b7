package org.batchdeck.organization.internal.charge.ui;

import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.organization.internal.charge.statement.StatementDatasets;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowsPage;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A statement's lines, in its editor. */
@Component(service = EditorPage.class)
public final class LinesPage extends RowsPage {
    @Activate
    public LinesPage(@Reference Datasets datasets) {
        super(
                datasets,
                new Heading(StatementDatasets.STATEMENTS, "Lines", 10),
                StatementDatasets.LINES,
                "This statement has no lines.");
    }

    @Override
    protected Request narrowed(Request all, Subject subject) {
        return all.with(subject.settings());
    }
}
