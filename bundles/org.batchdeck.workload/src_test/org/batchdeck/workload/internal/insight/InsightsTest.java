package org.batchdeck.workload.internal.insight;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSeries;
import org.junit.jupiter.api.Test;

class InsightsTest {
    private static final long GIB = 1L << 30;
    private static final long HOUR = 3600;
    private static final Instant START = Instant.parse("2027-03-10T08:00:00Z");

    private final List<JobSeries.Line> lines = new ArrayList<>();
    private JobState state = JobState.COMPLETED;
    private Grant grant = Grant.NONE;
    private Integer requested;
    private String label = "";
    private long limit = 2 * HOUR;

    @Test
    void accountingAloneShowsWhatWasOverAskedAndUnknownShowsNothing() {
        limit = 24 * HOUR;
        Resources held = new Resources(16, 1, 0, 64 * GIB);
        Review review = review(held, 3.0, 4 * GIB);
        assertThat(review.findings()).map(Finding::subject).containsExactly("cores", "memory", "time");
        assertThat(review.findings().getFirst().evidence()).contains("16 cores", "3.00");
        assertThat(review.options()).isEqualTo("--duration 1h30m --cores 4 --nodes 1 --memory 5G");
        assertThat(review(held, null, null).findings()).map(Finding::subject).containsExactly("time");
        state = JobState.FAILED;
        assertThat(review(held, 3.0, 4 * GIB).findings()).isEmpty();
    }

    @Test
    void defaultMemoryAndSiblingThreadsAreNobodysFault() {
        Resources pair = new Resources(2, 1, 0, 8 * GIB);
        assertThat(review(pair, 1.0, GIB).findings()).map(Finding::subject).containsExactly("cores", "memory");
        requested = 1;
        grant = new Grant(1, List.of(4 * GIB), List.of());
        assertThat(review(pair, 1.0, GIB).findings()).isEmpty();
        requested = null;
        grant = new Grant(2, List.of(), List.of(256 * GIB));
        assertThat(review(new Resources(128, 1, 0, 256 * GIB), 62.0, GIB).findings())
                .isEmpty();
        assertThat(review(new Resources(128, 1, 0, 256 * GIB), 1.0, GIB).options())
                .contains("--cores 2 ", "--memory 1280M");
    }

    @Test
    void aJobAtItsLimitsIsGivenMore() {
        Resources held = new Resources(1, 1, 0, 8 * GIB);
        assertThat(review(held, 1.0, 15 * GIB / 2).findings())
                .singleElement()
                .asString()
                .contains("close to its memory limit", "94%", "Ask for 10");
        state = JobState.OUT_OF_MEMORY;
        assertThat(review(held, 1.0, GIB).options()).endsWith("--memory 16G");
        state = JobState.TIMEOUT;
        limit = HOUR;
        assertThat(review(held, 1.0, 6 * GIB).options()).startsWith("--duration 2h ");
    }

    @Test
    void samplesShowABurstAnIdleGpuAndOneBusyNode() {
        state = JobState.RUNNING;
        sample(JobGauge.CPU, "", minute -> minute < 10 ? 16 : 1);
        sample(JobGauge.GPU_USE, "", minute -> minute < 40 ? 0.9 : 0);
        assertThat(review(new Resources(16, 1, 1, null), null, null).findings())
                .singleElement()
                .asString()
                .contains("GPU went idle", "20m", "08:40:00 on");
        lines.clear();
        sample(JobGauge.CPU, "", minute -> 8);
        Stream.of("n1", "n2", "n3", "n4")
                .forEach(node -> sample(JobGauge.CPU, node, minute -> node.equals("n1") ? 7.9 : 0.02));
        Review review = review(new Resources(32, 4, 0, 32 * GIB), null, 6 * GIB);
        assertThat(review.findings()).map(Finding::summary).containsExactly("Only one of its 4 nodes was busy.");
        assertThat(review.findings().getFirst().remedy())
                .isEqualTo(JobAction.of(JobVerb.RELEASE_NODES, List.of("7"), "n[2-4]"));
        assertThat(review.options()).endsWith("--cores 8 --nodes 1 --memory 8G");
        // Its memory would not fit on one.
        assertThat(review(new Resources(32, 4, 0, 32 * GIB), null, 20 * GIB).options())
                .contains("--cores 32 --nodes 4");
    }

    @Test
    void virtualMemoryIsNamedAndBeyondTheRequestShowsNothing() {
        label = JobSample.Origin.VIRTUAL;
        sample(JobGauge.MEMORY, "", minute -> 30 * GIB);
        Review beyond = review(new Resources(1, 1, 0, 4 * GIB), 1.0, null);
        assertThat(beyond.findings()).isEmpty();
        assertThat(beyond.options()).endsWith("--memory 4G");
        assertThat(review(new Resources(1, 1, 0, 32 * GIB), 1.0, null).findings())
                .singleElement()
                .asString()
                .contains("close to its memory limit", "virtual");
    }

    private void sample(JobGauge gauge, String node, IntToDoubleFunction value) {
        lines.add(new JobSeries.Line(
                gauge,
                node,
                new JobSample.Origin("test", label),
                IntStream.range(0, 60)
                        .mapToObj(minute -> new JobSeries.Point(
                                0,
                                START.plusSeconds(60L * minute),
                                START.plusSeconds(60L * minute + 60),
                                value.applyAsDouble(minute)))
                        .toList()));
    }

    private Review review(Resources held, Double cores, Long peak) {
        Attempt attempt = new Attempt(
                "7",
                "sim",
                state,
                Attempt.Role.JOB,
                new Credentials("ana", null, null, "batch", null),
                held,
                requested,
                new JobTimes(START, START, START, state.ended() ? START.plusSeconds(HOUR) : null, HOUR, limit),
                new Attempt.Outcome(cores == null ? null : cores * HOUR, peak, null, null),
                "n[1-4]");
        return Review.of(
                new Need(new Use(new JobSeries("7", List.of(attempt), lines, null, List.of()), 0), grant),
                ZoneOffset.UTC,
                size -> List.of(),
                List.of());
    }
}
