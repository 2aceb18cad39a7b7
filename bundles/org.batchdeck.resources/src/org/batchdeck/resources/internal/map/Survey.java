package org.batchdeck.resources.internal.map;

import java.time.ZoneId;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** The rows of {@code nodes} at one moment, with each node's place and what is on it. A node is its row's number. */
public final class Survey {
    public static final String NODES = "nodes";
    public static final String STATE = "state";
    public static final Set<Part<?>> PARTS = Set.of(Part.NODES, Part.JOBS, Part.RESERVATIONS);

    private final Table nodes;
    private final List<String> names;
    private final List<Racks.Place> places;
    private final Map<Tenant, Map<String, Set<String>>> tenants;
    private final int coresColumn;
    private final int allocatedColumn;
    private final Table rows;

    Survey(Table nodes, Notes notes, Snapshot snapshot) {
        this.nodes = nodes;
        coresColumn = nodes.indexOf("cores");
        allocatedColumn = nodes.indexOf("cores-allocated");
        names = IntStream.range(0, nodes.size())
                .mapToObj(node -> String.valueOf(nodes.value(node, 0)))
                .toList();
        places = names.stream().map(name -> Racks.of(name, notes)).toList();
        tenants = Tenant.in(snapshot);
        rows = Table.of(fields(), IntStream.range(0, nodes.size()).boxed().toList())
                .noting(nodes.notices());
    }

    /** It may wait for the scheduler. */
    public static Survey read(Datasets datasets, Documents documents, Request request) {
        Cluster cluster = request.onlyCluster();
        Snapshot snapshot = cluster.snapshot(PARTS);
        Table nodes = datasets.get(NODES)
                .read(request.with(Map.of()))
                .noting(cluster.notices(snapshot, PARTS, request.zone()));
        return new Survey(nodes, Notes.document(documents, cluster, "node").read(), snapshot);
    }

    public int size() {
        return names.size();
    }

    public String name(int node) {
        return names.get(node);
    }

    public List<Racks.Place> places() {
        return places;
    }

    /** All columns of {@code nodes}, and the map's own. */
    public Table rows() {
        return rows;
    }

    /** These nodes as rows of {@code nodes}. */
    public Table asNodes(BitSet some) {
        return nodes.rows(some.stream().toArray());
    }

    public List<String> names(BitSet some) {
        return some.stream().mapToObj(names::get).sorted(NaturalOrder::compare).toList();
    }

    public BitSet named(Collection<String> wanted) {
        Set<String> set = new HashSet<>(wanted);
        BitSet found = new BitSet();
        IntStream.range(0, size()).filter(node -> set.contains(names.get(node))).forEach(found::set);
        return found;
    }

    /** @throws Fault when the filter is malformed */
    public BitSet matching(String filter, ZoneId zone) {
        Table passed = Filter.apply(filter, rows, zone);
        BitSet found = new BitSet();
        IntStream.range(0, passed.size()).forEach(row -> found.set((Integer) passed.source(row)));
        return found;
    }

    /** What is on these nodes, each with the number of them that it is on. Empty when that is unknown. */
    public Optional<Map<String, Integer>> on(BitSet some, Tenant kind) {
        return Optional.ofNullable(tenants.get(kind)).map(byNode -> {
            Map<String, Integer> counts = new HashMap<>();
            some.stream()
                    .forEach(node -> byNode.getOrDefault(names.get(node), Set.of())
                            .forEach(name -> counts.merge(name, 1, Integer::sum)));
            return counts;
        });
    }

    public @Nullable Long cores(BitSet some) {
        return Totals.sum(some.stream().boxed().toList(), this::cores);
    }

    @Nullable
    Number cores(int node) {
        return (Number) nodes.value(node, coresColumn);
    }

    /** How much of it is allocated; half when that is unknown. */
    double share(int node) {
        return Objects.requireNonNullElse(Totals.ratio((Number) nodes.value(node, allocatedColumn), cores(node)), 0.5);
    }

    private List<Field<Integer>> fields() {
        Map<String, Field<Integer>> fields = new LinkedHashMap<>();
        Consumer<Field<Integer>> add = field -> fields.put(field.column().id(), field);
        for (int at = 0; at < nodes.columns().size(); at++) {
            int column = at;
            add.accept(new Field<>(nodes.columns().get(column), node -> nodes.value(node, column)));
        }
        int load = nodes.indexOf("load");
        add.accept(Field.of("rack", "Rack", Unit.TEXT, node -> places.get(node).rack()));
        add.accept(Field.<Integer>of(
                        "slot", "Slot", Unit.COUNT, node -> places.get(node).slot())
                .notAdditive());
        add.accept(Field.of("size", "Size", Unit.COUNT, node -> places.get(node).size()));
        add.accept(Field.of(
                Attribute.LOAD,
                "Load per core",
                Unit.RATIO,
                node -> Totals.ratio((Number) nodes.value(node, load), cores(node))));
        for (Tenant kind : Tenant.values()) {
            Map<String, Set<String>> byNode = tenants.get(kind);
            add.accept(new Field<>(
                    kind.column(),
                    node -> byNode == null
                            ? null
                            : byNode.getOrDefault(names.get(node), Set.of()).stream()
                                    .sorted(NaturalOrder::compare)
                                    .toList()));
        }
        return List.copyOf(fields.values());
    }
}
