package org.batchdeck.connector.store.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.history.Waste;
import org.junit.jupiter.api.Test;

/** Prints how long the sums of a million jobs take. */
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
            assertThat(sums.stream().mapToLong(Waste::attempts).sum()).isEqualTo(1_000_000);
        }
    }
}
