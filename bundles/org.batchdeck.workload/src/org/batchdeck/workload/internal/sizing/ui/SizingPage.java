package org.batchdeck.workload.internal.sizing.ui;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.EditorPage;
import org.batchdeck.ui.Pane;
import org.batchdeck.workload.internal.JobDataset;
import org.batchdeck.workload.internal.insight.Reviews;
import org.batchdeck.workload.internal.site.Sites;
import org.batchdeck.workload.internal.sizing.Recorded;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The job editor's Right-sizing page. */
@Component(service = EditorPage.class)
public final class SizingPage implements EditorPage {
    private final Reviews reviews;
    private final Sites sites;

    /** @param run null when the job cannot be replayed */
    private record Found(@Nullable Recorded run, String whyNot) {}

    @Activate
    public SizingPage(@Reference Reviews reviews, @Reference Sites sites) {
        this.reviews = reviews;
        this.sites = sites;
    }

    @Override
    public String dataset() {
        return JobDataset.ID;
    }

    @Override
    public String title() {
        return "Right-sizing";
    }

    @Override
    public int order() {
        return 8;
    }

    @Override
    public void create(Composite parent, Desk desk, Subject subject) {
        Pane pane = new Pane(parent, desk);
        SizingPanel panel = new SizingPanel(pane.content(), desk);
        pane.feed(
                Set.of(),
                cluster -> find(Request.of(cluster, desk.zone()).with(subject.settings())),
                found -> List.of(),
                found -> {
                    if (found.run() instanceof Recorded run) {
                        panel.show(run);
                    } else {
                        pane.instead().say(Tone.NEUTRAL, "Nothing to replay", found.whyNot());
                    }
                });
    }

    private Found find(Request request) {
        JobSeries series = reviews.series(request, false);
        Cluster cluster = request.onlyCluster();
        return Recorded.whyNot(series)
                .map(why -> new Found(null, why))
                .orElseGet(() ->
                        new Found(Recorded.of(series, sites.of(cluster), sites.rates(cluster, request.zone())), ""));
    }
}
