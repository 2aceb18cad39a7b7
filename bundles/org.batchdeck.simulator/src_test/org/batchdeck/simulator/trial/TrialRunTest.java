package org.batchdeck.simulator.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Tenths;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrialRunTest {
    private final List<Attempt> log = new ArrayList<>();

    @Test
    void aPeriodBeginsWithTheJobsThatWereRunningAndWaiting() {
        job("long", "ana", 4, 0, 0, 1500);
        job("carried", "bo", 4, 900, 1500, 100);
        job("own", "ana", 4, 1100, 1600, 200);
        job("later", "ana", 4, 2000, 2000, 10);
        TrialResult run = run(new Period(at(1000), at(2000)), "cores=4");
        assertThat(starts(run)).isEqualTo(Map.of("own", 1600L));
        assertThat(run.figures().of(Metric.WAIT_MEAN)).isEqualTo(500.0);
        assertThat(run.figures().of(Metric.CORE_SECONDS)).isEqualTo(4L * (500 + 100 + 200));
        assertThat(run.figures().of(Metric.UTILIZATION)).isEqualTo(0.8);
        assertThat(run.figures().of(Metric.BOUNDED_SLOWDOWN_MEAN)).isEqualTo(3.5);
        assertThat(run.glimpses().getFirst())
                .extracting(Glimpse::running, Glimpse::waiting)
                .containsExactly(1, 1);
    }

    @Test
    void loadIsScaledOrHeldAtAQueueDepth() {
        IntStream.range(0, 4).forEach(at -> job("j" + at, "ana", 1, 1000L * at, 1000L * at, 100));
        assertThat(starts(run("cores=1", "load=2")).values()).containsExactly(0L, 500L, 1000L, 1500L);
        TrialResult held = run("cores=1", "queue-depth=1");
        assertThat(starts(held).values()).containsExactly(0L, 100L, 200L, 300L);
        assertThat(held.figures().jobs()).extracting(Served::waited).containsExactly(0L, 100L, 100L, 100L);
        assertThat(held.figures().of(Metric.UTILIZATION)).isEqualTo(1.0);
    }

    @Test
    void nodesComeAndGoAndNoJobRunsIntoMaintenance() {
        job("a", "ana", 4, 0, 0, 100);
        job("b", "ana", 8, 0, 0, 100);
        assertThat(starts(run("nodes=2", "cores=4")).values()).containsExactly(0L, 100L);
        assertThat(starts(run("nodes=2", "cores=4", "add-nodes=1")).values()).containsExactly(0L, 0L);
        TrialResult smaller = run("nodes=2", "cores=4", "remove-nodes=node2");
        assertThat(smaller.unserved()).isEqualTo(1);
        assertThat(smaller.notices())
                .extracting(Notice::sentence)
                .contains("The machine is too small for 1 job, which the figures leave out.");
        assertThat(starts(run(
                                "nodes=2",
                                "cores=4",
                                "maintenance-start=1970-01-01T00:02:30Z",
                                "maintenance-duration=50s"))
                        .values())
                .containsExactly(0L, 200L);
        assertThatThrownBy(() -> run("nodes=2", "cores=4", "remove-nodes=2")).hasMessageContaining("no nodes");
        assertThatThrownBy(() -> run("cores=4", "remove-nodes=n9")).hasMessageContaining("no node n9");
    }

    @Test
    void aClustersLimitsAndRepeatingReservationsHold() {
        job("a1", "ana", 1, 0, 0, 100);
        job("a2", "ana", 1, 0, 0, 100);
        job("b", "bo", 1, 3600, 3600, 100);
        job("a3", "ana", 1, 3600, 3600, 100);
        Ref top = new Ref(Credential.ACCOUNT, "science");
        Limit oneEach =
                new Limit(top, "max-jobs", Limit.Measure.JOBS, "", Limit.Scope.PER_USER, List.of(top), null, 1.0, 7.0);
        Limit budget = new Limit(
                top, "minutes", Limit.Measure.CORE_SECONDS, "", Limit.Scope.TOTAL, List.of(top), null, 1.0, null);
        long later = 40 * 86_400L + 3600;
        Reservation daily = new Reservation(
                "r",
                "r",
                ReservationState.ACTIVE,
                at(later),
                at(later + 60),
                "n1",
                new Resources(4, 1, null, null),
                new Settings<>(Map.of(ReservationSetting.REPEAT, "daily", ReservationSetting.USERS, "ana")),
                null,
                Map.of());
        Resources size = new Resources(4, 1, 0, null);
        Snapshot cluster = Snapshot.EMPTY
                .with(
                        Part.NODES,
                        Reading.of(
                                List.of(new Node(
                                        "n1",
                                        NodeState.IDLE,
                                        "",
                                        null,
                                        List.of("q"),
                                        List.of(),
                                        size,
                                        size,
                                        Node.Readings.UNKNOWN,
                                        Map.of())),
                                at(0)))
                .with(
                        Part.CREDENTIALS,
                        Reading.of(
                                List.of(new Credential(Credential.ACCOUNT, "physics", List.of("science"), Map.of())),
                                at(0)))
                .with(Part.LIMITS, Reading.of(List.of(oneEach, budget), at(0)))
                .with(Part.RESERVATIONS, Reading.of(List.of(daily), at(0)));
        Workload workload = workload(Period.ALL);
        Plant plant = ClusterPlant.of(cluster, workload, ZoneOffset.UTC);
        assertThat(plant.unmodelled()).containsExactly("Limit minutes of account science");
        assertThat(starts(new TrialSetup(workload, plant, PolicyModel.USUAL, settings()).run(share -> {})))
                .isEqualTo(Map.of("a1", 0L, "a2", 100L, "a3", 3600L, "b", 3660L));
    }

    @Test
    void aJobThatIsPreemptedByAHigherTierIsCountedOnceAndAllItsUsageCounts() {
        job("low", "ana", 4, 0, 0, 1000);
        Attempt it = attempt("high", "bo", 4, 100, 1000, 50, null);
        log.add(new Attempt(
                it.id(),
                null,
                it.state(),
                it.role(),
                new Credentials("bo", null, null, "urgent", null),
                it.allocated(),
                null,
                it.times(),
                it.outcome(),
                null));
        Workload workload = workload(Period.ALL);
        Plant plant = DescribedPlant.of(
                settings("cores=4"),
                workload,
                new Plant.Rules(
                        Map.of("urgent", Map.of("priority-tier", "2")), List.of(), List.of(), List.of(), List.of()));
        TrialResult run = new TrialSetup(
                        workload, plant, new PolicyModel(Map.of("preempt-by", "queue"), List.of()), settings())
                .run(share -> {});
        assertThat(starts(run)).isEqualTo(Map.of("high", 100L, "low", 150L));
        assertThat(run.preemptions()).isEqualTo(1);
        assertThat(run.figures().of(Metric.JOBS)).isEqualTo(2L);
        assertThat(run.figures().of(Metric.CORE_SECONDS)).isEqualTo(4L * (100 + 50 + 1000));
    }

    @Test
    void useIsRecordedWhereKnownAndElseDrawnFromTheSeed() {
        for (double share : new double[] {0, 0.1, 0.95, 1}) {
            log.add(attempt("j" + share, "ana", 20, 0, 0, 100, share * 2000));
        }
        Glimpse recorded = run("nodes=4", "cores=20", "cpu-mean=0.5").glimpses().getFirst();
        assertThat(recorded.cpu().counts()).containsExactly(1, 1, 0, 0, 0, 0, 0, 0, 0, 2);
        assertThat(recorded.cpu().deviation()).isCloseTo(46.42, within(0.005));
        assertThat(recorded.memory().mean()).isNull();

        log.clear();
        IntStream.range(0, 1000).forEach(at -> job("j" + at, "ana", 1, 0, 0, 10));
        Function<Integer, Tenths> drawn =
                seed -> run("nodes=1000", "cores=1", "cpu-mean=0.6", "cpu-deviation=0.1", "seed=" + seed)
                        .glimpses()
                        .getFirst()
                        .cpu();
        assertThat(drawn.apply(1)).isEqualTo(drawn.apply(1)).isNotEqualTo(drawn.apply(2));
        assertThat(drawn.apply(1).mean()).isCloseTo(0.6, within(0.01));
        assertThat(drawn.apply(1).deviation()).isCloseTo(10, within(1.0));
    }

    @Test
    void everyJobIsServedOnceAndBypassesAreThoseOfAPlainCount() {
        Random random = new Random(7);
        for (int at = 0; at < 300; at++) {
            long submit = random.nextInt(3000);
            job("j" + at, "u" + at % 5, 1 + random.nextInt(8), submit, submit, random.nextInt(60));
        }
        Figures figures = run("nodes=2", "cores=4").figures();
        List<Served> jobs = figures.jobs();
        assertThat(jobs).extracting(it -> it.job().id()).hasSize(300).doesNotHaveDuplicates();
        assertThat(jobs)
                .allMatch(it ->
                        it.start() >= it.job().submit() && it.run() == it.job().run());
        long bypasses = jobs.stream()
                .mapToLong(it -> jobs.stream()
                        .filter(other -> other.submit() > it.submit() && other.start() < it.start())
                        .count())
                .sum();
        assertThat(bypasses).isPositive();
        assertThat(figures.of(Metric.BYPASS_MEAN)).isEqualTo(bypasses / 300.0);
    }

    @Test
    void whatCannotBeReplayedIsCountedAndARunCanBeCancelled() {
        job("a", "ana", 1, 0, 0, 100);
        job("a", "ana", 1, 0, 0, 100);
        job("sizeless", "ana", 0, 0, 0, 100);
        TrialResult run = run();
        assertThat(run.figures().of(Metric.JOBS)).isEqualTo(1L);
        assertThat(run.notices())
                .extracting(Notice::sentence)
                .contains("1 record cannot be replayed: 1 with no number of cores.");
        assertThatThrownBy(() -> run.setup().run(share -> Thread.currentThread().interrupt()))
                .hasMessage("The simulation was cancelled.");
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void nodeTypesAreReadAsASpreadsheetSavesThem(@TempDir Path folder) throws IOException {
        job("a", "ana", 1, 0, 0, 100);
        Path file = Files.writeString(
                folder.resolve("types.csv"),
                "\uFEFFName;Count;Cores per node;Memory;GPUs;Queues\r\nthin;2.0;8;16G;;q\r\nfat;1;32;1T;4;\"q,big\"\r\n");
        assertThat(run("machine=" + file).setup().plant().hosts())
                .containsExactly(
                        new Plant.Host("thin1", new Amounts(8, 16L << 30, 0), List.of("q"), 0, "thin"),
                        new Plant.Host("thin2", new Amounts(8, 16L << 30, 0), List.of("q"), 0, "thin"),
                        new Plant.Host("fat3", new Amounts(32, 1L << 40, 4), List.of("q", "big"), 0, "fat"));
        Files.writeString(file, "name,count,cores\na,2,4\nTotal,2,4\n");
        assertThatThrownBy(() -> run("machine=" + file)).hasMessageContaining("line 3: It looks like a sum");
        Files.writeString(file, "count,cores\n2,many\n");
        assertThatThrownBy(() -> run("machine=" + file))
                .hasMessageContaining("line 2")
                .hasMessageContaining("\"many\"");
    }

    @Test
    void thePolicyHoldsFromThePeriodOnAndLeavesTheWarmUpAsItWas() {
        job("over", "ana", 2, 0, 0, 50);
        job("wide", "ben", 2, 0, 0, 150);
        job("later", "cy", 1, 110, 110, 10);
        Workload workload = workload(new Period(at(100), at(200)), 100);
        Settings<TrialSetting> settings = settings("cores=4");
        for (Map<String, String> edit : List.of(
                Map.of("node-sharing", "single-job"), Map.of("node-sharing", "single-user", "job-max-cores", "1"))) {
            TrialResult run = new TrialSetup(
                            workload,
                            DescribedPlant.of(settings, workload, Plant.Rules.NONE),
                            new PolicyModel(edit, List.of()),
                            settings)
                    .run(share -> {});
            assertThat(starts(run)).isEqualTo(Map.of("later", 150L));
            assertThat(run.figures().of(Metric.CORE_SECONDS)).isEqualTo(2 * 50 + 10L);
        }
    }

    @Test
    void aQueueThatGrowsWithoutBoundEndsThePeriodAndSaysSo() {
        IntStream.range(0, 10).forEach(at -> job("j" + at, "ana", 1, 100L * at, 100L * at, 1000));
        assertThat(workload(Period.ALL).peakWaiting()).isOne();
        assertThat(run("cores=1").unserved()).isZero();
        TrialResult run = run("cores=1", "most-waiting=2");
        assertThat(starts(run)).containsOnlyKeys("j0", "j1", "j2", "j3");
        assertThat(run.figures().of(Metric.UTILIZATION)).isEqualTo(1.0);
        assertThat(run.notices())
                .extracting(Notice::sentence)
                .singleElement()
                .asString()
                .contains("more than 2 jobs waited", "leaves 6 jobs unserved");
    }

    @Test
    void aPeriodBeginsWhereTheHistoryDoesOrAtAnEarlierSubmission() {
        Optional<Period> covered = Optional.of(new Period(at(500), at(900)));
        job("a", "ana", 1, 400, 500, 10);
        assertThat(Workloads.begin(at(0), covered, List.of())).isEqualTo(at(500));
        assertThat(Workloads.begin(at(0), covered, log)).isEqualTo(at(400));
        assertThat(Workloads.begin(at(450), covered, log)).isEqualTo(at(450));
        assertThat(Workloads.begin(at(0), Optional.empty(), log)).isEqualTo(at(0));
    }

    private void job(String id, String user, int cores, long submit, long start, long run) {
        log.add(attempt(id, user, cores, submit, start, run, null));
    }

    private static Attempt attempt(
            String id, String user, int cores, long submit, long start, long run, Double cpuSeconds) {
        return new Attempt(
                id,
                null,
                JobState.COMPLETED,
                Attempt.Role.JOB,
                new Credentials(user, null, "physics", "q", null),
                new Resources(cores, null, null, null),
                null,
                new JobTimes(at(submit), null, at(start), at(start + run), run, Math.max(1, run)),
                new Attempt.Outcome(cpuSeconds, null, null, null),
                null);
    }

    private Workload workload(Period period) {
        return workload(period, 0);
    }

    private Workload workload(Period period, long warmUp) {
        Gathering gathering = new Gathering(period, warmUp);
        log.forEach(gathering);
        return gathering.workload(null, 0, List.of());
    }

    @Test
    void aPassByTheClockMissesHalfOfTheEndsInItsSecond() {
        List.of("a", "b", "c").forEach(id -> job(id, "ana", 4, 0, 0, 10));
        Workload workload = workload(Period.ALL);
        Settings<TrialSetting> settings = settings("cores=4");
        TrialResult run = new TrialSetup(
                        workload,
                        DescribedPlant.of(settings, workload, Plant.Rules.NONE),
                        new PolicyModel(Map.of("scheduling-interval", "1", "job-overrun", "5"), List.of()),
                        settings)
                .run(share -> {});
        assertThat(starts(run)).isEqualTo(Map.of("a", 0L, "b", 10L, "c", 21L));
        assertThat(run.figures().jobs()).allMatch(one -> one.run() == 10 && one.end() == one.start() + 10);
    }

    private TrialResult run(String... pairs) {
        return run(Period.ALL, pairs);
    }

    private TrialResult run(Period period, String... pairs) {
        Workload workload = workload(period);
        Settings<TrialSetting> settings = settings(pairs);
        return new TrialSetup(
                        workload,
                        DescribedPlant.of(settings, workload, Plant.Rules.NONE).changed(settings),
                        PolicyModel.USUAL,
                        settings)
                .run(share -> {});
    }

    private static Settings<TrialSetting> settings(String... pairs) {
        Map<TrialSetting, String> typed = new EnumMap<>(TrialSetting.class);
        Stream.of(pairs)
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> typed.put(Words.choose("key", pair[0], TrialSetting.class), pair[1]));
        return Settings.typed(typed, ZonedDateTime.now(ZoneOffset.UTC));
    }

    private static Map<String, Long> starts(TrialResult run) {
        return run.figures().jobs().stream()
                .collect(Collectors.toMap(it -> it.job().id(), Served::start, (one, other) -> one, TreeMap::new));
    }

    private static Instant at(long second) {
        return Instant.ofEpochSecond(second);
    }

    @Test
    void aWatchedRunIsTheSameInAnyStepsAndShowsItsOwnTime() {
        job("a", "ana", 4, 0, 0, 100);
        job("b", "bo", 4, 10, 100, 50);
        job("c", "ana", 2, 20, 150, 30);
        TrialSetup setup = run("cores=4").setup();
        Set<Part<?>> parts = Set.of(Part.JOBS, Part.NODES, Part.PRIORITIES);
        Exhibit stepped = new Exhibit(setup);
        stepped.advance(Instant.MAX, 2);
        assertThat(stepped.now()).isEqualTo(at(20));
        stepped.advance(at(60), Long.MAX_VALUE);
        Snapshot seen = stepped.snapshot(parts);
        assertThat(stepped.iteration()).isEqualTo(2);
        assertThat(seen.reading(Part.JOBS).orElseThrow().time()).isEqualTo(at(60));
        assertThat(seen.get(Part.JOBS))
                .extracting(
                        Job::id,
                        Job::state,
                        it -> it.times().runSeconds(),
                        it -> it.standing().expectedStart() != null)
                .containsExactly(
                        tuple("a", JobState.RUNNING, 60L, false),
                        tuple("b", JobState.PENDING, null, true),
                        tuple("c", JobState.PENDING, null, false));
        assertThat(seen.get(Part.NODES).getFirst().allocated().cores()).isEqualTo(4);
        assertThat(seen.get(Part.PRIORITIES)).hasSize(2);

        stepped.advance(Instant.MAX, Long.MAX_VALUE);
        assertThat(stepped.isOver()).isTrue();
        assertThat(stepped.iteration()).isEqualTo(5);
        Map<String, Long> starts = new HashMap<>();
        stepped.history(null, one -> starts.put(one.id(), one.times().start().getEpochSecond()));
        assertThat(starts).isEqualTo(starts(run("cores=4")));
    }
}
