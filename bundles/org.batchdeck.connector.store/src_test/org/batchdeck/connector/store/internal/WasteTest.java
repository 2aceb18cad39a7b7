package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.history.Waste;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.usage.ParquetJobSamples;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.junit.jupiter.api.Test;

class WasteTest extends StoreFixture {
    private static final long GIB = 1L << 30;

    @Test
    void eachAttemptIsJudgedAloneAndUnknownIsNeverNone() {
        site.load(
                job("1", "over", 16, 4.0, 64L, 4L).with(it -> {
                    it.gpus = 2;
                    it.gpuUse = 0.25;
                }),
                job("2", "over", 1, 8.0, 1L, 9L),
                job("3", "over", 100, null, 100L, null),
                job("4", "sibling", 2, 1.0, 4L, 1L).with(it -> it.requested = 1),
                job("5", "threads", 8, 3.0, 256L, 1L).with(it -> it.queue = "o'ht"),
                job("6", "unknown", 8, null, null, null));
        Map<String, Waste> all = waste(Period.ALL);
        assertThat(all.get("over").cores()).isEqualTo(new Waste.Hours(234.0, 34.0, 24.0, 24.0));
        assertThat(all.get("over").gpus().wasted()).isEqualTo(3);
        assertThat(all.get("over").memory().wasted()).isEqualTo(120);
        assertThat(List.of(
                        all.get("sibling").cores(),
                        all.get("sibling").memory(),
                        all.get("threads").memory()))
                .map(Waste.Hours::wasted)
                .containsOnly(0.0);
        assertThat(all.get("threads").cores().wasted()).isEqualTo(4);
        assertThat(all.get("unknown").cores()).isEqualTo(new Waste.Hours(16.0, null, null, null));
        assertThat(all.get("unknown").memory().wasted()).isNull();
        assertThat(waste(new Period(Draft.at("03-10T09:30"), null))
                        .get("over")
                        .cores()
                        .wasted())
                .isEqualTo(6);
        assertThat(waste(new Period(Draft.at("03-10T10:00"), null))).isEmpty();
    }

    private Map<String, Waste> waste(Period period) {
        Waste.Query query = new Waste.Query(
                Dimension.USER,
                period,
                Map.of("o'ht", new Grant(2, List.of(), List.of(256 * GIB))),
                new Grant(1, List.of(2 * GIB), List.of()));
        return store.waste("alpha", query).stream().collect(Collectors.toMap(Waste::key, sum -> sum));
    }

    private static Draft job(String id, String user, int cores, Double busy, Long gib, Long peak) {
        return Draft.ran(id, "03-10T08:00", "03-10T10:00").cores(cores).with(it -> {
            it.user = user;
            it.nodes = 1;
            it.cpu = busy == null ? null : busy * 7200;
            it.memory = gib == null ? null : gib * GIB;
            it.peak = peak == null ? null : peak * GIB;
        });
    }

    @Test
    void aJobsOwnSamplesCountWhereTheyCoverHalfOfItsAttempt() {
        site.load(
                job("1", "sampled", 4, null, 64L, null).with(it -> it.gpus = 2),
                job("2", "both", 4, 3.0, 64L, 60L).with(it -> {
                    it.gpus = 2;
                    it.gpuUse = 1.0;
                }),
                job("3", "unknown", 4, null, 64L, null).with(it -> it.gpus = 2));
        new ParquetJobSamples(new Home(home), new Engine(new Home(home)))
                .add(
                        "alpha",
                        List.of(
                                sample("1", "03-10T08:00", "03-10T09:30", 90, "", 0.5),
                                sample("1", "03-10T08:00", "03-10T10:00", 30, "", 0),
                                sample("1", "03-09T08:00", "03-09T18:00", 600, "", 1),
                                sample("2", "03-10T08:00", "03-10T09:30", 90, "", 0.25),
                                sample("3", "03-10T08:00", "03-10T10:00", 120, JobSample.Origin.VIRTUAL, 0.5),
                                sample("3", "03-10T08:00", "03-10T08:30", 30, "", 0.5),
                                sample("3", "03-10T08:00", "03-10T10:00", 120, JobSample.Origin.NODES, 0.5)));
        Map<String, Waste> all = waste(Period.ALL);
        assertThat(idle(all.get("sampled"))).containsExactly(7.25, 2.5, 120.0);
        assertThat(idle(all.get("both"))).containsExactly(2.0, 3.0, 8.0);
        assertThat(idle(all.get("unknown"))).containsOnlyNulls();
        assertThat(idle(waste(new Period(Draft.at("03-10T09:30"), null)).get("sampled")))
                .containsExactly(7.25 / 4, 2.5 / 4, 30.0);
    }

    private static Stream<Double> idle(Waste waste) {
        return Stream.of(waste.cores(), waste.gpus(), waste.memory()).map(Waste.Hours::wasted);
    }

    private static JobSample sample(String job, String start, String time, int minutes, String label, double use) {
        return new JobSample(
                job,
                Draft.at(start),
                JobSample.WHOLE,
                Draft.at(time),
                minutes * 60,
                new JobSample.Origin("p", label),
                Map.of(JobGauge.CPU, use, JobGauge.GPU_USE, use, JobGauge.MEMORY, use * 8 * GIB));
    }
}
