package org.batchdeck.resources.internal.queue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What a queue's nodes have in all, in use and under a reservation. A node in several queues counts in each. */
enum Capacity {
    NODES(
            "Nodes",
            Unit.COUNT,
            node -> 1,
            node -> node.allocated().cores() == null
                    ? null
                    : Integer.valueOf(Math.min(1, node.allocated().cores()))),
    CORES(
            "Cores",
            Unit.COUNT,
            node -> node.installed().cores(),
            node -> node.allocated().cores()),
    MEMORY(
            "Memory",
            Unit.BYTES,
            node -> node.installed().memoryBytes(),
            node -> node.allocated().memoryBytes() != null
                    ? node.allocated().memoryBytes()
                    : node.readings().usedMemoryBytes()),
    SWAP(
            "Swap",
            Unit.BYTES,
            node -> node.details().swap().totalBytes(),
            node -> node.details().swap().usedBytes()),
    DISK(
            "Disk",
            Unit.BYTES,
            node -> node.details().disk().totalBytes(),
            node -> node.details().disk().usedBytes());

    private final String label;
    private final Unit unit;
    private final Totals.Amount<Node> total;
    private final Totals.Amount<Node> used;

    record Amounts(
            @Nullable Long total,
            @Nullable Long reserved,
            @Nullable Long used) {}

    Capacity(String label, Unit unit, Totals.Amount<Node> total, Totals.Amount<Node> used) {
        this.label = label;
        this.unit = unit;
        this.total = total;
        this.used = used;
    }

    /** The share of each node's cores that reservations hold at present. One of some cores is spread evenly over its nodes. */
    static Optional<Map<String, Double>> reservedShares(Snapshot snapshot) {
        Map<String, Node> nodes = new HashMap<>();
        snapshot.find(Part.NODES).orElse(List.of()).forEach(node -> nodes.put(node.name(), node));
        return snapshot.reading(Part.RESERVATIONS)
                .flatMap(reading -> snapshot.find(Part.RESERVATIONS).map(all -> {
                    Map<String, Double> shares = new HashMap<>();
                    for (Reservation one : all) {
                        if (one.hosts() != null
                                && (one.state() == ReservationState.ACTIVE
                                        || (one.state() == ReservationState.DEGRADED
                                                && !one.start().isAfter(reading.time())))) {
                            List<Node> held = HostList.expand(one.hosts()).stream()
                                    .flatMap(name -> Stream.ofNullable(nodes.get(name)))
                                    .toList();
                            double share = Math.min(
                                    1,
                                    Objects.requireNonNullElse(
                                            Totals.ratio(one.resources().cores(), Totals.sum(held, CORES.total)), 1.0));
                            held.forEach(node ->
                                    shares.merge(node.name(), share, (first, second) -> Math.min(1, first + second)));
                        }
                    }
                    return shares;
                }));
    }

    /** @param shares null when the reservations are unknown */
    Amounts in(QueueUse use, @Nullable Map<String, Double> shares) {
        return new Amounts(
                use.overNodes(total),
                shares == null ? null : use.overNodes(node -> reserved(node, shares.getOrDefault(node.name(), 0.0))),
                use.overNodes(used));
    }

    /** Its three columns. */
    <T> List<Field<T>> fields(Function<T, Amounts> amounts) {
        String id = Words.id(name());
        return List.of(
                Field.of(id, label, unit, row -> amounts.apply(row).total),
                Field.of(id + "-reserved", label + " reserved", unit, row -> amounts.apply(row).reserved),
                Field.of(id + "-used", label + " used", unit, row -> amounts.apply(row).used));
    }

    /** A reservation of some of a node's cores touches the node, and holds none of its memory, swap or disk. */
    private @Nullable Double reserved(Node node, double share) {
        Number all = total.of(node);
        return all == null
                ? null
                : all.doubleValue() * (this == NODES ? Math.ceil(share) : this == CORES ? share : Math.floor(share));
    }
}
