package org.batchdeck.simulator.internal.demo;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.internal.life.Condition;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Host;
import org.batchdeck.simulator.internal.site.Model;

/** Tells of the demo's nodes as a scheduler would, with the load and the memory that their jobs cause. */
final class NodeRecords {
    private static final double ALARM_LOAD_PER_CORE = 1.25;
    private static final long SYSTEM_MEMORY = 3L << 30;
    private static final int SYSTEM_PROCESSES = 310;
    private static final long SYSTEM_DISK = 18L << 30;
    /** The share of a job's I/O that stays on the local disk. */
    private static final double KEPT = 0.2;

    /** What a node's jobs add up to. */
    private static final class Tally {
        private int cores;
        private int gpus;
        private long memory;
        private long usedMemory = SYSTEM_MEMORY;
        private double load;
        private double busyCores;
        private double io;
        private long written;
        private int processes = SYSTEM_PROCESSES;

        void add(DemoJob job, long now) {
            Amounts share = job.run().spec().perNode();
            cores += job.run().yields() ? 0 : share.cores();
            gpus += share.gpus();
            memory += share.memoryBytes();
            usedMemory += (long)
                    (share.memoryBytes() * job.fate().memoryUseAfter(job.run().runSeconds(now)));
            if (job.run().phase() == Phase.RUNNING) {
                load += job.load();
                busyCores += share.cores() * job.fate().cpuUse();
                io += job.io();
            }
            written += (long) (KEPT * job.io() * job.run().runSeconds(now));
            processes += 2 + (int) Math.ceil(share.cores() * job.fate().loadPerCore());
        }
    }

    private NodeRecords() {}

    static List<Node> nodes(World world) {
        Tally[] tallies = new Tally[world.site().layout().hosts().size()];
        Arrays.setAll(tallies, node -> new Tally());
        for (DemoJob job : world.jobs()) {
            for (int node : job.run().nodes()) {
                tallies[node].add(job, world.now());
            }
        }
        return IntStream.range(0, tallies.length)
                .filter(world.site().layout()::has)
                .mapToObj(node -> node(node, tallies[node], world))
                .toList();
    }

    private static Node node(int index, Tally tally, World world) {
        Host host = world.site().layout().hosts().get(index);
        Amounts installed = host.installed();
        Condition condition = world.condition(index);
        String maintenance = world.maintenance(index).orElse(null);
        Set<Mark> marks = EnumSet.noneOf(Mark.class);
        marks.addAll(condition.marks());
        if (maintenance != null) {
            marks.add(Mark.MAINTENANCE);
        }
        NodeState state = state(condition, marks, tally.cores, installed.cores());
        boolean measured = condition.answers() && state != NodeState.DOWN;
        return new Node(
                host.name(),
                state,
                marks.isEmpty()
                        ? state.name()
                        : marks.stream().map(Mark::name).collect(Collectors.joining("+", state.name() + "+", "")),
                condition.reason() == null ? maintenance : condition.reason(),
                host.queues(),
                host.features(),
                new Resources(installed.cores(), 1, installed.gpus(), installed.memoryBytes()),
                new Resources(tally.cores, tally.cores > 0 ? 1 : 0, tally.gpus, tally.memory),
                measured
                        ? readings(tally, installed, Dice.of(world.site().seed(), world.now(), -3 - index))
                        : new Node.Readings(null, null, false),
                details(
                        host,
                        tally,
                        measured,
                        marks.isEmpty() ? Set.of() : Collections.unmodifiableSet(marks),
                        condition.times()),
                host.place());
    }

    private static Node.Readings readings(Tally tally, Amounts installed, Dice noise) {
        double load = Math.rint(100 * (tally.load * noise.between(0.98, 1.02) + noise.between(0, 0.08))) / 100;
        return new Node.Readings(
                load,
                Math.min(tally.usedMemory, installed.memoryBytes()),
                load > ALARM_LOAD_PER_CORE * installed.cores(),
                Math.min(installed.cores(), tally.busyCores * noise.between(0.98, 1.02) + noise.between(0, 0.05)),
                tally.processes + noise.whole(0, 6),
                Math.rint(tally.io * noise.between(0.5, 1.5) + noise.between(2e3, 4e4)));
    }

    /** A node swaps once its memory is mostly in use, and its disk holds the system and some of what its jobs write. */
    private static NodeDetails details(
            Host host, Tally tally, boolean measured, Set<Mark> marks, NodeDetails.Times times) {
        Model model = host.model();
        Amounts installed = host.installed();
        double swapped = Math.clamp(2.0 * tally.usedMemory / installed.memoryBytes() - 1.4, 0, 1);
        return new NodeDetails(
                model.hardware(),
                new NodeDetails.Space(
                        model.swapBytes(), measured ? Long.valueOf((long) (swapped * model.swapBytes())) : null),
                new NodeDetails.Space(
                        model.diskBytes(),
                        measured
                                ? Long.valueOf(SYSTEM_DISK + scratch(tally.written, model.diskBytes() - SYSTEM_DISK))
                                : null),
                installed.gpus() == 0
                        ? Map.of()
                        : Map.of(model.gpu(), new NodeDetails.Consumable(installed.gpus(), (double) tally.gpus)),
                marks,
                times,
                host.values());
    }

    private static NodeState state(Condition condition, Set<Mark> marks, int allocated, int installed) {
        if (marks.contains(Mark.MARKED_DOWN) || (!condition.answers() && !marks.contains(Mark.POWERED_OFF))) {
            return NodeState.DOWN;
        }
        if (!marks.isEmpty()) {
            return allocated > 0 ? NodeState.DRAINING : NodeState.DRAINED;
        }
        if (allocated == 0) {
            return NodeState.IDLE;
        }
        return allocated < installed ? NodeState.MIXED : NodeState.ALLOCATED;
    }

    /** The fuller the disk, the more of their files jobs remove, so that it is seldom full. */
    private static long scratch(long written, long room) {
        return (long) ((double) room * written / (written + room));
    }
}
