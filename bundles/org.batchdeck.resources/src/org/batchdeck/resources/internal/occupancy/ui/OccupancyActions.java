package org.batchdeck.resources.internal.occupancy.ui;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.resources.internal.occupancy.CalendarDataset;
import org.batchdeck.resources.internal.occupancy.TimelineDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Component;

/** Leads from selected nodes to their timeline and calendar, and from an entry of those to its reservation. */
public final class OccupancyActions {
    private OccupancyActions() {}

    /** For the Nodes table. */
    @Component
    public static final class OfNodes implements RowActions {
        @Override
        public String dataset() {
            return "nodes";
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return List.of(
                    leading("Timeline", TimelineDataset.ID, "name", rows, desk),
                    leading("Calendar", CalendarDataset.ID, "hosts", rows, desk));
        }
    }

    /** For the timeline's rows. */
    @Component
    public static final class OfTimeline implements RowActions {
        @Override
        public String dataset() {
            return TimelineDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            return rows.size() == 1 && TimelineDataset.UNPLACED.equals(rows.value(0, "name"))
                    ? List.of()
                    : List.of(
                            leading("Calendar", CalendarDataset.ID, "hosts", rows, desk),
                            leading("Show in Nodes", "nodes", "name", rows, desk));
        }
    }

    /** A job has an editor; a reservation opens in its table. */
    @Component
    public static final class OfEntries implements RowActions {
        @Override
        public String dataset() {
            return CalendarDataset.ID;
        }

        @Override
        public List<Offer> on(Table rows, Desk desk) {
            Runnable open = rows.size() == 1 && rows.value(0, "reservation") instanceof String id
                    ? desk.follower(new Link("reservations", Filter.term("id", id)))
                    : null;
            return open == null ? List.of() : List.of(new Offer(OPEN, null, shell -> open.run()));
        }
    }

    private static RowActions.Offer leading(String label, String dataset, String column, Table nodes, Desk desk) {
        return new RowActions.Offer(label, null, shell -> {
            List<String> names = IntStream.range(0, nodes.size())
                    .mapToObj(row -> String.valueOf(nodes.value(row, "name")))
                    .toList();
            Optional.ofNullable(desk.follower(new Link(dataset, Filter.term(column, HostList.compress(names)))))
                    .ifPresent(Runnable::run);
        });
    }
}
