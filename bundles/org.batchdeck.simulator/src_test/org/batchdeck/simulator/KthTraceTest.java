package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.batchdeck.connector.policy.PolicyModel;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SHARED_DATA",
        matches = ".+",
        disabledReason = "needs the public KTH-SP2 trace")
class KthTraceTest {
    @ParameterizedTest(name = "{0}, {1} cores a node")
    @CsvSource({
        "first-fit,      100, 92.577, 6834.6, 92.688",
        "first-fit,        1, 92.577, 6834.6, 92.688",
        "shortest-first, 100, 69.405, 5903.7, 69.394",
        "shortest-first,   1, 69.405, 5903.7, 69.394"
    })
    void agreesWithThePublishedResultAndAnIndependentReplay(
            String backfill, int coresPerNode, double published, double wait, double slowdown) throws IOException {
        Machine machine = Machine.uniform(100 / coresPerNode, new Amounts(coresPerNode, 0, 0));
        List<SimulatedJob> jobs = new ArrayList<>();

        new Simulation(machine, new PolicyModel(Map.of("backfill", backfill), List.of()), Priority.SUBMIT_ORDER, 0)
                .runUntil(Simulation.NEVER, new Trace(arrivals(coresPerNode), jobs::add));

        assertThat(jobs).hasSize(28_481);
        assertThat(mean(jobs, job -> job.start() - job.submit())).isCloseTo(wait, within(0.05));
        assertThat(mean(jobs, job -> Math.max(1, (job.end() - job.submit()) / Math.max(10.0, job.end() - job.start()))))
                .isCloseTo(published, withinPercentage(0.5))
                .isCloseTo(slowdown, within(0.0005));
    }

    private static double mean(List<SimulatedJob> jobs, ToDoubleFunction<SimulatedJob> figure) {
        return jobs.stream().mapToDouble(figure).average().orElseThrow();
    }

    static List<Trace.Arrival> arrivals(int coresPerNode) throws IOException {
        return Trace.arrivals(
                Files.readAllLines(Path.of(System.getenv("BATCHDECK_SHARED_DATA"), "swf/KTH-SP2-filtered.swf"))
                        .stream(),
                coresPerNode);
    }
}
