package org.batchdeck.resources.internal.occupancy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Track;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code node-timeline}. */
@Component(service = Dataset.class)
public final class TimelineDataset implements Dataset {
    public static final String ID = "node-timeline";

    /** The name of the row of what the scheduler has given a time but no nodes. */
    public static final String UNPLACED = "(unplaced)";

    /** @param node null for what has none */
    private record Row(@Nullable Node node, List<Occupancy.Share> shares, Track track) {
        List<String> named(Predicate<Occupant> wanted, Function<Occupant, @Nullable String> name) {
            return shares.stream()
                    .map(Occupancy.Share::occupant)
                    .filter(wanted)
                    .map(name)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
        }
    }

    private static final List<Field<Row>> FIELDS = List.of(
            Field.<Row>of("name", "Node", Unit.HOSTS, row -> row.node == null ? UNPLACED : row.node.name()),
            ofNode("state", "State", Unit.STATE, Node::state),
            ofNode("queues", "Queues", Unit.LIST, Node::queues).leadingTo("queues", "name"),
            ofNode("features", "Features", Unit.LIST, Node::features),
            ofNode("cores", "Cores", Unit.COUNT, node -> node.installed().cores()),
            Field.of("jobs", "Jobs", Unit.LIST, row -> row.named(Occupant::isJob, Occupant::id)),
            Field.of(
                    "users",
                    "Users",
                    Unit.LIST,
                    row -> row.named(Occupant::isJob, one -> one.credentials().user())),
            Field.of("reservations", "Reservations", Unit.LIST, row -> row.named(one -> !one.isJob(), Occupant::id)),
            Field.of("timeline", "Timeline", Unit.STRETCH, Row::track));

    private final Occupancies occupancies;

    @Activate
    public TimelineDataset(@Reference Occupancies occupancies) {
        this.occupancies = occupancies;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each node with its jobs and reservations in a period, past and planned; by default from a day ago to two days ahead.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Occupancies.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Timeline", "name state timeline"),
                Preset.of("Queues", "name state queues cores timeline"),
                Preset.of("Lists", "name state reservations users jobs"));
    }

    @Override
    public Table read(Request request) {
        Occupancy all = occupancies.read(request);
        return tableOf(all).noting(all.notices());
    }

    static Table tableOf(Occupancy all) {
        Track.Sheet sheet = new Track.Sheet(
                CalendarDataset.ID,
                CalendarDataset.tableOf(all),
                Instant.ofEpochSecond(Math.max(all.from(), all.knownFrom())),
                Instant.ofEpochSecond(all.to()),
                Instant.ofEpochSecond(all.now()));
        List<Track.Item> items = new ArrayList<>();
        all.occupants()
                .forEach(one -> items.add(
                        new Track.Item(items.size(), one.label(), one.from(), one.to(), one.tone(), !one.isJob())));
        Map<String, List<Occupancy.Share>> shares = all.byNode();
        List<Row> rows = new ArrayList<>();
        List<Occupancy.Share> unplaced = shares.getOrDefault("", List.of());
        if (!unplaced.isEmpty()) {
            double largest =
                    unplaced.stream().mapToDouble(Occupancy.Share::cores).max().orElseThrow();
            rows.add(new Row(null, unplaced, new Track(sheet, Stacking.of(unplaced, largest, items))));
        }
        for (Node node : all.nodes()) {
            List<Occupancy.Share> own = shares.getOrDefault(node.name(), List.of());
            rows.add(new Row(node, own, new Track(sheet, Stacking.of(own, Occupancy.sizeOf(node), items))));
        }
        return Table.of(FIELDS, rows);
    }

    private static Field<Row> ofNode(String id, String label, Unit unit, Field.Getter<Node> getter) {
        return Field.of(id, label, unit, row -> row.node == null ? null : getter.get(row.node));
    }
}
