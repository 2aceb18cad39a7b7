package org.batchdeck.resources.internal.distribution.ui;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.resources.internal.distribution.DistributionDataset;
import org.batchdeck.resources.internal.distribution.DistributionHistoryDataset;
import org.batchdeck.resources.internal.distribution.Stranding;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** The utilization distribution, now or over time, with the cores that full memory strands. */
public final class DistributionView {
    private static final List<String> WHEN =
            List.of("Now", "Last 24 hours", "Last 7 days", "Last 30 days", "Last 365 days");

    private final Desk desk;
    private final Datasets datasets;
    private final Choice when;
    private final Choice basis;
    private final Chip stranded;
    private final Zoom zoom = new Zoom();
    private final Composite wall;
    private final List<Chart> charts = new ArrayList<>();
    private final Feed<Shown> feed;

    private record Shown(Table now, List<DistributionCharts.Picture> pictures, List<Notice> notices) {}

    @Inject
    public DistributionView(Composite parent, Desk desk, Datasets datasets) {
        this.desk = desk;
        this.datasets = datasets;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 3, 5, 4)));
        when = new Choice(bar, desk, "distribution.when", "", WHEN, this::reload);
        basis = new Choice(bar, desk, "distribution.basis", "Of what is ", List.of("used", "allocated"), this::reload);
        stranded = Grids.wide(Chip.text(bar, desk.look(), "").aligned(SWT.RIGHT));
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        Composite content = Grids.grid(pane.content(), 1, 0, 0);
        wall = Grids.filling(new Composite(content, SWT.NONE));
        GridLayoutFactory.fillDefaults()
                .numColumns(2)
                .equalWidth(true)
                .spacing(0, 0)
                .applyTo(wall);
        Grids.wide(Chip.text(Grids.wide(Grids.grid(content, 1, 6, 0)), desk.look(), Stranding.DEFINITION)
                .face(Face.SMALL)
                .ink(Ink.MUTED)
                .wrapping());
        feed = pane.feed(Set.of(Part.NODES), reader(), Shown::notices, this::show);
        desk.on(Desk.Change.CLUSTER, frame, () -> stranded.text(""));
    }

    @Focus
    public void focus() {
        charts.stream().findFirst().ifPresent(Chart::focus);
    }

    private void reload() {
        zoom.reset();
        feed.setReader(reader());
    }

    private Function<Cluster, Shown> reader() {
        boolean present = when.value().equals(WHEN.getFirst());
        long seconds = present ? 0 : Durations.parse(when.value().replaceFirst("Last (\\d+) (.).*", "$1$2"));
        String chosen = basis.value();
        basis.control().setVisible(!present);
        return cluster -> {
            Table now = datasets.read(DistributionDataset.ID, Request.of(cluster, desk.zone()));
            if (present) {
                return new Shown(now, DistributionCharts.now(now), now.notices());
            }
            Instant until = Frozen.timeOf(cluster).orElseGet(Instant::now);
            Table past = datasets.get(DistributionHistoryDataset.ID)
                    .read(new Request(
                            List.of(cluster), new Period(until.minusSeconds(seconds), null), desk.zone(), Map.of()));
            return new Shown(now, DistributionCharts.overTime(past, chosen), past.notices());
        };
    }

    private void show(Shown shown) {
        Object cores = shown.now.value(0, Stranding.COLUMN);
        stranded.text("Cores stranded by full memory now: " + Unit.COUNT.format(cores, desk.zone()))
                .action(
                        cores instanceof Number number && number.longValue() > 0
                                ? desk.follower(Stranding.NODES)
                                : null)
                .redraw();
        if (charts.size() != shown.pictures.size()) {
            Grids.empty(wall);
            charts.clear();
            shown.pictures.forEach(picture -> charts.add(new Chart(wall, desk, zoom)));
            charts.forEach(chart ->
                    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(chart.control()));
            wall.layout(true, true);
        }
        for (int index = 0; index < charts.size(); index++) {
            DistributionCharts.Picture picture = shown.pictures.get(index);
            Chart chart = charts.get(index);
            chart.show(picture.heading(), picture.graphic());
            chart.note(picture.note());
            if (!picture.measures().isEmpty()) {
                chart.onPick(pick -> Optional.ofNullable(desk.follower(picture.nodesOf(pick)))
                        .ifPresent(Runnable::run));
            }
        }
    }
}
