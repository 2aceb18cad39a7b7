package org.batchdeck.statistics.internal.graph.ui;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** Running and pending work now: the cluster's totals, above a table by queue and one by user. */
public final class LiveView {
    private static final String WORKLOAD = "workload";

    private final Desk desk;
    private final Pane pane;
    private final Composite totals;
    private final Map<String, Chip> figures = new HashMap<>();
    private final DataTable queues;
    private final DataTable users;

    private record Work(Table cluster, Table queues, Table users) {}

    @Inject
    public LiveView(Composite parent, Desk desk, Datasets datasets) {
        this.desk = desk;
        pane = new Pane(parent, desk);
        Composite frame = Grids.grid(pane.content(), 1, 0, 0);
        totals = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 7, 8, 6)));
        SashForm halves = Grids.filling(new SashForm(frame, SWT.VERTICAL));
        queues = new DataTable(halves, desk, WORKLOAD, "live.queues", List.of());
        users = new DataTable(halves, desk, WORKLOAD, "live.users", List.of());
        halves.setWeights(45, 55);
        datasets.find(WORKLOAD)
                .ifPresentOrElse(
                        workload -> pane.feed(
                                workload.parts(),
                                cluster -> new Work(
                                        by("cluster", workload, cluster),
                                        by("queue", workload, cluster),
                                        by("user", workload, cluster)),
                                work -> work.cluster.notices(),
                                this::show),
                        () -> pane.instead()
                                .say(
                                        Tone.NEUTRAL,
                                        "Nothing to show",
                                        "These tables need the Workload area, which is not installed."));
    }

    @Focus
    public void focus() {
        queues.focus();
    }

    /** With a first column that says what it names, and leads to those jobs. */
    private Table by(String dimension, Dataset workload, Cluster cluster) {
        Table sums = workload.read(Request.of(cluster, desk.zone()).with(Map.of("by", dimension)));
        List<Field<Integer>> fields = new ArrayList<>();
        for (Column column : sums.columns()) {
            int index = fields.size();
            String label = dimension.substring(0, 1).toUpperCase(Locale.ROOT) + dimension.substring(1);
            Column shown =
                    index == 0 ? new Column(column.id(), label, Unit.NAMES).leadingTo("jobs", dimension) : column;
            fields.add(new Field<>(shown, row -> sums.value(row, index)));
        }
        return Table.of(
                        LiveDataset.inOwnWords(cluster, fields),
                        IntStream.range(0, sums.size()).boxed().toList())
                .noting(sums.notices());
    }

    private void show(Work work) {
        for (Column column :
                work.cluster.columns().subList(1, work.cluster.columns().size())) {
            figures.computeIfAbsent(column.id(), id -> addFigure(column))
                    .text(column.unit().format(work.cluster.value(0, column.id()), desk.zone()));
        }
        totals.requestLayout();
        totals.layout(true, true);
        queues.show(work.queues);
        users.show(work.users);
    }

    private Chip addFigure(Column column) {
        Composite tile = Grids.wide(Grids.grid(totals, 1, 0, 0));
        Grids.wide(Chip.text(tile, desk.look(), column.label()).face(Face.SMALL).ink(Ink.MUTED));
        Chip figure = Grids.wide(Chip.text(tile, desk.look(), "").face(Face.TITLE));
        figure.setData("figure", "live/" + column.id());
        String jobs = switch (column.id()) {
            case "running", "cores", "gpus" -> "state:running";
            case "pending" -> "state:pending";
            default -> "eligibility:eligible";
        };
        return figure.action(desk.follower(new Link("jobs", jobs)));
    }
}
