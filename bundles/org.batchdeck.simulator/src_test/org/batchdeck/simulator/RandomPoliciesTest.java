package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.batchdeck.connector.policy.NodeSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.simulator.SimulatedJob.Phase;

/** What holds whatever the policy. */
class RandomPoliciesTest {
    private static final List<String> ENGINE = List.of(
            PolicySections.JOBS,
            PolicySections.RESERVATIONS,
            PolicySections.VIOLATIONS,
            PolicySections.NODES,
            PolicySections.PARTITIONS,
            PolicySections.BACKFILL,
            PolicySections.PREEMPTION);
    private static final int BUSY_SECONDS = 400;

    /** Short jobs overtake long ones as both wait. */
    private static final class Drifting implements Priority {
        @Override
        public long rank(SimulatedJob job, long now) {
            return -100 * job.waited(now) / job.spec().limit() - job.bypassed();
        }

        @Override
        public long period() {
            return 7;
        }

        @Override
        public boolean countsBypasses() {
            return true;
        }
    }

    /** Arrivals that follow from the clock, so that it can go on with a simulation that was read. */
    private static final class Run implements Scenario {
        final Random random;
        final Machine machine;
        final List<Trace.Arrival> arrivals;
        final List<SimulatedJob> done = new ArrayList<>();
        final List<String> story = new ArrayList<>();
        Simulation simulation;
        Priority priority = Priority.SUBMIT_ORDER;
        int submitted;

        /** @param fixed settings that are not left to chance */
        Run(long seed, String fixed, UnaryOperator<JobSpec> change) {
            random = new Random(seed);
            int count = random.nextInt(2, 9);
            List<Integer> all = IntStream.range(0, count).boxed().toList();
            machine = new Machine(
                    all.stream()
                            .map(node -> new Amounts(random.nextInt(2, 9), random.nextInt(4, 17), random.nextInt(3)))
                            .toList(),
                    List.of(all, all.subList(0, count / 2), all.subList(1, count)),
                    all.stream().map(node -> random.nextLong(2)).toList(),
                    all.stream()
                            .map(node -> fixed.isEmpty() ? random.nextInt(1, 4) / 2.0 : 1.0)
                            .toList(),
                    all.stream().map(node -> random.nextInt(3)).toList());
            arrivals = Stream.generate(this::job)
                    .map(change)
                    .filter(machine::canRun)
                    .limit(50)
                    .map(spec -> new Trace.Arrival(random.nextInt(250), spec))
                    .sorted(Comparator.comparingLong(Trace.Arrival::time))
                    .toList();
            if (fixed.isEmpty() && random.nextBoolean()) {
                priority = new Drifting();
            }
            simulation = new Simulation(machine, policy(fixed), priority, 0);
        }

        Run(long seed) {
            this(seed, "", job -> job);
        }

        JobSpec job() {
            return new JobSpec(
                    random.nextInt(3),
                    random.nextInt(1, 4),
                    new Amounts(random.nextInt(1, 7), random.nextInt(10), random.nextInt(4) / 3),
                    random.nextInt(1, 60),
                    random.nextInt(50),
                    0,
                    new Owner("u" + random.nextInt(3), "", "", "q" + random.nextInt(3)),
                    new Use(
                            random.nextDouble(1.1),
                            random.nextDouble(1.1),
                            random.nextDouble(1.1),
                            random.nextDouble(1.1)),
                    random.nextInt(1, 3));
        }

        /** A fixed setting with the value - stays as usual. */
        PolicyModel policy(String fixed) {
            Map<String, String> values = new HashMap<>();
            for (Setting setting : PolicyModel.SETTINGS) {
                if (ENGINE.contains(PolicySections.editorOf(setting)) && random.nextBoolean()) {
                    List<String> choices = setting.description().choices();
                    values.put(
                            setting.id(),
                            switch (setting.description().form()) {
                                case CHOICE -> choices.get(random.nextInt(choices.size()));
                                case FLAG -> "yes";
                                case NAMES -> "q" + random.nextInt(3);
                                case DURATION ->
                                    Integer.toString(random.nextInt(1, 40)
                                            + (setting.id().startsWith("job-max") ? 50 : 0));
                                default ->
                                    Integer.toString(
                                            random.nextInt(1, 6) + (setting.id().endsWith("cores") ? 9 : 0));
                            });
                }
            }
            values.putAll(Script.policy(fixed).values());
            values.values().removeIf("-"::equals);
            return new PolicyModel(values, List.of());
        }

        Run until(long time) {
            simulation.runUntil(time, this);
            return this;
        }

        void reread() throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            simulation.write(new DataOutputStream(bytes), simulation.jobs());
            simulation = new Simulation(machine, simulation.policy(), priority, 0);
            simulation.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        }

        @Override
        public long next() {
            return submitted < arrivals.size() ? arrivals.get(submitted).time() : Simulation.NEVER;
        }

        @Override
        public void act(Simulation acted) {
            while (next() <= acted.now()) {
                acted.submit(arrivals.get(submitted++).spec());
            }
        }

        @Override
        public void finished(SimulatedJob job) {
            done.add(job);
            story.add(job.id() + " " + job.start() + " " + job.end() + Arrays.toString(job.nodes()));
        }

        @Override
        public void sanctioned(Simulation acted, SimulatedJob job, Sanction sanction) {
            story.add(acted.now() + " " + job.id() + sanction);
            Scenario.super.sanctioned(acted, job, sanction);
        }
    }

    @Property(seed = "5", tries = 100)
    void noNodeIsOverAllocatedOrSharedAgainstTheRules(@ForAll long seed) {
        Run run = new Run(seed);
        PolicyModel policy = run.simulation.policy();
        String sharing = policy.text(NodeSettings.NODE_SHARING);
        boolean byUse = policy.text(NodeSettings.NODE_BUSY).equals("used");
        for (int time = 0; time < BUSY_SECONDS; time++) {
            List<SimulatedJob> jobs = run.until(time).simulation.jobs();
            for (int node = 0; node < run.machine.nodes().size(); node++) {
                Amounts taken = new Amounts(0, 0, 0);
                Set<Object> tenants = new HashSet<>();
                for (SimulatedJob job : jobs) {
                    if (job.has(node)) {
                        Amounts share = job.spec().perNode();
                        taken = taken.plus(new Amounts(
                                job.yields() || byUse ? 0 : share.cores(),
                                byUse ? 0 : share.memoryBytes(),
                                share.gpus()));
                        if (!job.yields() && !sharing.equals("shared")) {
                            tenants.add(
                                    sharing.equals("single-user")
                                            ? job.spec().owner().user()
                                            : job);
                        }
                    }
                }
                if (!run.machine.nodes().get(node).covers(taken) || tenants.size() > 1) {
                    fail("Node %d has %s and %d tenants at %d under %s", node, taken, tenants.size(), time, policy);
                }
            }
        }
    }

    @Property(seed = "6", tries = 100)
    void everyJobEndsOnceOrIsBlockedForAReasonAndNoneStartsEarly(@ForAll long seed) {
        Run run = new Run(seed).until(100);
        run.simulation.adopt(run.policy(""), run.priority);
        List<SimulatedJob> left = run.until(Simulation.NEVER).simulation.jobs();

        assertThat(left).allMatch(job -> run.simulation.hindrance(job) != null);
        assertThat(Stream.concat(run.done.stream(), left.stream())
                        .map(job -> new Trace.Arrival(job.firstSubmit(), job.asked))
                        .collect(Collectors.groupingBy(arrival -> arrival, Collectors.counting())))
                .isEqualTo(run.arrivals.stream()
                        .collect(Collectors.groupingBy(arrival -> arrival, Collectors.counting())));
        assertThat(run.done)
                .allMatch(job ->
                        job.start() >= job.submit() && job.submit() >= job.firstSubmit() && job.phase() == Phase.ENDED)
                .allMatch(job -> job.countAmong(run.machine.nodesOf(job.spec().queue()))
                        == job.spec().nodes())
                .allMatch(job -> job.endedBy().isPresent()
                        || job.runSeconds(job.end())
                                == Math.min(
                                        job.spec().duration(),
                                        job.allowance(job.spec().limit())));
    }

    @Property(seed = "7", tries = 100)
    void aRunInStepsThatIsWrittenAndReadEqualsOneTakenAtOnce(@ForAll long seed) throws IOException {
        Run whole = new Run(seed).until(100);
        whole.simulation.adopt(whole.policy(""), whole.priority);
        Run pieces = new Run(seed);
        for (long stop : LongStream.concat(new Random(seed).longs(12, 0, BUSY_SECONDS), LongStream.of(100))
                .distinct()
                .sorted()
                .toArray()) {
            pieces.until(stop).simulation.reservations();
            if (stop == 100) {
                pieces.simulation.adopt(pieces.policy(""), pieces.priority);
            }
            pieces.reread();
        }

        assertThat(pieces.until(Simulation.NEVER).story).isEqualTo(whole.until(Simulation.NEVER).story);
    }

    /** Only what takes nodes away from the scheduler's plan is ruled out. Where reservations are made anew, the first is safe. */
    @Property(seed = "8", tries = 100)
    void backfillNeverDelaysAReservedJob(@ForAll long seed) {
        boolean kept = seed % 2 == 0;
        Run run = new Run(
                seed,
                "preempt-by=- node-busy=- scheduling-interval=- cores-violation=- memory-violation=- swap-violation=- disk-violation=- "
                        + (kept
                                ? "reservation-policy=highest"
                                : "reservation-policy=- backfill-window=- backfill-resolution=- partition-allocation=first-start"),
                job -> job);
        if (kept) {
            run.simulation.adopt(run.simulation.policy(), new Drifting());
        }
        Map<SimulatedJob, Long> promised = new HashMap<>();
        for (int time = 0; time < BUSY_SECONDS; time++) {
            run.until(time).simulation.reservations().entrySet().stream()
                    .limit(kept ? Integer.MAX_VALUE : 1)
                    .forEach(promise -> promised.merge(promise.getKey(), promise.getValue(), Math::min));
        }
        run.until(Simulation.NEVER);

        assertThat(promised.entrySet()).allMatch(promise -> promise.getKey().start() <= promise.getValue());
    }

    @Property(seed = "9", tries = 100)
    void underConservativeBackfillNoJobIsDelayedByALaterOne(@ForAll long seed) {
        List<Map<Long, Long>> starts = new ArrayList<>();
        for (int count : new int[] {50, 25}) {
            Run run = new Run(seed, "backfill=-", job -> job.withDuration(job.limit()));
            Map<Long, Long> started = new HashMap<>();
            new Simulation(run.machine, Script.policy("reservation-depth=50"), Priority.SUBMIT_ORDER, 0)
                    .runUntil(
                            Simulation.NEVER,
                            new Trace(run.arrivals.subList(0, count), job -> started.put(job.id(), job.start())));
            starts.add(started);
        }

        assertThat(starts.getFirst()).containsAllEntriesOf(starts.getLast());
    }
}
