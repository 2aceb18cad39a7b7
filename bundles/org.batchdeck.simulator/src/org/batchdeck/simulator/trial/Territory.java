package org.batchdeck.simulator.trial;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.simulator.Simulation;
import org.jspecify.annotations.Nullable;

/** Where and when the jobs of a forecast may run: what each asks of its nodes, and the reservations. */
final class Territory {
    private final Fitting fitting;
    private final int size;
    private final Map<String, BitSet> features = new HashMap<>();
    private final List<Window> windows = new ArrayList<>();
    private final Map<List<@Nullable String>, BitSet> demands = new HashMap<>();
    private final BitSet all = new BitSet();

    /** @param whole whether it keeps others off these nodes */
    private record Window(String id, BitSet nodes, boolean whole, long from, long to) {}

    Territory(Snapshot snapshot, Workload workload, Fitting fitting, ZoneId zone) {
        this.fitting = fitting;
        size = fitting.machine().nodes().size();
        all.set(0, size);
        for (Node node : snapshot.get(Part.NODES)) {
            node.features()
                    .forEach(name -> features.computeIfAbsent(name, key -> new BitSet())
                            .or(fitting.nodes(List.of(node.name()))));
        }
        for (Reservation one : snapshot.find(Part.RESERVATIONS).orElse(List.of())) {
            BitSet nodes = named(one.hosts());
            for (ReservationSlot slot : ClusterPlant.slotsOf(one, workload, zone)) {
                if (!slot.start().isBefore(one.start())) {
                    windows.add(new Window(
                            one.id(),
                            nodes.isEmpty() ? all : nodes,
                            !nodes.isEmpty() && !one.settings().has(ReservationSetting.TASKS),
                            slot.start().getEpochSecond(),
                            slot.end() == null ? Simulation.NEVER : slot.end().getEpochSecond()));
                }
            }
        }
        windows.sort(Comparator.comparingLong(Window::from));
    }

    /** The instants at which nodes may open to a job. */
    Stream<Long> edges() {
        return windows.stream().flatMap(window -> Stream.of(window.from, window.to));
    }

    BitSet named(@Nullable String hosts) {
        return fitting.nodes(HostList.expand(Objects.requireNonNullElse(hosts, "")));
    }

    /** Notes the nodes that a waiting job's own request rules out. */
    void confine(Candidate one, int nodes) {
        JobDetails.Asked asked = one.job.details().asked();
        BitSet featured = asked.features() == null ? all : having(asked.features());
        if (featured == null) {
            one.assumptions.add("Any node has the features " + asked.features() + ".");
        }
        if (asked.reservation() != null) {
            one.assumptions.add("It runs in reservation " + asked.reservation() + ".");
        }
        one.barred = demands.computeIfAbsent(
                Arrays.asList(asked.features(), asked.requiredHosts(), asked.excludedHosts(), Integer.toString(nodes)),
                key -> {
                    BitSet allowed =
                            (BitSet) Objects.requireNonNullElse(featured, all).clone();
                    BitSet required = named(asked.requiredHosts());
                    if (required.cardinality() >= nodes) {
                        allowed.and(required);
                    }
                    allowed.andNot(named(asked.excludedHosts()));
                    allowed.flip(0, size);
                    return allowed;
                });
    }

    /** Only a job that names a reservation runs in it. */
    BitSet barred(Candidate one, long from, long until) {
        String own = one.job.details().asked().reservation();
        if (own != null) {
            for (Window window : windows) {
                if (window.id.equals(own) && window.from <= from && from < window.to) {
                    BitSet outside = (BitSet) all.clone();
                    outside.andNot(window.nodes);
                    outside.or(one.barred);
                    return outside;
                }
            }
            return all;
        }
        BitSet barred = one.barred;
        for (int at = 0; at < windows.size() && windows.get(at).from < until; at++) {
            Window window = windows.get(at);
            if (window.whole && window.to > from) {
                barred = barred == one.barred ? (BitSet) barred.clone() : barred;
                barred.or(window.nodes);
            }
        }
        return barred;
    }

    /** Null for an expression that is more than "and" and "or" over the nodes' features. */
    private @Nullable BitSet having(String expression) {
        BitSet any = new BitSet();
        for (String choice : expression.split("\\|", -1)) {
            BitSet each = (BitSet) all.clone();
            for (String name : choice.split("[&,]", -1)) {
                if (!(features.get(name) instanceof BitSet nodes)) {
                    return null;
                }
                each.and(nodes);
            }
            any.or(each);
        }
        return any;
    }
}
