package org.batchdeck.workload.internal.metrics.ui;

import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.usage.JobMetrics;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.workload.internal.JobDataset;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The job editor's charts of what the job used. */
@Component(service = EditorPage.class)
public final class MetricsPage implements EditorPage {
    private final JobMetrics metrics;
    private final History history;
    private final Changes changes;
    private final Documents documents;

    @Activate
    public MetricsPage(
            @Reference JobMetrics metrics,
            @Reference History history,
            @Reference Changes changes,
            @Reference Documents documents) {
        this.metrics = metrics;
        this.history = history;
        this.changes = changes;
        this.documents = documents;
    }

    @Override
    public String dataset() {
        return JobDataset.ID;
    }

    @Override
    public String title() {
        return "Metrics";
    }

    @Override
    public int order() {
        return 5;
    }

    @Override
    public void create(Composite parent, Desk desk, Subject subject) {
        String job = subject.settings().getOrDefault("id", "");
        String ended = subject.settings().getOrDefault("ended", "");
        RowActions.Offer interval = new RowActions.Offer(
                "Sample Every…",
                Changes.whyNot(desk.cluster(), JobVerb.CANCEL.kind()).orElse(null),
                shell -> IntervalDialog.open(
                        shell, new ChangeDialog(desk, changes, desk.cluster()), documents, List.of(job)));
        new MetricsPanel(
                        parent,
                        desk,
                        metrics,
                        new JobMetrics.Query(
                                job,
                                ended.isEmpty() ? null : Instant.parse(ended),
                                Period.ALL,
                                false,
                                JobMetrics.Query.ALL),
                        new CompareDialog(desk, metrics, history),
                        interval)
                .start();
    }
}
