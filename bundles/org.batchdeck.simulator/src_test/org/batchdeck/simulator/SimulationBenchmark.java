package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.simulator.priority.Community;
import org.batchdeck.simulator.priority.Ranking;
import org.junit.jupiter.api.Test;

/** Prints the CPU time of whole runs. */
class SimulationBenchmark {
    private static final int NODES = 1000;
    private static final int CORES = 32;
    private static final long DAY = 86_400;

    @Test
    void easyOnKth() throws IOException {
        for (int coresPerNode : new int[] {100, 1}) {
            List<Trace.Arrival> arrivals = KthTraceTest.arrivals(coresPerNode);
            Machine machine = Machine.uniform(100 / coresPerNode, new Amounts(coresPerNode, 0, 0));
            double[] seconds = IntStream.range(0, 60)
                    .mapToDouble(round -> seconds(
                            new Simulation(machine, PolicyModel.USUAL, Priority.SUBMIT_ORDER, 0), arrivals, false))
                    .skip(39)
                    .sorted()
                    .toArray();
            System.out.printf(
                    "KTH-SP2, %d cores a node: %.0f jobs/s%n",
                    coresPerNode, arrivals.size() / seconds[seconds.length / 2]);
        }
    }

    @Test
    void aMillionJobsOnAThousandNodes() {
        run(1_000_000, "priority=multifactor");
    }

    @Test
    void deepReservations() {
        run(
                10_000,
                "priority=multifactor reservation-depth=500 backfill-depth=500 backfill-interval=30 backfill-window=86400"
                        + " backfill-resolution=60 reserve-whole-nodes=yes");
    }

    private static void run(int count, String settings) {
        Machine machine = Machine.uniform(NODES, new Amounts(CORES, 128L << 30, 0));
        PolicyModel policy = Script.policy(settings);
        Priority priority = Ranking.of(policy, Community.strangers(List.of("all")), machine, 0);
        System.out.printf(
                "%d jobs, %s: %.1f s%n",
                count, settings, seconds(new Simulation(machine, policy, priority, 0), workload(count), true));
    }

    /** From 500 users in the daytime, a third of them parallel, asking for 95% of the machine. */
    private static List<Trace.Arrival> workload(int count) {
        Random random = new Random(1);
        List<Owner> owners = IntStream.range(0, 500)
                .mapToObj(user -> new Owner("u" + user, "", "a" + user % 40, ""))
                .toList();
        List<JobSpec> jobs = Stream.generate(() -> {
                    boolean parallel = random.nextInt(3) == 0;
                    int cores = parallel ? CORES : 1 << random.nextInt(5);
                    long duration = (long) Math.exp(random.nextDouble(4, 10.5));
                    return new JobSpec(
                                    0,
                                    parallel ? 1 << random.nextInt(1 + random.nextInt(8)) : 1,
                                    new Amounts(cores, cores * random.nextLong(1, 5) << 30, 0),
                                    (long) (duration * random.nextDouble(1, 4)),
                                    duration,
                                    0)
                            .withOwner(owners.get(random.nextInt(1 + random.nextInt(owners.size()))));
                })
                .limit(count)
                .toList();
        double period =
                jobs.stream().mapToDouble(job -> job.cores() * job.duration()).sum() / (0.95 * NODES * CORES);
        return jobs.stream()
                .map(job ->
                        new Trace.Arrival(DAY * (long) random.nextDouble(period / DAY) + random.nextLong(DAY / 2), job))
                .toList();
    }

    private static double seconds(Simulation simulation, List<Trace.Arrival> arrivals, boolean tellsQueue) {
        LongSummaryStatistics waits = new LongSummaryStatistics();
        Trace trace = new Trace(arrivals, job -> waits.accept(job.start() - job.submit()));
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        simulation.runUntil(Simulation.NEVER, trace);
        double seconds = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
        assertThat(waits.getCount()).isEqualTo(arrivals.size());
        if (tellsQueue) {
            System.out.printf(
                    "%d days, %d jobs waiting on average%n", simulation.now() / DAY, waits.getSum() / simulation.now());
        }
        return seconds;
    }
}
