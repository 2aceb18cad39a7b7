package org.batchdeck.simulator.trial;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.SimulatedJob;

/**
 * The nodes, queues and reservations of a run, as a scheduler would list them.
 *
 * @param names of the queues
 */
record ShownMachine(Plant plant, List<String> names) {
    /** What the jobs have of one node. */
    private static final class Load {
        private int cores;
        private int gpus;
        private long bytes;
        private double busyCores;
        private double usedBytes;
    }

    List<Node> nodes(List<SimulatedJob> live, long now) {
        List<Load> loads =
                Stream.generate(Load::new).limit(plant.hosts().size()).toList();
        for (SimulatedJob job : live) {
            Amounts each = job.spec().perNode();
            int cores = job.phase() == SimulatedJob.Phase.RUNNING ? each.cores() : 0;
            for (int node : job.nodes()) {
                Load load = loads.get(node);
                load.cores += cores;
                load.gpus += each.gpus();
                load.bytes += each.memoryBytes();
                load.busyCores += cores * job.spec().use().cpu();
                load.usedBytes += each.memoryBytes() * job.spec().use().memory();
            }
        }
        Set<String> closed = plant.rules().closures().stream()
                .filter(it -> it.admitted().isEmpty() && it.from() <= now && now < it.to())
                .flatMap(it -> hostsOf(it).stream())
                .map(Plant.Host::name)
                .collect(Collectors.toSet());
        return IntStream.range(0, loads.size())
                .mapToObj(at -> node(plant.hosts().get(at), loads.get(at), closed))
                .toList();
    }

    List<Queue> queues() {
        return named().stream()
                .map(name -> new Queue(
                        name,
                        QueueState.OPEN,
                        "open",
                        false,
                        null,
                        Map.of(),
                        null,
                        null,
                        plant.rules().queues().getOrDefault(name, Map.of())))
                .toList();
    }

    /** Each time that nodes are set aside is one, until it has ended. */
    List<Reservation> reservations(long now) {
        List<Plant.Closure> all = plant.rules().closures();
        return IntStream.range(0, all.size())
                .filter(at -> all.get(at).to() > now)
                .mapToObj(at -> {
                    Plant.Closure it = all.get(at);
                    List<Plant.Host> hosts = hostsOf(it);
                    String name = (it.admitted().isEmpty() ? "maintenance" : "reserved") + (at + 1);
                    return new Reservation(
                            name,
                            name,
                            it.from() > now ? ReservationState.PLANNED : ReservationState.ACTIVE,
                            Instant.ofEpochSecond(it.from()),
                            Instant.ofEpochSecond(it.to()),
                            HostList.compress(
                                    hosts.stream().map(Plant.Host::name).toList()),
                            new Resources(
                                    hosts.stream()
                                            .mapToInt(host -> host.size().cores())
                                            .sum(),
                                    hosts.size(),
                                    null,
                                    null),
                            new Settings<ReservationSetting>(Map.of()),
                            null,
                            Map.of());
                })
                .toList();
    }

    private Node node(Plant.Host host, Load load, Set<String> closed) {
        Amounts size = host.size();
        boolean memory = plant.countsMemory();
        NodeState state = closed.contains(host.name())
                ? load.cores == 0 ? NodeState.DRAINED : NodeState.DRAINING
                : load.cores == 0 ? NodeState.IDLE : load.cores < size.cores() ? NodeState.MIXED : NodeState.ALLOCATED;
        return new Node(
                host.name(),
                state,
                state.name(),
                closed.contains(host.name()) ? "Maintenance" : null,
                host.queues().isEmpty() ? named() : host.queues(),
                List.of(),
                new Resources(size.cores(), 1, size.gpus(), memory ? size.memoryBytes() : null),
                new Resources(load.cores, load.cores > 0 ? 1 : 0, load.gpus, memory ? load.bytes : null),
                new Node.Readings(load.busyCores, memory ? Math.round(load.usedBytes) : null, null),
                Map.of());
    }

    /** A log may name no queue. */
    private List<String> named() {
        return names.stream().filter(name -> !name.isEmpty()).toList();
    }

    private List<Plant.Host> hostsOf(Plant.Closure closure) {
        Set<String> own = new HashSet<>(closure.hosts());
        return plant.hosts().stream()
                .filter(host -> own.isEmpty() || own.contains(host.name()))
                .toList();
    }
}
