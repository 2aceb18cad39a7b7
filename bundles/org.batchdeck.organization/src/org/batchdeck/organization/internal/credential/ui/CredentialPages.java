package org.batchdeck.organization.internal.credential.ui;

import java.util.Map;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.organization.internal.credential.CredentialDataset;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.batchdeck.organization.internal.credential.LimitsDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowsPage;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The credential editor's pages after its details. */
public final class CredentialPages {
    private CredentialPages() {}

    @Component(service = EditorPage.class)
    public static final class Limits extends RowsPage {

        @Activate
        public Limits(@Reference Datasets datasets) {
            super(
                    datasets,
                    new Heading(CredentialDataset.ID, "Limits", 10),
                    LimitsDataset.ID,
                    "No limit is set on it, or on an account above it.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.with(Map.of(
                    LimitsDataset.OF.id(), CredentialDataset.refOf(subject).words()));
        }
    }

    @Component(service = EditorPage.class)
    public static final class Members extends RowsPage {

        @Activate
        public Members(@Reference Datasets datasets) {
            super(
                    datasets,
                    new Heading(CredentialDataset.ID, "Members", 20),
                    CredentialsDataset.ID,
                    "Nothing belongs to it.");
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            Credential.Ref ref = CredentialDataset.refOf(subject);
            return all.filtered(
                    ref.kind().equals(Credential.ACCOUNT)
                            ? Filter.term("parents", ref.name())
                            : Filter.term("reaches", ref.words()));
        }
    }

    @Component(service = EditorPage.class)
    public static final class Jobs extends RowsPage {
        private final Documents documents;

        @Activate
        public Jobs(@Reference Datasets datasets, @Reference Documents documents) {
            super(datasets, new Heading(CredentialDataset.ID, "Jobs", 30), "jobs", "No job of it waits or runs now.");
            this.documents = documents;
        }

        @Override
        protected Request narrowed(Request all, Subject subject) {
            return all.filtered(CredentialDataset.jobFilter(all.with(subject.settings()), documents)
                    .orElse("id:?"));
        }
    }

    @Component(service = EditorPage.class)
    public static final class Usage implements EditorPage {
        private final Datasets datasets;

        @Activate
        public Usage(@Reference Datasets datasets) {
            this.datasets = datasets;
        }

        @Override
        public String dataset() {
            return CredentialDataset.ID;
        }

        @Override
        public String title() {
            return "Usage";
        }

        @Override
        public int order() {
            return 40;
        }

        @Override
        public void create(Composite parent, Desk desk, Subject subject) {
            new UsagePanel(parent, desk, datasets, subject);
        }
    }
}
