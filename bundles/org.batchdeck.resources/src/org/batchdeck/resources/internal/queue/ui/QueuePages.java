package org.batchdeck.resources.internal.queue.ui;

import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.batchdeck.resources.internal.queue.QueuesDataset;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowsPage;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The queue editor's pages after its details. Statistics adds its graphs. */
public final class QueuePages {
    private QueuePages() {}

    @Component(service = EditorPage.class)
    public static final class Jobs extends RowsPage {
        @Activate
        public Jobs(@Reference Datasets datasets) {
            super(datasets, new Heading(QueuesDataset.One.ID, "Jobs", 10), "jobs", "No job waits or runs here now.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.filtered(Filter.term("queue", OneRowDataset.nameOf(subject)));
        }
    }

    @Component(service = EditorPage.class)
    public static final class Nodes extends RowsPage {
        @Activate
        public Nodes(@Reference Datasets datasets) {
            super(datasets, new Heading(QueuesDataset.One.ID, "Nodes", 20), NodesDataset.ID, "It has no nodes.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.filtered(Filter.term("queues", OneRowDataset.nameOf(subject)));
        }
    }
}
