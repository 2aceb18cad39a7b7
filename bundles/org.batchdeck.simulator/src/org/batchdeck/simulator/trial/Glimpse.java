package org.batchdeck.simulator.trial;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.batchdeck.connector.model.Tenths;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob;

/**
 * The machine at one instant of a run. Memory's tenths are of no nodes where it is unknown.
 *
 * @param time in epoch seconds
 * @param allocation the share of all cores that jobs hold
 * @param cpu what the jobs use of each node's cores, as {@code memory} is of its memory
 */
public record Glimpse(
        long time,
        int running,
        int waiting,
        double allocation,
        Tenths cpu,
        Tenths memory,
        Tenths cpuAllocated,
        Tenths memoryAllocated) {
    static Glimpse of(long time, List<SimulatedJob> live, Plant plant) {
        int count = plant.hosts().size();
        double[] cpu = new double[count];
        double[] cores = new double[count];
        double[] memory = new double[plant.countsMemory() ? count : 0];
        double[] bytes = new double[memory.length];
        int running = 0;
        int waiting = 0;
        long held = 0;
        for (SimulatedJob job : live) {
            if (!job.started()) {
                waiting++;
                continue;
            }
            JobSpec spec = job.spec();
            int active = job.phase() == SimulatedJob.Phase.RUNNING ? 1 : 0;
            running += active;
            held += (long) active * spec.cores();
            for (int node : job.nodes()) {
                cores[node] += active * spec.perNode().cores();
                cpu[node] += active * spec.perNode().cores() * spec.use().cpu();
                if (plant.countsMemory()) {
                    bytes[node] += (double) spec.perNode().memoryBytes();
                    memory[node] += spec.perNode().memoryBytes() * spec.use().memory();
                }
            }
        }
        return new Glimpse(
                time,
                running,
                waiting,
                (double) held / plant.cores(),
                tenths(cpu, plant, Amounts::cores),
                tenths(memory, plant, Amounts::memoryBytes),
                tenths(cores, plant, Amounts::cores),
                tenths(bytes, plant, Amounts::memoryBytes));
    }

    private static Tenths tenths(double[] amounts, Plant plant, ToDoubleFunction<Amounts> installed) {
        Arrays.setAll(
                amounts,
                node -> Math.min(
                        1,
                        amounts[node]
                                / installed.applyAsDouble(
                                        plant.hosts().get(node).size())));
        return Tenths.of(amounts);
    }
}
