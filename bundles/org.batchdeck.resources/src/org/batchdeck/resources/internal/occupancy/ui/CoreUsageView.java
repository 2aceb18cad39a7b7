package org.batchdeck.resources.internal.occupancy.ui;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.resources.internal.occupancy.CoreUsageDataset;
import org.batchdeck.resources.internal.occupancy.Occupancies;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;

/** The cores of the cluster or a queue over time and into the future. */
public final class CoreUsageView {
    private static final String WHOLE = "Whole cluster";
    private static final List<String> LENGTHS = List.of("1 day", "6 hours", "3 days", "7 days", "30 days");
    private static final List<String> SERIES =
            List.of("jobs", "planned", "reservations", "available", "maintenance", "in-service");
    private static final List<Hue> HUES = List.of(
            Hue.of(Tone.ACTIVE),
            Hue.of(Tone.WAITING),
            Hue.of(Tone.GOOD),
            Hue.of(Tone.NEUTRAL).faded(0.3),
            Hue.of(Tone.WARNING),
            Hue.of(Ink.TEXT));

    private final Desk desk;
    private final Datasets datasets;
    private final Chip scope;
    private final Choice back;
    private final Choice ahead;
    private final Zoom zoom = new Zoom();
    private final TimeChart chart;
    private final Feed<Plot> feed;
    private String queue = "";

    @Inject
    public CoreUsageView(Composite parent, Desk desk, Datasets datasets) {
        this.desk = desk;
        this.datasets = datasets;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 3, 5, 4)));
        scope = Chip.menu(bar, desk.look(), WHOLE, menu -> {
            menu.check(WHOLE, queue.isEmpty(), () -> choose(""));
            for (Queue one : desk.cluster().latest().find(Part.QUEUES).orElse(List.of())) {
                menu.check(one.name(), one.name().equals(queue), () -> choose(one.name()));
            }
        });
        back = new Choice(bar, desk, "core-usage.back", "Back ", LENGTHS, () -> choose(queue));
        ahead = new Choice(bar, desk, "core-usage.ahead", "Ahead ", LENGTHS, () -> choose(queue));
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        chart = new TimeChart(pane.content(), desk, zoom);
        chart.note(
                "Ahead of now, jobs last to their limits, and waiting jobs count only where the scheduler expects a start.");
        feed = pane.feed(
                datasets.get(CoreUsageDataset.ID).parts(),
                reader(),
                plot -> plot.source().notices(),
                plot -> chart.show(
                        "Cores of " + (queue.isEmpty() ? desk.cluster().name() : queue), plot));
        desk.on(Desk.Change.CLUSTER, frame, () -> {
            if (!queue.isEmpty()) {
                choose("");
            }
        });
    }

    @Focus
    public void focus() {
        chart.focus();
    }

    private void choose(String name) {
        queue = name;
        scope.text(name.isEmpty() ? WHOLE : "Queue " + name);
        zoom.reset();
        feed.setReader(reader());
    }

    private Function<Cluster, Plot> reader() {
        Map<String, String> settings = Map.of(CoreUsageDataset.QUEUE.id(), queue);
        long before = seconds(back);
        long after = seconds(ahead);
        return cluster -> {
            Instant now = Occupancies.present(cluster);
            Plot plot = Plot.ofColumns(
                    datasets.read(
                            CoreUsageDataset.ID,
                            new Request(
                                    List.of(cluster),
                                    new Period(now.minusSeconds(before), now.plusSeconds(after)),
                                    desk.zone(),
                                    settings)),
                    new Column("cores", "Cores", Unit.COUNT),
                    SERIES,
                    Plot.Shape.AREAS);
            return plot.map(series -> (series.equals(plot.series().getLast()) ? series.asComparison() : series)
                            .in(HUES.get(plot.series().indexOf(series))))
                    .marking(now);
        };
    }

    private static long seconds(Choice length) {
        return Durations.parse(length.value().replaceFirst(" (.).*", "$1"));
    }
}
