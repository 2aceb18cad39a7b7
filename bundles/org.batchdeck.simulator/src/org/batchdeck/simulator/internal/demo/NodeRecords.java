package org.batchdeck.simulator.internal.demo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.Outage;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Host;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** Tells of the demo's nodes as a scheduler would, with the load and the memory that their jobs cause. */
final class NodeRecords {
    private static final double ALARM_LOAD_PER_CORE = 1.25;
    private static final long SYSTEM_MEMORY = 3L << 30;
    private static final int SYSTEM_PROCESSES = 310;
    private static final double IO_PER_WAITING_CORE = 2 << 20;

    private final Site site;
    private final List<List<String>> queues = new ArrayList<>();
    private final List<Map<String, String>> places = new ArrayList<>();

    /** What a node's jobs add up to. */
    private static final class Tally {
        private int cores;
        private int gpus;
        private long memory;
        private long usedMemory = SYSTEM_MEMORY;
        private double load;
        private double busyCores;
        private double io;
        private int processes = SYSTEM_PROCESSES;

        void add(DemoJob job, long now) {
            Amounts share = job.run().spec().perNode();
            cores += share.cores();
            gpus += share.gpus();
            memory += share.memoryBytes();
            usedMemory += (long)
                    (share.memoryBytes() * job.fate().memoryUseAfter(job.run().runSeconds(now)));
            if (job.run().phase() == Phase.RUNNING) {
                load += share.cores() * job.fate().loadPerCore();
                busyCores += share.cores() * job.fate().cpuUse();
                io += share.cores() * (1 - job.fate().cpuUse()) * IO_PER_WAITING_CORE;
            }
            processes += 2 + (int) Math.ceil(share.cores() * job.fate().loadPerCore());
        }
    }

    NodeRecords(Site site) {
        this.site = site;
        for (Host host : site.hosts()) {
            queues.add(host.queues().stream().map(DemoQueue::word).toList());
            places.add(Map.of("rack", host.rack(), "slot", Integer.toString(host.slot())));
        }
    }

    List<Node> nodes(World world) {
        Tally[] tallies = new Tally[site.hosts().size()];
        Arrays.setAll(tallies, node -> new Tally());
        for (DemoJob job : world.jobs()) {
            for (int node : job.run().nodes()) {
                tallies[node].add(job, world.now());
            }
        }
        return IntStream.range(0, tallies.length)
                .mapToObj(node -> node(node, tallies[node], world))
                .toList();
    }

    private Node node(int index, Tally tally, World world) {
        Host host = site.hosts().get(index);
        Amounts installed = host.installed();
        Outage outage = world.outage(index)
                .or(() -> world.bookings().maintenance(index))
                .orElse(null);
        NodeState state = state(outage, tally.cores, installed.cores());
        Dice noise = Dice.of(site.seed(), world.now(), -3 - index);
        double load = Math.rint(100 * (tally.load * noise.between(0.98, 1.02) + noise.between(0, 0.08))) / 100;
        return new Node(
                host.name(),
                state,
                state.name(),
                outage == null ? null : outage.reason(),
                queues.get(index),
                host.features(),
                new Resources(installed.cores(), 1, installed.gpus(), installed.memoryBytes()),
                new Resources(tally.cores, tally.cores > 0 ? 1 : 0, tally.gpus, tally.memory),
                state == NodeState.DOWN
                        ? new Node.Readings(null, null, false)
                        : new Node.Readings(
                                load,
                                Math.min(tally.usedMemory, installed.memoryBytes()),
                                load > ALARM_LOAD_PER_CORE * installed.cores(),
                                Math.min(
                                        installed.cores(),
                                        tally.busyCores * noise.between(0.98, 1.02) + noise.between(0, 0.05)),
                                tally.processes + noise.whole(0, 6),
                                Math.rint(tally.io * noise.between(0.5, 1.5) + noise.between(2e3, 4e4))),
                places.get(index));
    }

    private static NodeState state(@Nullable Outage outage, int allocated, int installed) {
        if (outage != null && outage.down()) {
            return NodeState.DOWN;
        }
        if (outage != null) {
            return allocated > 0 ? NodeState.DRAINING : NodeState.DRAINED;
        }
        if (allocated == 0) {
            return NodeState.IDLE;
        }
        return allocated < installed ? NodeState.MIXED : NodeState.ALLOCATED;
    }
}
