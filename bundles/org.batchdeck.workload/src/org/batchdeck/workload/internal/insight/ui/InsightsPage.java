package org.batchdeck.workload.internal.insight.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.look.Clipboards;
import org.batchdeck.workload.internal.JobDataset;
import org.batchdeck.workload.internal.insight.Review;
import org.batchdeck.workload.internal.insight.Reviews;
import org.batchdeck.workload.internal.submit.Outlines;
import org.batchdeck.workload.internal.submit.ui.SubmitForm;
import org.eclipse.swt.widgets.Composite;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The job editor's Insights page. */
@Component(service = EditorPage.class)
public final class InsightsPage implements EditorPage {
    private final Reviews reviews;
    private final JobDataset jobs;
    private final Changes changes;
    private final Clusters clusters;
    private final Outlines outlines;

    @Activate
    public InsightsPage(
            @Reference Reviews reviews,
            @Reference JobDataset jobs,
            @Reference Changes changes,
            @Reference Clusters clusters,
            @Reference Outlines outlines) {
        this.reviews = reviews;
        this.jobs = jobs;
        this.changes = changes;
        this.clusters = clusters;
        this.outlines = outlines;
    }

    @Override
    public String dataset() {
        return JobDataset.ID;
    }

    @Override
    public String title() {
        return "Insights";
    }

    @Override
    public int order() {
        return 7;
    }

    @Override
    public void create(Composite parent, Desk desk, Subject subject) {
        Pane pane = new Pane(parent, desk);
        ReviewPanel panel = new ReviewPanel(pane.content(), desk, review -> offers(review, desk, subject));
        pane.feed(
                jobs.parts(),
                cluster -> reviews.of(Request.of(cluster, desk.zone()).with(subject.settings())),
                review -> review.map(Review::notices).orElse(List.of()),
                review -> review.ifPresentOrElse(
                        panel::show,
                        () -> pane.instead().say(Tone.NEUTRAL, "Nothing to show", "The job has not started.")));
    }

    private List<RowActions.Offer> offers(Review review, Desk desk, Subject subject) {
        Cluster cluster = desk.cluster();
        ChangeDialog dialog = new ChangeDialog(desk, changes, cluster);
        Request request = Request.of(cluster, desk.zone()).with(subject.settings());
        List<RowActions.Offer> offers = new ArrayList<>();
        offers.add(new RowActions.Offer(
                "Copy Options", null, shell -> Clipboards.put(shell.getDisplay(), review.options())));
        offers.add(new RowActions.Offer(
                "Resubmit with This Size…",
                Changes.whyNot(cluster, SubmitAction.KIND).orElse(null),
                shell -> desk.inBackground(
                        shell,
                        () -> review.resubmission(
                                jobs.find(request).dossier().details().program(), request.zone()),
                        new SubmitForm(shell, clusters, outlines, dialog)::open)));
        if (review.attempt().state() == JobState.RUNNING) {
            BiConsumer<String, Action> offer = (label, action) -> offers.add(new RowActions.Offer(
                    label, Changes.whyNot(cluster, action.kind()).orElse(null), shell -> dialog.open(shell, action)));
            review.findings().stream()
                    .flatMap(finding -> Stream.ofNullable(finding.remedy()))
                    .forEach(remedy -> offer.accept("Release Idle Nodes…", remedy));
            offer.accept(
                    "Requeue as It Is…",
                    JobAction.of(JobVerb.REQUEUE, List.of(review.attempt().id()), ""));
        }
        return offers;
    }
}
