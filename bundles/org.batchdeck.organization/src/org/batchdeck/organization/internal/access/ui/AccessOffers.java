package org.batchdeck.organization.internal.access.ui;

import java.util.List;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.organization.internal.access.AccessDataset;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Component;

/** Offers the access graph of a selected credential or queue. */
public abstract class AccessOffers implements RowActions {
    static final String QUEUES = "queues";

    private final String dataset;

    AccessOffers(String dataset) {
        this.dataset = dataset;
    }

    @Override
    public String dataset() {
        return dataset;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        return AccessView.credentialIn(dataset, rows)
                .map(credential -> desk.follower(new Link(AccessDataset.ID, credential)))
                .map(follow -> new Offer("Access", null, shell -> follow.run()))
                .stream()
                .toList();
    }

    @Component(service = RowActions.class)
    public static final class OfCredentials extends AccessOffers {
        public OfCredentials() {
            super(CredentialsDataset.ID);
        }
    }

    @Component(service = RowActions.class)
    public static final class OfQueues extends AccessOffers {
        public OfQueues() {
            super(QUEUES);
        }
    }
}
