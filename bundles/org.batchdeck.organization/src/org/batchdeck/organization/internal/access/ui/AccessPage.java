package org.batchdeck.organization.internal.access.ui;

import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.organization.internal.credential.CredentialDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The access graph, as a page of a credential's editor. */
@Component(service = EditorPage.class)
public final class AccessPage implements EditorPage {
    private final Datasets datasets;

    @Activate
    public AccessPage(@Reference Datasets datasets) {
        this.datasets = datasets;
    }

    @Override
    public String dataset() {
        return CredentialDataset.ID;
    }

    @Override
    public String title() {
        return "Access";
    }

    @Override
    public int order() {
        return 25;
    }

    @Override
    public void create(Composite parent, Desk desk, Subject subject) {
        new AccessPanel(parent, desk, datasets, CredentialDataset.refOf(subject).words());
    }
}
