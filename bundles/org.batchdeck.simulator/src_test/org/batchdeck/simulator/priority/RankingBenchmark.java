package org.batchdeck.simulator.priority;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Owner;
import org.batchdeck.simulator.Scenario;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.junit.jupiter.api.Test;

/** A million jobs of 500 users on 1,000 nodes, with fair share and backfill, while 3,000 wait. */
class RankingBenchmark {
    private static final int JOBS = 1_000_000;
    private static final int WAITING = 3000;
    private static final int USERS = 500;

    private static final class Crowd implements Scenario {
        private final Random random = new Random(7);
        private final List<Owner> owners = IntStream.range(0, USERS)
                .mapToObj(at -> new Owner("u" + at, "g" + at % 20, "a" + at % 50, "normal"))
                .toList();
        private final Deque<SimulatedJob> recent = new ArrayDeque<>();
        private int submitted;
        private int ended;
        private long next;

        @Override
        public long next() {
            return submitted < JOBS ? next : Simulation.NEVER;
        }

        @Override
        public void act(Simulation simulation) {
            recent.removeIf(SimulatedJob::started);
            for (; recent.size() < WAITING && submitted < JOBS; submitted++) {
                boolean wide = random.nextInt(10) == 0;
                long seconds = 60 + (long) Math.min(86_400, 3600 * Math.exp(random.nextGaussian()));
                Amounts perNode = new Amounts(wide ? 32 : 1 << random.nextInt(6), 0, 0);
                recent.add(simulation.submit(new JobSpec(
                                0,
                                wide ? 2 << random.nextInt(4) : 1,
                                perNode,
                                seconds * (1 + random.nextInt(4)),
                                seconds,
                                0)
                        .withOwner(owners.get((int) (USERS * Math.pow(random.nextDouble(), 2))))));
            }
            next = simulation.now() + 600;
        }

        @Override
        public void finished(SimulatedJob job) {
            ended++;
        }
    }

    @Test
    void aMillionJobs() {
        List<Credential> credentials = new ArrayList<>();
        IntStream.range(0, 50).forEach(at -> credentials.add(Bench.credential("account", "a" + at, "", "share=2")));
        IntStream.range(0, USERS)
                .forEach(at -> credentials.add(Bench.credential("user", "u" + at, "a" + at % 50, "share=1")));
        String tree = "priority=multifactor multifactor-age=1000 multifactor-fair-share=10000 multifactor-size=500";
        String moab =
                "priority=moab expansion-weight=5 user-share-weight=100 account-share-weight=100 fair-share-decay=0.8";
        String slurms = " backfill-interval=30 backfill-depth=500";
        for (String settings : List.of(tree + slurms, moab + slurms, tree)) {
            long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            Crowd crowd = new Crowd();
            Bench bench = new Bench(
                    settings,
                    Bench.community(credentials.toArray(Credential[]::new)),
                    Machine.uniform(1000, new Amounts(32, 0, 0)));
            bench.simulation.runUntil(Simulation.NEVER, crowd);
            assertThat(crowd.ended).isEqualTo(JOBS);
            System.out.printf(
                    "%s: %d days in %.1f s of CPU time%n",
                    settings,
                    bench.simulation.now() / 86_400,
                    (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before) / 1e9);
        }
    }
}
