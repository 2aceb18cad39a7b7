package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoUsageTest {
    private static final Duration EVERY = Duration.ofMinutes(2);

    @Test
    void seriesAreVariedAddUpToTheAccountingAndStayWhenTheJobEnds(@TempDir Path home) {
        Visitor visitor = new Visitor(home);
        Session demo = visitor.session();
        Map<String, List<JobSample>> earlier = visitor.history(Visitor.START).stream()
                .filter(one -> one.state() == JobState.RUNNING)
                .limit(300)
                .collect(Collectors.toMap(
                        one -> one.id() + one.times().start(), one -> demo.samplesOf(one, EVERY, false)));
        Set<String> seen = new HashSet<>();
        for (Attempt attempt : visitor.after(Duration.ofHours(4)).history(Visitor.START)) {
            if (!attempt.state().ended() || attempt.times().runSeconds() < 600) {
                continue;
            }
            List<JobSample> all = demo.samplesOf(attempt, EVERY, true);
            List<JobSample> whole =
                    all.stream().filter(one -> one.node().isEmpty()).toList();
            Attempt.Outcome outcome = attempt.outcome();
            assertThat(total(whole, JobGauge.CPU)).isCloseTo(outcome.cpuSeconds(), within(1.0));
            assertThat(values(whole, JobGauge.CPU))
                    .allMatch(
                            cores -> cores >= 0 && cores <= attempt.allocated().cores());
            assertThat(Collections.max(values(whole, JobGauge.MEMORY)))
                    .isCloseTo(outcome.peakMemoryBytes(), within(2.0));
            long seconds = Duration.between(
                            attempt.times().start(), attempt.times().end())
                    .toSeconds();
            if (outcome.gpuUse() != null) {
                assertThat(total(whole, JobGauge.GPU_USE) / seconds).isCloseTo(outcome.gpuUse(), within(0.001));
                seen.add(values(whole, JobGauge.GPU_USE).getLast() == 0 ? "idle GPU" : "busy GPU");
            }
            if (attempt.allocated().nodes() > 1) {
                List<Double> nodes = HostList.expand(attempt.hosts()).stream()
                        .map(host -> total(
                                all.stream()
                                        .filter(one -> one.node().equals(host))
                                        .toList(),
                                JobGauge.CPU))
                        .toList();
                assertThat(nodes.stream().mapToDouble(cpu -> cpu).sum()).isCloseTo(outcome.cpuSeconds(), within(1.0));
                seen.add(nodes.getFirst() > 3 * nodes.getLast() ? "one busy node" : "even nodes");
            }
            List<JobSample> before = earlier.get(attempt.id() + attempt.times().start());
            if (before != null
                    && !before.isEmpty()
                    && attempt.state() == JobState.COMPLETED
                    && seconds == attempt.times().runSeconds()) {
                assertThat(total(whole.subList(0, before.size()), JobGauge.CPU))
                        .isCloseTo(total(before, JobGauge.CPU), within(2.0));
                seen.add("ran before");
            }
        }
        assertThat(seen).containsExactlyInAnyOrder("idle GPU", "busy GPU", "one busy node", "even nodes", "ran before");
    }

    private static List<Double> values(List<JobSample> samples, JobGauge gauge) {
        return samples.stream()
                .flatMap(one -> Stream.ofNullable(one.values().get(gauge)))
                .toList();
    }

    private static double total(List<JobSample> samples, JobGauge gauge) {
        return samples.stream()
                .mapToDouble(one -> one.seconds() * one.values().getOrDefault(gauge, 0.0))
                .sum();
    }
}
