package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.batchdeck.connector.policy.PolicyModel;

class SimulationPropertiesTest {
    /** Uneven nodes under queues that overlap, so that one reservation covers them all. */
    private record Run(Machine machine, List<Trace.Arrival> arrivals, String backfill) {
        static Run random(long seed) {
            Random random = new Random(seed);
            List<Amounts> nodes = Stream.generate(
                            () -> new Amounts(random.nextInt(2, 9), random.nextInt(4, 17), random.nextInt(3)))
                    .limit(random.nextInt(2, 9))
                    .toList();
            List<Integer> all = IntStream.range(0, nodes.size()).boxed().toList();
            Machine machine =
                    new Machine(nodes, List.of(all, all.subList(0, all.size() / 2), all.subList(1, all.size())));
            List<Trace.Arrival> arrivals = Stream.generate(() -> new JobSpec(
                            random.nextInt(3),
                            random.nextInt(1, 5),
                            new Amounts(random.nextInt(1, 7), random.nextInt(10), random.nextInt(4) / 3),
                            random.nextInt(1, 60),
                            random.nextInt(1, 50),
                            0))
                    .filter(machine::canRun)
                    .limit(80)
                    .map(spec -> new Trace.Arrival(random.nextInt(300), spec))
                    .toList();
            return new Run(machine, arrivals, random.nextBoolean() ? "first-fit" : "shortest-first");
        }

        List<SimulatedJob> jobs(long... stops) {
            List<SimulatedJob> jobs = new ArrayList<>();
            Simulation simulation = new Simulation(
                    machine, new PolicyModel(Map.of("backfill", backfill), List.of()), Priority.SUBMIT_ORDER, 0);
            Trace trace = new Trace(arrivals, jobs::add);
            Arrays.stream(stops).forEach(stop -> simulation.runUntil(stop, trace));
            simulation.runUntil(Simulation.NEVER, trace);
            jobs.sort(Comparator.comparingLong(SimulatedJob::id));
            return jobs;
        }

        boolean holds(int node, Stream<SimulatedJob> jobs) {
            List<Amounts> shares = jobs.map(job -> job.spec().perNode()).toList();
            Amounts installed = machine.nodes().get(node);
            return shares.stream().mapToInt(Amounts::cores).sum() <= installed.cores()
                    && shares.stream().mapToLong(Amounts::memoryBytes).sum() <= installed.memoryBytes()
                    && shares.stream().mapToInt(Amounts::gpus).sum() <= installed.gpus();
        }

        /** By brute force: when the job fits at the latest, if the others all run to their limits. */
        long promise(SimulatedJob job, List<SimulatedJob> running, long from) {
            LongPredicate fitsAt = time -> machine.queues().get(job.spec().queue()).stream()
                            .filter(node -> holds(
                                    node,
                                    Stream.concat(
                                            Stream.of(job),
                                            on(node, running)
                                                    .filter(other -> other.start()
                                                                    + other.spec()
                                                                            .limit()
                                                            > time))))
                            .count()
                    >= job.spec().nodes();
            return LongStream.iterate(from, time -> time + 1)
                    .filter(fitsAt)
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Property(seed = "1")
    void noNodeIsOverAllocated(@ForAll long seed) {
        Run run = Run.random(seed);
        List<SimulatedJob> jobs = run.jobs();
        for (SimulatedJob job : jobs) {
            for (int node : job.nodes()) {
                assertThat(run.holds(node, on(node, jobs).filter(other -> runsAt(other, job.start()))))
                        .isTrue();
            }
        }
    }

    @Property(seed = "2")
    void everyJobRunsOnceInFullOnItsQueuesNodesAndNotBeforeItCame(@ForAll long seed) {
        Run run = Run.random(seed);
        List<SimulatedJob> jobs = run.jobs();

        assertThat(jobs)
                .map(job -> new Trace.Arrival(job.submit(), job.spec()))
                .containsExactlyInAnyOrderElementsOf(run.arrivals());
        for (SimulatedJob job : jobs) {
            JobSpec spec = job.spec();
            assertThat(job.start()).isGreaterThanOrEqualTo(job.submit());
            assertThat(job.end() - job.start()).isEqualTo(Math.min(spec.duration(), spec.limit()));
            assertThat(Arrays.stream(job.nodes()).boxed())
                    .hasSize(spec.nodes())
                    .doesNotHaveDuplicates()
                    .isSubsetOf(run.machine().queues().get(spec.queue()));
        }
    }

    @Property(seed = "3")
    void backfillNeverDelaysTheReservedJob(@ForAll long seed) {
        Run run = Run.random(seed);
        List<SimulatedJob> jobs = run.jobs();
        long earlierStarted = 0;
        for (SimulatedJob job : jobs) {
            long first = Math.max(job.submit(), earlierStarted);
            if (job.start() >= first) {
                List<SimulatedJob> before = jobs.stream()
                        .filter(other -> runsAt(other, first) && (other.id() < job.id() || other.start() < first))
                        .toList();
                assertThat(job.start()).isLessThanOrEqualTo(run.promise(job, before, first));
            }
            assertThat(job.backfilled()).isEqualTo(job.start() < earlierStarted);
            earlierStarted = Math.max(earlierStarted, job.start());
        }
    }

    @Property(seed = "4")
    void aRunTakenInStepsEqualsOneTakenAtOnce(@ForAll long seed) {
        Run run = Run.random(seed);

        assertThat(outline(run.jobs(new Random(seed).longs(40, 0, 600).toArray())))
                .isEqualTo(outline(run.jobs()));
    }

    private static List<String> outline(List<SimulatedJob> jobs) {
        return jobs.stream()
                .map(job -> job.start() + Arrays.toString(job.nodes()))
                .toList();
    }

    private static Stream<SimulatedJob> on(int node, List<SimulatedJob> jobs) {
        return jobs.stream().filter(job -> Arrays.binarySearch(job.nodes(), node) >= 0);
    }

    private static boolean runsAt(SimulatedJob job, long time) {
        return job.start() <= time && time < job.end();
    }
}
