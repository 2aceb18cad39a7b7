package org.batchdeck.simulator.priority;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.simulator.priority.Bench.community;
import static org.batchdeck.simulator.priority.Bench.credential;
import static org.batchdeck.simulator.priority.Bench.job;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Owner;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Use;
import org.junit.jupiter.api.Test;

class MoabTest {
    private static final long HOUR = 3600;
    private static final Machine LARGE = Machine.uniform(1, new Amounts(1000, 0, 0));

    @Test
    void usageIsTheDecayedSumOfWindows() {
        Bench bench = new Bench(
                "priority=moab fair-share-window=3600 fair-share-depth=4 fair-share-decay=0.5",
                community(credential("user", "ana", "", "")),
                LARGE);
        // The first has dropped out by the end.
        int[][] ownAndTotal = {{900, 901}, {50, 150}, {10, 100}, {0, 125}, {60, 110}};
        for (int window = 0; window < ownAndTotal.length; window++) {
            bench.runUntil(window * HOUR);
            if (ownAndTotal[window][0] > 0) {
                bench.submit(job("ana", "", ownAndTotal[window][0], 100));
            }
            bench.submit(job("ben", "", ownAndTotal[window][1] - ownAndTotal[window][0], 100));
        }
        bench.runUntil(4 * HOUR + 300);

        assertThat(bench.share("ana").usage()).isCloseTo(0.3179, within(0.00005));
        assertThat(bench.share("ana").windows()).containsExactly(60 / 110.0, 0.0, 0.1, 50 / 150.0);
    }

    @Test
    void targetsFloorsCapsAndAbsoluteTargets() {
        Bench bench = new Bench(
                "priority=moab queue-time-weight=0 fair-share-weight=100 user-share-weight=10 account-share-weight=30 qos-share-weight=40",
                community(
                        credential("user", "ana", "lab", "share=50"),
                        credential("account", "lab", "", "share=25"),
                        credential("qos", "normal", "", "share=10 share-kind=floor"),
                        credential("qos", "other", "", "share=50 share-kind=cap"),
                        credential("account", "far", "", ""),
                        credential("user", "ben", "", "share=60 share-kind=cap"),
                        credential("group", "guests", "", "share=90 share-kind=floor"),
                        credential("queue", "batch", "", "share=120 share-kind=absolute")),
                LARGE);
        bench.submit(job("ana", "lab", 25, HOUR));
        bench.submit(job("", "", 10, HOUR).withOwner(new Owner("ana", "guests", "lab", "other")));
        bench.submit(job("", "", 10, HOUR).withOwner(new Owner("ana", "guests", "far", "other")));
        bench.submit(job("", "", 55, HOUR).withOwner(new Owner("ben", "guests", "far", "other")));
        bench.runUntil(HOUR);

        assertThat(bench.explain(bench.submit(job("ana", "lab", 1, HOUR))).total())
                .isEqualTo(-25_000);
        assertThat(Stream.of("other", "ben", "guests", "batch")
                        .map(name -> bench.share(name).factor()))
                .containsExactly(-25.0, 0.0, 15.0, 20.0);
    }

    @Test
    void eachSubcomponentHasItsValue() {
        long gib = 1024 * Bench.MIB;
        Particulars particulars = new Particulars() {
            @Override
            public long deadline(SimulatedJob job) {
                return 6 * HOUR;
            }

            @Override
            public boolean hasRunBefore(SimulatedJob job) {
                return true;
            }

            @Override
            public boolean isOverSoftLimit(SimulatedJob job, long now) {
                return !job.started();
            }
        };
        Bench bench = new Bench(
                "priority=moab bypass-weight=1 parallel-job-value=3 restarted-job-value=4 gpu-job-value=50 waiting-job-value=8 running-job-value=9",
                community(
                        credential("user", "ana", "lab", "priority=1"),
                        credential("group", "staff", "", "priority=2"),
                        credential("account", "lab", "top", ""),
                        credential("account", "top", "", "priority=3"),
                        credential("queue", "batch", "", "priority=4"),
                        credential(
                                "qos", "normal", "", "priority=5 wait-weight=2 wait-target=7200 expansion-target=1.5")),
                Machine.uniform(100, new Amounts(4, gib, 0, gib, 10 * gib)),
                particulars);
        SimulatedJob running = bench.submit(new JobSpec(0, 1, new Amounts(2, 768 * Bench.MIB, 0), 4 * HOUR, 4 * HOUR, 0)
                .withOwner(new Owner("ana", "staff", "lab", "normal"))
                .withUse(new Use(1.5, 1)));
        SimulatedJob waiting =
                bench.submit(new JobSpec(0, 100, new Amounts(4, gib / 4, 0, gib / 2, gib), 2 * HOUR, HOUR, 0)
                        .withOwner(running.spec().owner()));
        bench.submit(job("ben", "", 1, 60));
        bench.runUntil(HOUR);

        assertThat(bench.values(waiting)).containsAllEntriesOf(expected("""
            Minutes queued=60;Minutes queued, by the QoS's weight=120;Expansion factor=1.5;Policy violation=1;Times bypassed=1
            Nearness of deadline=25;Queue-time target=6.25;Expansion target=100;User=1;Group=2;Account=3;Queue=4;QoS=5
            User's jobs=1;User's cores=2;User's core-seconds=21600;Nodes=100;Cores=400;Memory=25600;Swap=51200;Disk=102400
            Core-seconds=2880000;PE=400;Wall time=7200;Job attribute=7;Job state=8;Consumed=0"""));
        assertThat(bench.values(running))
                .containsAllEntriesOf(
                        expected("PE=3;Job state=9;Consumed=7200;Remaining=21600;Percent consumed=25;Hunger=1"));
        assertThat(bench.explain(waiting).total()).isEqualTo(181);
    }

    @Test
    void capsClampAndAdjustments() {
        String weights = "priority=moab cores-weight=10 cores-cap=5 nodes-weight=30 resources-weight=2";
        assertThat(total(weights, 0, false)).isEqualTo(160);
        assertThat(total(weights + " resources-cap=60", 0, false)).isEqualTo(120);
        assertThat(total(weights, 10, false)).isEqualTo(150);
        assertThat(total(weights, -10, false)).isEqualTo(160);
        assertThat(total(weights + " ignore-nice=yes", 10, true)).isEqualTo(1e9 + 160);
        assertThat(total("priority=moab cores-weight=999999999999", 0, false)).isEqualTo(1e9);
        assertThat(total("priority=moab cores-weight=-999999999999", 0, false)).isEqualTo(-1e9);
        assertThat(total("priority=multifactor site-factor=7", -10, false)).isEqualTo(17);
    }

    @Test
    void theMetricAndTheQosCostSayWhatCounts() {
        Map.of("allocated", 100.0, "pe", 200.0, "used", 25.0).forEach((metric, coreSeconds) -> {
            Bench bench = new Bench(
                    "priority=moab fair-share-metric=" + metric,
                    community(credential("qos", "normal", "", "cost=0.5")),
                    Machine.uniform(1, new Amounts(4, 1000, 0)));
            bench.submit(new JobSpec(0, 1, new Amounts(2, 1000, 0), 100, 100, 0)
                    .withOwner(new Owner("ana", "", "", "normal"))
                    .withUse(new Use(0.25, 1)));
            bench.runUntil(HOUR);
            assertThat(bench.share("ana").coreSeconds()).as(metric).isEqualTo(coreSeconds);
        });
    }

    private static double total(String settings, long nice, boolean favoured) {
        Bench bench = new Bench(settings, community(), LARGE, new Particulars() {
            @Override
            public long nice(SimulatedJob job) {
                return nice;
            }

            @Override
            public boolean isFavoured(SimulatedJob job) {
                return favoured;
            }
        });
        return bench.explain(bench.submit(job("ana", "", 8, 60))).total();
    }

    private static Map<String, Double> expected(String pairs) {
        return Stream.of(pairs.split("[;\n]"))
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> Double.valueOf(pair[1])));
    }
}
