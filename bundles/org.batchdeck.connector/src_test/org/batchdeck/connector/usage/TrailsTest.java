package org.batchdeck.connector.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.batchdeck.connector.model.Job;
import org.junit.jupiter.api.Test;

class TrailsTest {
    private final ToyMeter meter = new ToyMeter();
    private Trails trails = new Trails();
    private Job job = ToyMeter.job("1", 1, ToyMeter.START);

    /** Each step keeps one core busy while it lives, so no more than the number alive can be true. */
    @Test
    void resetsLostStepsMissedLooksAndSlowCallsGiveNoSpikes() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            trails = new Trails();
            double[] began = {meter.seconds(), meter.seconds(), meter.seconds()};
            int[] ids = {0, 1, 2};
            List<Double> rates = new ArrayList<>();
            for (int look = 0; look < 60; look++) {
                double waited = 10 + random.nextDouble() * (random.nextInt(6) == 0 ? 300 : 20);
                meter.pass(waited);
                List<Meter.Step> steps = new ArrayList<>();
                for (int at = 0; at < began.length; at++) {
                    // Its counter starts again, or another step takes its place.
                    int event = look == 0 ? -1 : random.nextInt(20);
                    if (event == 0 || event == 1) {
                        began[at] = meter.seconds() - random.nextDouble() * waited;
                        ids[at] += event * began.length;
                    }
                    double total = meter.seconds() - began[at];
                    boolean known = trails.byJob().containsKey("1")
                            && trails.byJob().get("1").steps().containsKey("s" + ids[at]);
                    if (event == 2 && known) {
                        steps.add(new Meter.Step("s" + ids[at], "n1", 2, Map.of(JobGauge.CPU, total / 2)));
                    } else if (event != 3 || !known) {
                        steps.add(ToyMeter.cpu("s" + ids[at], total));
                    }
                }
                meter.slowness = Duration.ofMillis(random.nextInt(10) == 0 ? 9000 : 100);
                look(steps.toArray(Meter.Step[]::new))
                        .map(values -> values.get(JobGauge.CPU))
                        .ifPresent(rates::add);
            }
            assertThat(rates)
                    .as("seed " + seed)
                    .hasSizeGreaterThan(20)
                    .allMatch(rate -> rate >= 0 && rate <= 3 * 1.06)
                    .anyMatch(rate -> rate > 2.95);
        }
    }

    @Test
    void figuresThatAreRenewedNowAndThenGiveOneTrueSampleEach() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int refresh = 30 + 10 * random.nextInt(2);
            int every = List.of(5, 20, 50, 100).get(random.nextInt(4));
            meter.refresh = Duration.ofSeconds(refresh);
            meter.pass(random.nextInt(60));
            trails = new Trails();
            Set<Double> totals = new HashSet<>();
            List<Double> rates = new ArrayList<>();
            int samples = 0;
            for (int look = 0; look < 80; look++) {
                meter.pass(every + random.nextDouble() * 2);
                double total = 2 * refresh * Math.floor(meter.seconds() / refresh);
                totals.add(total);
                Optional<Map<JobGauge, Double>> sample = look(ToyMeter.cpu("script", total));
                samples += sample.isPresent() ? 1 : 0;
                sample.map(values -> values.get(JobGauge.CPU)).ifPresent(rates::add);
            }
            assertThat(samples).as("seed " + seed).isEqualTo(totals.size());
            assertThat(rates).as("seed " + seed).allMatch(rate -> rate < 2.001);
            assertThat(rates.getLast()).as("seed " + seed).isCloseTo(2, within(0.001));
        }
    }

    @Test
    void aNodeThatWasSilentGivesNoSpikeWhenItIsBack() {
        meter.refresh = Duration.ofSeconds(40);
        List<Double> rates = new ArrayList<>();
        for (int time = 0; time <= 400; time += 20) {
            look(ToyMeter.cpu("script", time < 400 ? 0 : 400))
                    .map(values -> values.get(JobGauge.CPU))
                    .ifPresent(rates::add);
            meter.pass(20);
        }
        assertThat(rates).containsExactly(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0);
    }

    @Test
    void aTotalThatDipsAndComesBackIsUnknownMeanwhile() {
        assertThat(DoubleStream.of(1000, 1020, 5, 1060, 1080).mapToObj(total -> {
                    meter.pass(20);
                    return look(ToyMeter.cpu("batch", total)).orElseThrow().get(JobGauge.CPU);
                }))
                .containsExactly(null, 1.0, null, null, 1.0);
    }

    @Test
    void nodesAreToldApartWhileNoStepSpansThemAndARequeueStartsAfresh() {
        job = ToyMeter.job("1", 2, ToyMeter.START);
        look(ToyMeter.cpu("batch", 0));
        meter.pass(20);
        meter.steps =
                any -> List.of(ToyMeter.cpu("batch", 10), new Meter.Step("0", "n2", 1, Map.of(JobGauge.CPU, 40.0)));
        assertThat(trails.read(meter, List.of(job), meter))
                .map(one -> one.node() + "=" + one.values().get(JobGauge.CPU))
                .containsExactly("=2.5", "n1=0.5", "n2=2.0");
        meter.pass(20);
        meter.steps =
                any -> List.of(ToyMeter.cpu("batch", 10), new Meter.Step("1", null, 2, Map.of(JobGauge.CPU, 40.0)));
        assertThat(trails.read(meter, List.of(job), meter))
                .map(one -> one.node() + "=" + one.values().get(JobGauge.CPU))
                .containsExactly("=2.0");
        meter.pass(20);
        assertThat(look(ToyMeter.cpu("batch", 10), ToyMeter.cpu("old", 90_000)).orElseThrow())
                .containsOnlyKeys(JobGauge.MEMORY);
        meter.pass(20);
        job = ToyMeter.job("1", 1, meter.now.minusSeconds(5));
        assertThat(look(ToyMeter.cpu("batch", 70)).orElseThrow()).containsOnlyKeys(JobGauge.MEMORY);
    }

    private Optional<Map<JobGauge, Double>> look(Meter.Step... steps) {
        meter.steps = any -> List.of(steps);
        return trails.read(meter, List.of(job), meter).stream().findFirst().map(JobSample::values);
    }
}
