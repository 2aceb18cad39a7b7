package org.batchdeck.resources.internal.occupancy.ui;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.resources.internal.occupancy.Occupancies;
import org.batchdeck.resources.internal.occupancy.Occupant;
import org.batchdeck.resources.internal.occupancy.TimelineDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.batchdeck.ui.table.TimeSpan;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** The nodes in a table, with their jobs and reservations on a time axis. It reads somewhat more time than it shows. */
public final class TimelineView implements RowView {
    private static final int PAUSE_MILLIS = 200;

    private final DataTable table;
    private final Feed<Table> feed;

    /** What is read, in seconds from the present; replaced whole, since the reader's thread looks at it. */
    private volatile Reach reach;

    private record Reach(long from, long to) {
        static Reach around(TimeSpan span, double margin) {
            long from = span.from() - span.now();
            long more = (long) (span.seconds() * margin);
            return new Reach(from - more, from + span.seconds() + more);
        }

        /** Far more than is wanted would make every refresh slow. */
        boolean suits(Reach wanted) {
            return from <= wanted.from && wanted.to <= to && to - from < 8 * (wanted.to - wanted.from);
        }
    }

    @Inject
    public TimelineView(Composite parent, Desk desk, Datasets datasets) {
        Dataset dataset = datasets.get(TimelineDataset.ID);
        Look look = desk.look();
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 5, 5, 4)));
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        table = new DataTable(pane.content(), desk, dataset.id(), dataset.id(), dataset.presets());
        TimeSpan span = table.span();
        Chip.button(bar, look, "‹ Earlier", () -> span.scroll(-0.5));
        Chip.button(bar, look, "Now", span::backToNow);
        Chip.button(bar, look, "Later ›", () -> span.scroll(0.5));
        Chip.button(bar, look, "Zoom In", () -> span.zoom(true));
        Chip.button(bar, look, "Zoom Out", () -> span.zoom(false));
        Composite key = Grids.wide(Grids.grid(frame, 7, 5, 8));
        Occupant.KEY.forEach(entry ->
                Chip.text(key, look, entry.getKey()).tone(entry.getValue()).face(Face.SMALL));
        Grids.wide(Chip.text(key, look, "Height: share of the cores. Grey: not known.")
                .face(Face.SMALL)
                .ink(Ink.MUTED)
                .aligned(SWT.RIGHT));
        reach = Reach.around(span, 0.5);
        feed = pane.feed(
                dataset.parts(),
                cluster -> {
                    Reach wanted = reach;
                    Instant now = Occupancies.present(cluster);
                    return dataset.read(new Request(
                            List.of(cluster),
                            new Period(now.plusSeconds(wanted.from), now.plusSeconds(wanted.to)),
                            desk.zone(),
                            Map.of()));
                },
                Table::notices,
                table::show);
        Runnable rested = () -> {
            if (!frame.isDisposed() && !reach.suits(Reach.around(span, 0.1))) {
                reach = Reach.around(span, 0.5);
                feed.read();
            }
        };
        span.onChange(() -> frame.getDisplay().timerExec(PAUSE_MILLIS, rested));
    }

    @Override
    public void showRows(String filter) {
        table.reveal(filter);
    }

    @Focus
    public void focus() {
        table.focus();
    }
}
