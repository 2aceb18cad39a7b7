package org.batchdeck.resources.internal.maintenance.ui;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Part;
import org.batchdeck.resources.internal.maintenance.KilledJobsDataset;
import org.batchdeck.resources.internal.maintenance.Maintenance;
import org.batchdeck.resources.internal.maintenance.MaintenanceDatasets;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowsPage;
import org.batchdeck.ui.TextPane;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The pages of a window's editor, and a node's page of the jobs that it killed. */
public final class MaintenancePages {
    private MaintenancePages() {}

    @Component(service = EditorPage.class)
    public static final class Nodes extends RowsPage {
        @Activate
        public Nodes(@Reference Datasets datasets) {
            super(
                    datasets,
                    new Heading(MaintenanceDatasets.One.ID, "Nodes", 10),
                    MaintenanceDatasets.Nodes.ID,
                    "None of its nodes exists any more.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.with(subject.settings());
        }
    }

    @Component(service = EditorPage.class)
    public static final class Jobs extends RowsPage {
        @Activate
        public Jobs(@Reference Datasets datasets) {
            super(
                    datasets,
                    new Heading(MaintenanceDatasets.One.ID, "Affected Jobs", 20),
                    MaintenanceDatasets.Jobs.ID,
                    "No job will run into this window.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.with(subject.settings());
        }
    }

    @Component(service = EditorPage.class)
    public static final class Killed extends RowsPage {
        @Activate
        public Killed(@Reference Datasets datasets) {
            super(
                    datasets,
                    new Heading(NodesDataset.One.ID, "Killed Jobs", 25),
                    KilledJobsDataset.ID,
                    "This node has killed no job in the last 7 days.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.with(Map.of(KilledJobsDataset.HOSTS.id(), OneRowDataset.nameOf(subject)));
        }
    }

    @Component
    public static final class Notice implements EditorPage {
        private final Documents documents;

        @Activate
        public Notice(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String dataset() {
            return MaintenanceDatasets.One.ID;
        }

        @Override
        public String title() {
            return "Notice";
        }

        @Override
        public int order() {
            return 30;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            Pane pane = new Pane(parent, desk);
            TextPane text = new TextPane(pane.content(), desk.look(), false);
            pane.feed(
                    Set.of(Part.JOBS),
                    cluster -> new Maintenance(documents, cluster).notice(OneRowDataset.nameOf(subject), desk.zone()),
                    notice -> List.of(),
                    text::show);
        }
    }
}
