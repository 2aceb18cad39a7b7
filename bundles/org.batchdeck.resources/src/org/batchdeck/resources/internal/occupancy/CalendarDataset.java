package org.batchdeck.resources.internal.occupancy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.Peers;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code node-calendar}. */
@Component(service = Dataset.class)
public final class CalendarDataset implements Dataset {
    public static final String ID = "node-calendar";
    public static final Parameter NODES = new Parameter(
            "nodes", "A host list, or a filter on nodes such as queues:gpu. By default all.", "", List.of());

    /** @param coresHere on the chosen nodes */
    public record Row(Occupant it, @Nullable Integer coresHere, long now) {
        public Instant start() {
            return Instant.ofEpochSecond(it.from());
        }

        public @Nullable Instant end() {
            return it.to() == Occupant.OPEN ? null : Instant.ofEpochSecond(it.to());
        }
        /** Tells it from other attempts and occurrences. */
        public String key() {
            return (it.isJob() ? "job " : "reservation ")
                    + it.id()
                    + (it.kind() == Occupant.Kind.PLANNED_JOB ? "" : " " + it.from());
        }

        private boolean isOver() {
            return it.source() instanceof Attempt || (!it.isJob() && it.to() <= now);
        }
    }

    private static final List<Field<Row>> FIELDS = List.of(
            Field.of("id", "Entry", Unit.TEXT, row -> row.it.id()),
            Field.of("kind", "Kind", Unit.TEXT, row -> Words.id(row.it.kind().name())),
            Field.of("name", "Name", Unit.TEXT, row -> row.it.name()),
            Field.of("state", "State", Unit.STATE, row -> row.it.state()),
            Field.of("user", "User", Unit.NAMES, row -> row.it.credentials().user()),
            Field.of(
                    "account",
                    "Account",
                    Unit.NAMES,
                    row -> row.it.credentials().account()),
            Field.<Row>of(
                            "queue",
                            "Queue",
                            Unit.NAMES,
                            row -> row.it.credentials().queue())
                    .leadingTo("queues", "name"),
            Field.of("start", "Start", Unit.TIME, Row::start),
            Field.of("end", "End or limit", Unit.TIME, Row::end),
            Field.of("cores", "Cores", Unit.COUNT, row -> row.it.cores()),
            Field.of("cores-here", "On these nodes", Unit.COUNT, Row::coresHere),
            Field.<Row>of(
                            "hosts",
                            "Hosts",
                            Unit.HOSTS,
                            row -> row.it.hosts().isEmpty() ? null : HostList.compress(row.it.hosts()))
                    .leadingTo("nodes", "name"),
            Field.<Row>of("job", "In the queue", Unit.TEXT, row -> row.it.isJob() && !row.isOver() ? row.it.id() : null)
                    .leadingTo("jobs", "id"),
            Field.<Row>of(
                            "reservation",
                            "Reservation",
                            Unit.TEXT,
                            row -> row.it.isJob() || row.isOver() ? null : row.it.id())
                    .leadingTo("reservations", "id"));

    private final Occupancies occupancies;
    private final NodesDataset nodes;
    private final Peers peers;

    @Activate
    public CalendarDataset(@Reference Occupancies occupancies, @Reference NodesDataset nodes, @Reference Peers peers) {
        this.nodes = nodes;
        this.occupancies = occupancies;
        this.peers = peers;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The jobs and reservations on some nodes in a period, past and planned; by default from a day ago to two days ahead.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(NODES);
    }

    @Override
    public Set<Part<?>> parts() {
        return Occupancies.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "id kind name state user start end cores hosts"));
    }

    @Override
    public Optional<Subject> subjectOf(Table table) {
        Occupant it = ((Row) table.source(0)).it;
        String ended = it.source() instanceof Attempt attempt && attempt.state().ended()
                ? Objects.toString(attempt.times().end(), "")
                : "";
        return peers.find("job")
                .filter(editor -> it.isJob())
                .map(editor ->
                        new Subject("Job " + it.id(), editor.id(), Map.of("id", it.id(), "ended", ended), "jobs"));
    }

    @Override
    public Table read(Request request) {
        String wanted = NODES.in(request).strip();
        Occupancy all = occupancies.read(request);
        return (wanted.isEmpty() ? tableOf(all) : on(all, nodes(wanted, request))).noting(all.notices());
    }

    /** The names that a value of {@link #NODES} stands for. */
    private List<String> nodes(String wanted, Request request) {
        Table all = nodes.read(Request.of(request.onlyCluster(), request.zone()).with(NodesDataset.WITHOUT_HISTORY));
        Table chosen = Filter.apply(wanted.matches("[^:<>=\\s]+") ? "name:" + wanted : wanted, all, request.zone());
        if (chosen.size() == 0) {
            throw Fault.badInput("No node matches " + Words.quote(wanted) + ".");
        }
        int name = chosen.indexOf("name");
        return IntStream.range(0, chosen.size())
                .mapToObj(row -> String.valueOf(chosen.value(row, name)))
                .toList();
    }

    /** A row for each occupant, in their order. */
    static Table tableOf(Occupancy all) {
        return Table.of(
                FIELDS,
                all.occupants().stream()
                        .map(one -> new Row(one, null, all.now()))
                        .toList());
    }

    static Table on(Occupancy all, List<String> nodes) {
        Map<String, List<Occupancy.Share>> shares = all.byNode();
        Map<Integer, Double> here = new TreeMap<>();
        nodes.forEach(node -> shares.getOrDefault(node, List.of())
                .forEach(share -> here.merge(share.index(), share.cores(), Double::sum)));
        List<Row> rows = new ArrayList<>();
        here.forEach((index, cores) -> {
            Occupant one = all.occupants().get(index);
            rows.add(new Row(one, one.cores() == null ? null : (int) Math.round(cores), all.now()));
        });
        return Table.of(FIELDS, rows);
    }
}
