package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.history.Waste;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.usage.ParquetJobSamples;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSamples;
import org.junit.jupiter.api.Test;

/** Prints how long the sums of a million jobs take, and those of ten million samples. */
class WasteBenchmark extends StoreFixture {
    @Test
    void aMillionJobs() {
        Random random = new Random(8);
        try (Store.Batch batch = store.begin("alpha")) {
            for (int id = 0; id < 1_000_000; id++) {
                Draft job = Draft.ran(Integer.toString(id), "03-10T08:00", "03-10T10:00")
                        .cores(1 + random.nextInt(64));
                job.user = "u" + random.nextInt(500);
                job.name = "job" + random.nextInt(50_000);
                job.cpu = random.nextDouble(job.cores * 7200);
                job.memory = (1L + random.nextInt(64)) << 30;
                job.peak = random.nextLong(job.memory);
                batch.add(job.attempt());
            }
            batch.commitImport(List.of("made up"));
        }
        for (Dimension by : List.of(Dimension.USER, Dimension.USER, Dimension.NAME)) {
            List<Waste> sums = timed(by);
            assertThat(sums.stream().mapToLong(Waste::attempts).sum()).isEqualTo(1_000_000);
        }
    }

    @Test
    void tenMillionSamples() {
        site.load(IntStream.range(0, 28_000)
                .mapToObj(id -> Draft.ran(Integer.toString(id), "03-10T08:00", "03-10T10:00")
                        .cores(4)
                        .with(job -> job.cpu = null))
                .toArray(Draft[]::new));
        Random random = new Random(8);
        Instant start = Draft.at("03-10T08:00");
        try (Engine engine = new Engine(new Home(home))) {
            JobSamples samples = new ParquetJobSamples(new Home(home), engine);
            for (int round = 0; round < 360; round += 10) {
                int first = round;
                samples.add(
                        "alpha",
                        IntStream.range(0, 280_000)
                                .mapToObj(at -> new JobSample(
                                        Integer.toString(at / 10),
                                        start,
                                        JobSample.WHOLE,
                                        start.plusSeconds(20L * (first + at % 10 + 1)),
                                        20,
                                        new JobSample.Origin("sstat", ""),
                                        Map.of(
                                                JobGauge.CPU,
                                                random.nextDouble(4),
                                                JobGauge.MEMORY,
                                                4096.0 * random.nextInt(1 << 20))))
                                .toList());
            }
        }
        for (int round = 0; round < 2; round++) {
            assertThat(timed(Dimension.USER).getFirst().cores().efficiency()).isBetween(0.49, 0.51);
        }
    }

    private List<Waste> timed(Dimension by) {
        Duration before = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        List<Waste> sums = store.waste(
                "alpha",
                new Waste.Query(
                        by, Period.ALL, Map.of("batch", new Grant(2, List.of(2L << 30), List.of())), Grant.NONE));
        System.out.println("By " + by + ": " + sums.size() + " rows in "
                + ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .minus(before)
                        .toMillis() + " ms of CPU time");
        return sums;
    }
}
