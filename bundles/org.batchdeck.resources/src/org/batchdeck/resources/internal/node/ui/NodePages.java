package org.batchdeck.resources.internal.node.ui;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.resources.internal.node.NodeEventsDataset;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowsPage;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The node editor's pages after its details. Statistics adds its graphs. */
public final class NodePages {
    private NodePages() {}

    @Component(service = EditorPage.class)
    public static final class Jobs extends RowsPage {
        @Activate
        public Jobs(@Reference Datasets datasets) {
            super(datasets, new Heading(NodesDataset.One.ID, "Jobs", 10), "jobs", "No job is on this node now.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.filtered(Filter.term("hosts", OneRowDataset.nameOf(subject)));
        }
    }

    @Component(service = EditorPage.class)
    public static final class Finished extends RowsPage {
        @Activate
        public Finished(@Reference Datasets datasets) {
            super(
                    datasets,
                    new Heading(NodesDataset.One.ID, "Finished in 7 Days", 20),
                    Dimension.JOBS,
                    "No job has ended on this node in the last 7 days.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return new Request(
                    all.clusters(),
                    new Period(Instant.now().minus(Duration.ofDays(7)), null),
                    all.zone(),
                    Map.of(),
                    Filter.term("hosts", OneRowDataset.nameOf(subject)));
        }
    }

    @Component(service = EditorPage.class)
    public static final class Events extends RowsPage {
        @Activate
        public Events(@Reference Datasets datasets) {
            super(
                    datasets,
                    new Heading(NodesDataset.One.ID, "Events", 40),
                    NodeEventsDataset.ID,
                    "No change of this node has been recorded.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.with(subject.settings());
        }
    }
}
