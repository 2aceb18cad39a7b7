package org.batchdeck.statistics.internal.sampling;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.recording.Scope;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Counts the cluster's nodes by {@link Category}. */
@Component(service = Sampler.class)
public final class CategorySampler implements Sampler {
    private static final String RESERVATIONS = "reservations";

    private final List<Dataset> datasets;

    /** Asking for every dataset would close a circle, since those of samples need the samplers. */
    @Activate
    public CategorySampler(
            @Reference(target = "(component.name=*Reservations*)", policyOption = ReferencePolicyOption.GREEDY)
                    List<Dataset> datasets) {
        this.datasets = datasets;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES, Part.RESERVATIONS);
    }

    @Override
    public List<Sample> sample(Cluster cluster) {
        Snapshot snapshot = cluster.snapshot(parts());
        List<Node> nodes = Values.fresh(snapshot, Part.NODES).orElse(null);
        if (nodes == null) {
            return List.of();
        }
        Optional<Map<String, Category>> covered = Values.fresh(snapshot, Part.RESERVATIONS)
                .map(all -> covered(cluster, all, Values.timeOf(snapshot, Part.NODES)));
        Map<Category, Integer> counts = new EnumMap<>(Category.class);
        for (Node node : nodes) {
            // Without the reservations, an empty node may be idle or reserved.
            Category unused = covered.map(known -> known.getOrDefault(node.name(), Category.IDLE))
                    .orElse(Category.UNKNOWN);
            counts.merge(Category.ofNode(node.state(), unused), 1, Integer::sum);
        }
        return List.of(new Sample(
                Scope.CLUSTER, "", Category.leaves().stream().collect(Collectors.toMap(Category::gauge, leaf ->
                        (double) counts.getOrDefault(leaf, 0)))));
    }

    /** Where reservations overlap, a failure goes before maintenance, and that before any other purpose. */
    private Map<String, Category> covered(Cluster cluster, List<Reservation> all, Instant moment) {
        List<Reservation> current = all.stream()
                .filter(one ->
                        !one.start().isAfter(moment) && ReservationSlot.of(one).endsAfter(moment))
                .toList();
        Map<String, Category> kept = current.isEmpty() ? Map.of() : keptCategories(cluster);
        Map<String, Category> byHost = new HashMap<>();
        for (Reservation one : current) {
            Category category = kept.getOrDefault(
                    one.id(),
                    one.settings().is(ReservationSetting.MAINTENANCE) ? Category.MAINTENANCE : Category.RESERVED);
            for (String host : HostList.expand(Objects.toString(one.hosts(), ""))) {
                byHost.merge(host, category, BinaryOperator.maxBy(Comparator.naturalOrder()));
            }
        }
        return byHost;
    }

    private Map<String, Category> keptCategories(Cluster cluster) {
        Map<String, Category> byId = new HashMap<>();
        for (Dataset dataset : datasets) {
            if (dataset.id().equals(RESERVATIONS)) {
                Table table = dataset.read(Request.of(cluster, ZoneOffset.UTC));
                for (int row = 0; row < table.size(); row++) {
                    byId.put(
                            String.valueOf(table.value(row, "id")),
                            Category.ofReservation(table.value(row, "category")));
                }
            }
        }
        return byId;
    }
}
