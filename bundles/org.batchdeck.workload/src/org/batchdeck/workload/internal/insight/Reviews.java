package org.batchdeck.workload.internal.insight;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.usage.JobMetrics;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.workload.internal.site.Site;
import org.batchdeck.workload.internal.site.Sites;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reviews single jobs. It may wait for the scheduler or the store. */
@Component(service = Reviews.class)
public final class Reviews {
    static final Parameter JOB = new Parameter("id", "The job's id.", "", List.of());
    static final Parameter ENDED = new Parameter("ended", "Picks a finished attempt by its end.", "", List.of());

    private final JobMetrics metrics;
    private final Sites sites;

    @Activate
    public Reviews(@Reference JobMetrics metrics, @Reference Sites sites) {
        this.metrics = metrics;
        this.sites = sites;
    }

    /** @param request with the settings of a job's {@link Subject} */
    public JobSeries series(Request request, boolean nodes) {
        String id = JOB.in(request).strip();
        if (id.isEmpty()) {
            throw Fault.badInput("Name the job, as in --set id=812.");
        }
        return metrics.read(
                request.onlyCluster(),
                new JobMetrics.Query(id, ended(request), Period.ALL, nodes, JobMetrics.Query.ALL));
    }

    /** Of the attempt that the request names, or else the last; empty for a job that has not started. */
    public Optional<Review> of(Request request) {
        JobSeries series = series(request, true);
        List<Attempt> attempts = series.attempts();
        if (attempts.isEmpty()) {
            return Optional.empty();
        }
        Instant ended = ended(request);
        Use use = new Use(
                series,
                IntStream.range(0, attempts.size())
                        .filter(at -> ended != null
                                && ended.equals(attempts.get(at).times().end()))
                        .findFirst()
                        .orElse(attempts.size() - 1));
        Cluster cluster = Frozen.presentOf(request.onlyCluster());
        Site site = sites.of(cluster);
        String queue = use.attempt().credentials().queue();
        Need need = new Need(use, site.grantOf(queue));
        List<Notice> notices = new ArrayList<>(series.notices());
        notices.addAll(site.notices());
        if (cluster.can(Capability.WATCH)) {
            cluster.session()
                    .caveatFor(need.request())
                    .ifPresent(caveat -> notices.add(new Notice(Notice.Kind.PARTIAL, caveat)));
        }
        return Optional.of(Review.of(
                need,
                request.zone(),
                size -> cluster.can(Capability.WATCH) ? cluster.session().optionsFor(size) : List.of(),
                notices));
    }

    private static @Nullable Instant ended(Request request) {
        return ENDED.in(request).isBlank() ? null : Moments.parse(ENDED.in(request), ZonedDateTime.now(request.zone()));
    }
}
