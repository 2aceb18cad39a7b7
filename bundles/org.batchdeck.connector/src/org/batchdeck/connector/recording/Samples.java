package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.recording.Recordings.Point;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads a cluster's samples for the datasets, up to date and with what a reader must know of them. */
@Component(service = Samples.class)
public final class Samples {
    /** How long a look by the collector stands, and one of a replayed past. */
    private static final Duration LOOK_LASTS = Duration.ofSeconds(150);

    private static final Duration REPLAYED_LOOK_LASTS = Duration.ofHours(6);

    /** The gauge that tells whether a look may have missed jobs or nodes. */
    private static final String PARTIAL = "partial";

    private final Recordings recordings;
    private final Collector collector;

    public record Answer(List<Point> points, List<Notice> notices) {}

    @Activate
    public Samples(@Reference Recordings recordings, @Reference Collector collector) {
        this.recordings = recordings;
        this.collector = collector;
    }

    /** Why a cluster has no samples, and how it gets some. */
    public static String howToStart(Cluster cluster) {
        return cluster.profile().scheduler() == null
                        || Frozen.presentOf(cluster).can(Capability.SAVED)
                ? cluster.name()
                        + " has no samples, which are taken from a running scheduler. Cluster > Add Cluster connects to one."
                : cluster.name() + " has no samples yet. A window that shows it takes one every minute, and"
                        + " \"batchdeck agent\" does so around the clock.";
    }

    /**
     * A period, to the present if its end is open. It starts no sooner than the first sample, so that the first minutes
     * of a cluster are no speck at the end of a week. Empty if there is no sample at all.
     */
    public Optional<Window> window(Cluster cluster, Period period) {
        collector.catchUp(Frozen.presentOf(cluster));
        return recordings.extent(cluster.name()).map(extent -> {
            Instant present = Frozen.timeOf(cluster).orElse(Collections.max(List.of(Instant.now(), extent.last())));
            Instant to = Objects.requireNonNullElse(
                    period.to(), present.plusSeconds(1).truncatedTo(ChronoUnit.SECONDS));
            Instant first = extent.first().truncatedTo(ChronoUnit.MINUTES);
            Instant asked = period.from();
            Instant from = asked == null || (asked.isBefore(first) && first.isBefore(to)) ? first : asked;
            // A period that lies wholly before or after the samples must not gain one.
            return from.isBefore(to)
                    ? new Window(from, to, null)
                    : asked == null
                            ? new Window(to.minusSeconds(1), to, null)
                            : new Window(from, from.plusSeconds(1), null);
        });
    }

    public List<String> subjects(Cluster cluster, Scope scope) {
        collector.catchUp(Frozen.presentOf(cluster));
        return recordings.subjects(cluster.name(), scope);
    }

    /**
     * @param subjects none for all
     * @param step a value of {@link Window#STEP}
     */
    public Answer read(Request request, Scope scope, List<String> subjects, List<String> gauges, String step) {
        Cluster cluster = request.onlyCluster();
        List<Notice> notices = new ArrayList<>(cluster.notices());
        Window window =
                window(cluster, request.period()).map(whole -> whole.cut(step)).orElse(null);
        if (window == null) {
            notices.add(new Notice(Notice.Kind.PARTIAL, howToStart(cluster)));
            return new Answer(List.of(), notices);
        }
        window.requireRoomFor((long) Math.max(1, subjects.size()) * gauges.size());
        Duration lasts = cluster.can(Capability.DEMO) ? REPLAYED_LOOK_LASTS : LOOK_LASTS;
        Duration length = window.step();
        Instant from =
                length != null && length.compareTo(lasts) < 0 ? window.from().minus(lasts) : window.from();
        List<Point> looks = recordings.series(
                cluster.name(),
                new Recordings.Series(Scope.CLUSTER, List.of(), List.of(PARTIAL), from, window.to(), length));
        if (looks.isEmpty()) {
            notices.add(new Notice(Notice.Kind.PARTIAL, "Nothing was sampled in this period."));
        } else if (looks.stream().anyMatch(look -> look.max() > 0)) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL,
                    "At times in this period the scheduler may have hidden jobs or nodes, so counts may be too low."));
        }
        List<Point> points = recordings.series(
                cluster.name(), new Recordings.Series(scope, subjects, gauges, from, window.to(), length));
        return new Answer(new Observed(window, looks, lasts).standing(points), notices);
    }
}
