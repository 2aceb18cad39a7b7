package org.batchdeck.simulator.internal.demo;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.simulator.internal.demo.Visitor.START;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DemoHistoryTest {
    private final List<Attempt> all = new ArrayList<>();
    private Visitor visitor;
    private Session.Collected collected;

    @BeforeAll
    void collect(@TempDir Path home) {
        visitor = new Visitor(home);
        collected = visitor.session().history(null, all::add);
    }

    @Test
    void itCoversNinetyDaysOfSixtyUsers() {
        int cores = visitor.nodes().stream()
                .mapToInt(node -> node.installed().cores())
                .sum();

        assertThat(collected).isEqualTo(new Session.Collected(START.minus(Duration.ofDays(90)), START, cores));
        assertThat(all.size()).isBetween(200_000, 300_000);
        assertThat(distinct(attempt -> attempt.credentials().user())).hasSize(60);
        assertThat(distinct(attempt -> attempt.credentials().account())).hasSize(10);
    }

    @Test
    void jobsEndInEveryUsualWayAndSomeAreWasteful() {
        assertThat(distinct(attempt -> attempt.state().word()))
                .containsExactlyInAnyOrder(
                        "running",
                        "suspended",
                        "completed",
                        "failed",
                        "cancelled",
                        "timeout",
                        "out-of-memory",
                        "node-fail",
                        "requeued");
        assertThat(distinct(attempt -> attempt.outcome().backfilled())).containsExactlyInAnyOrder(true, false, null);
        assertThat(all)
                .anyMatch(attempt -> attempt.times().runSeconds() > 3600
                        && attempt.outcome().cpuSeconds()
                                < 0.2
                                        * attempt.allocated().cores()
                                        * attempt.times().runSeconds());
    }

    @Test
    void noAttemptContradictsItself() {
        assertThat(all).allMatch(attempt -> {
            JobTimes times = attempt.times();
            if (times.start() == null) {
                return attempt.state() == JobState.CANCELLED && times.runSeconds() == 0 && attempt.hosts() == null;
            }
            return !times.submit().isAfter(times.eligible())
                    && !times.eligible().isAfter(times.start())
                    && (times.end() != null) == attempt.state().ended()
                    && !times.start().plusSeconds(times.runSeconds()).isAfter(endOf(attempt))
                    && times.runSeconds() <= times.limitSeconds()
                    && attempt.outcome().cpuSeconds() <= attempt.allocated().cores() * times.runSeconds()
                    && attempt.outcome().peakMemoryBytes()
                            <= attempt.allocated().memoryBytes();
        });
    }

    @Test
    void anIdIsOneJobWhoseEarlierAttemptsAreMarkedAsRequeued() {
        Set<String> pending = visitor.jobs().stream()
                .filter(job -> job.state() == JobState.PENDING)
                .map(Job::id)
                .collect(toSet());

        assertThat(all.stream().collect(groupingBy(Attempt::id)).values())
                .allMatch(attempts -> attempts.stream()
                                .filter(attempt -> attempt.role() == Attempt.Role.JOB)
                                .count()
                        == (pending.contains(attempts.getFirst().id()) ? 0 : 1));
    }

    @Test
    void noNodeWasEverOverAllocated() {
        Map<String, SortedMap<Instant, Integer>> changes = new HashMap<>();
        all.stream().filter(attempt -> attempt.hosts() != null).forEach(attempt -> {
            int cores = attempt.allocated().cores() / attempt.allocated().nodes();
            for (String host : HostList.expand(attempt.hosts())) {
                SortedMap<Instant, Integer> ofHost = changes.computeIfAbsent(host, name -> new TreeMap<>());
                ofHost.merge(attempt.times().start(), cores, Integer::sum);
                ofHost.merge(endOf(attempt), -cores, Integer::sum);
            }
        });

        for (Node node : visitor.nodes()) {
            int[] levels = changes.getOrDefault(node.name(), new TreeMap<>()).values().stream()
                    .mapToInt(change -> change)
                    .toArray();
            Arrays.parallelPrefix(levels, Integer::sum);
            assertThat(Arrays.stream(levels).max().orElse(0))
                    .as(node.name())
                    .isLessThanOrEqualTo(node.installed().cores());
        }
    }

    @Test
    void theOpenAttemptsAreTheJobsThatRunNow() {
        assertThat(all.stream().filter(attempt -> !attempt.state().ended()))
                .map(attempt -> tuple(attempt.id(), attempt.state(), attempt.times(), attempt.hosts()))
                .isEqualTo(visitor.jobs().stream()
                        .filter(job -> job.state() != JobState.PENDING)
                        .map(job -> tuple(job.id(), job.state(), job.times(), job.hosts()))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1_000, 5_000, 40_000})
    void aLaterCollectionIsExactlyTheTailOfTheWhole(int back) {
        Instant since = all.get(all.size() - back).times().end();

        assertThat(visitor.history(since))
                .isEqualTo(all.stream()
                        .filter(attempt -> !endOf(attempt).isBefore(since))
                        .toList());
    }

    @Test
    void aCollectionUnderWayDoesNotHoldUpAReading() {
        List<List<Job>> seen = new ArrayList<>();
        visitor.session().history(START, attempt -> {
            if (seen.isEmpty()) {
                seen.add(CompletableFuture.supplyAsync(visitor::jobs)
                        .orTimeout(1, TimeUnit.MINUTES)
                        .join());
            }
        });

        assertThat(seen).containsExactly(visitor.jobs());
    }

    private static Instant endOf(Attempt attempt) {
        return Objects.requireNonNullElse(attempt.times().end(), START);
    }

    private Set<Object> distinct(Function<Attempt, Object> trait) {
        return all.stream().map(trait).collect(toSet());
    }
}
