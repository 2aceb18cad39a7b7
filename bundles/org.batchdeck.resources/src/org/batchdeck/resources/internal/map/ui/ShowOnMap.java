package org.batchdeck.resources.internal.map.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.resources.internal.map.SurveyDataset;
import org.batchdeck.resources.internal.map.Tenant;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Component;

/** Offers to highlight the nodes of the selected jobs or reservations. */
public abstract class ShowOnMap implements RowActions {
    /** More ids make a filter that nobody can read, so their nodes are named instead. */
    private static final int MOST_IDS = 50;

    private final String dataset;
    private final Tenant kind;

    ShowOnMap(String dataset, Tenant kind) {
        this.dataset = dataset;
        this.kind = kind;
    }

    @Override
    public String dataset() {
        return dataset;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        if (desk.follower(link("")) == null) {
            return List.of();
        }
        int hosts = rows.indexOf("hosts");
        int state = rows.indexOf("state");
        IntPredicate placed = row -> rows.value(row, hosts) != null
                && !(rows.value(row, state) instanceof JobState job && (job == JobState.PENDING || job.ended()));
        String whyNot = IntStream.range(0, rows.size()).anyMatch(placed)
                ? null
                : rows.size() == 1 ? "It holds no node." : "They hold no node.";
        return List.of(new Offer("Show on Map", whyNot, shell -> {
            Table shown =
                    rows.rows(IntStream.range(0, rows.size()).filter(placed).toArray());
            String filter = shown.size() <= MOST_IDS
                    ? Filter.term(kind.id(), values(shown, "id"))
                    : Filter.term(
                            "name",
                            HostList.compress(values(shown, "hosts").stream()
                                    .flatMap(list -> HostList.expand(list).stream())
                                    .distinct()
                                    .sorted(NaturalOrder::compare)
                                    .toList()));
            Optional.ofNullable(desk.follower(link(filter))).ifPresent(Runnable::run);
        }));
    }

    private static List<String> values(Table rows, String id) {
        int column = rows.indexOf(id);
        return IntStream.range(0, rows.size())
                .mapToObj(row -> String.valueOf(rows.value(row, column)))
                .toList();
    }

    private static Link link(String filter) {
        return new Link(SurveyDataset.Places.ID, filter);
    }

    @Component(service = RowActions.class)
    public static final class Jobs extends ShowOnMap {
        public Jobs() {
            super("jobs", Tenant.JOB);
        }
    }

    @Component(service = RowActions.class)
    public static final class Reservations extends ShowOnMap {
        public Reservations() {
            super("reservations", Tenant.RESERVATION);
        }
    }
}
