package org.batchdeck.workload.internal.metrics.ui;

import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.usage.Intervals;
import org.batchdeck.connector.usage.JobMetrics;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.connector.usage.NodeNames;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Exports;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.chart.Wall;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Menus;
import org.batchdeck.workload.internal.metrics.JobMetricsDataset;
import org.batchdeck.workload.internal.metrics.Picture;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The content of the {@link MetricsPage}. Each reading tells the sampler that the job is open. */
final class MetricsPanel {
    private static final String WHOLE = "Whole job";

    private final Desk desk;
    private final JobMetrics metrics;
    private final JobMetrics.Query query;
    private final CompareDialog comparing;
    private final RowActions.Offer interval;
    private final Zoom zoom = new Zoom(Duration.ofMinutes(1));
    private final Composite frame;
    private final Chip scope;
    private final OfferBar offers;
    private final Chip cadence;
    private final Pane pane;
    private final Wall wall;
    private final Runnable again = this::read;
    private volatile Wish wish = new Wish(List.of(), null, Period.ALL);
    private @Nullable Feed<Shown> feed;
    private @Nullable Shown shown;

    /** What is chosen on the page. It has nodes or another job, never both. */
    private record Wish(List<String> nodes, @Nullable String other, Period view) {}

    /** @param job without its lines, which may be many */
    private record Shown(JobSeries job, boolean sampled, Period whole, List<Wall.Tile> tiles) {}

    MetricsPanel(
            Composite parent,
            Desk desk,
            JobMetrics metrics,
            JobMetrics.Query query,
            CompareDialog comparing,
            RowActions.Offer interval) {
        this.desk = desk;
        this.metrics = metrics;
        this.query = query;
        this.comparing = comparing;
        this.interval = interval;
        frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 3, 5, 4)));
        scope = Chip.menu(bar, desk.look(), WHOLE, this::offerNodes);
        offers = new OfferBar(bar, desk.look(), this::offers);
        cadence = Chip.text(bar, desk.look(), "").ink(Ink.MUTED);
        pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        wall = new Wall(pane.content(), desk, zoom);
    }

    void start() {
        // The coarser lines stay on screen until the finer have come.
        zoom.onChange(frame, () -> choose(wish.nodes, wish.other));
        feed = pane.feed(
                query.ended() == null ? Set.of(Part.JOBS) : Set.of(),
                this::readOn,
                read -> read.job.notices(),
                this::show);
    }

    private void choose(List<String> nodes, @Nullable String other) {
        wish = new Wish(
                nodes,
                other,
                zoom.chosen().map(range -> new Period(range.from(), range.to())).orElse(Period.ALL));
        if (!frame.isDisposed()) {
            scope.text(nodes.isEmpty() ? WHOLE : named(nodes));
            offers.update();
            frame.layout(true, true);
            read();
        }
    }

    private void read() {
        if (feed != null && !frame.isDisposed()) {
            feed.read();
        }
    }

    private JobSeries series(Cluster cluster, boolean nodes) {
        return metrics.read(
                cluster, new JobMetrics.Query(query.job(), query.ended(), Period.ALL, nodes, JobMetrics.Query.ALL));
    }

    private Shown readOn(Cluster cluster) {
        Wish now = wish;
        JobSeries own = series(cluster, !now.nodes.isEmpty());
        List<Notice> notices = new ArrayList<>(own.notices());
        JobSeries other = null;
        try {
            other = now.other == null ? null : metrics.read(cluster, JobMetrics.Query.of(now.other));
        } catch (Fault gone) {
            notices.add(new Notice(Notice.Kind.PARTIAL, gone.sentence()));
        }
        List<String> told = Picture.nodesOf(own);
        List<String> nodes = now.nodes.stream()
                .flatMap(node -> new NodeNames(told).match(node).stream())
                .toList();
        if (nodes.isEmpty() && !now.nodes.isEmpty() && !own.lines().isEmpty()) {
            notices.add(new Notice(
                    Notice.Kind.PARTIAL,
                    "These are the whole job's figures: its samples do not tell these nodes apart."));
        }
        Picture picture =
                new Picture(own, other, nodes, now.view, Frozen.timeOf(cluster).orElseGet(Instant::now));
        return new Shown(
                new JobSeries(own.job(), own.attempts(), List.of(), own.cadence(), notices),
                !own.lines().isEmpty(),
                picture.whole(),
                MetricTiles.of(picture));
    }

    private void show(Shown next) {
        shown = next;
        JobSeries.Cadence pace = next.job.cadence();
        cadence.text(pace == null ? "" : words(pace));
        offers.update();
        if (next.tiles.isEmpty()) {
            pane.instead()
                    .say(
                            pace == null ? Tone.NEUTRAL : Tone.WAITING,
                            next.sampled ? "No samples of the whole job" : "No samples",
                            next.sampled
                                    ? "Some of its nodes have none. Choose nodes above to see the others."
                                    : next.job.notices().stream()
                                            .filter(notice -> notice.kind() != Notice.Kind.DEMO)
                                            .map(Notice::sentence)
                                            .collect(Collectors.joining(" ")));
        } else {
            zoom.setWhole(
                    new Zoom.Range(Objects.requireNonNull(next.whole.from()), Objects.requireNonNull(next.whole.to())));
            wall.show(next.tiles);
        }
        frame.layout(true, true);
        if (pace != null) {
            // Samples may come more often than the list of jobs is polled.
            frame.getDisplay().timerExec((int) (next.sampled ? pace.wanted() : Intervals.SHORTEST).toMillis(), again);
        }
    }

    private static String words(JobSeries.Cadence pace) {
        String wanted = Durations.format(pace.wanted().toSeconds());
        Duration actual = pace.actual();
        return actual == null
                ? "To be sampled every " + wanted
                : "Sampled every " + Durations.format(actual.toSeconds())
                        + (actual.equals(pace.wanted()) ? "" : ", not " + wanted);
    }

    private void offerNodes(Menus menu) {
        menu.check(WHOLE, wish.nodes.isEmpty(), () -> choose(List.of(), wish.other));
        List<String> hosts = shown == null
                ? List.of()
                : shown.job.attempts().stream()
                        .flatMap(attempt -> Stream.ofNullable(attempt.hosts()))
                        .flatMap(list -> HostList.expand(list).stream())
                        .distinct()
                        .sorted(NaturalOrder::compare)
                        .toList();
        if (hosts.size() < 2) {
            menu.disabled("By node", hosts.isEmpty() ? "its nodes are not known" : "it has one node");
            return;
        }
        for (int first = 0; first < hosts.size(); first += Picture.NODES_AT_ONCE) {
            List<String> some = hosts.subList(first, Math.min(hosts.size(), first + Picture.NODES_AT_ONCE));
            menu.check(named(some), some.equals(wish.nodes), () -> choose(some, null));
        }
    }

    private static String named(List<String> nodes) {
        return "By node: " + nodes.getFirst() + (nodes.size() == 1 ? "" : " – " + nodes.getLast());
    }

    private List<RowActions.Offer> offers() {
        Shown now = shown;
        if (now == null) {
            return List.of();
        }
        String empty = now.sampled ? null : "The job has no samples.";
        List<RowActions.Offer> all = new ArrayList<>();
        all.add(
                wish.other == null
                        ? new RowActions.Offer(
                                "Compare With…",
                                empty,
                                shell -> comparing.open(shell, now.job, id -> choose(List.of(), id)))
                        : new RowActions.Offer("Stop Comparing", null, shell -> choose(List.of(), null)));
        all.add(new RowActions.Offer("Save as metrics.csv…", empty, shell -> save()));
        if (now.job.cadence() != null
                || (query.ended() == null && now.job.attempts().isEmpty())) {
            all.add(interval);
        }
        return all;
    }

    /** Every sample, as {@code job metrics} prints it, whatever is zoomed in on. */
    private void save() {
        Cluster cluster = desk.cluster();
        ZoneId zone = desk.zone();
        boolean nodes = !wish.nodes.isEmpty();
        Exports.saveAs(
                frame,
                desk,
                "metrics.csv",
                out -> TableFormat.CSV.write(
                        JobMetricsDataset.table(series(cluster, nodes), nodes),
                        zone,
                        new OutputStreamWriter(out, StandardCharsets.UTF_8)));
    }
}
