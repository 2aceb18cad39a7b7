package org.batchdeck.connector.store.internal.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.store.internal.ParquetStore;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSamples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobSamplesTest {
    @Test
    void mergingLosesNothingAndDamageIsNamed(@TempDir Path folder) throws IOException {
        Home home = new Home(folder);
        try (Engine engine = new Engine(home)) {
            JobSamples store = new ParquetJobSamples(home, engine, new Baling.Sizing(8, 1000), InstantSource.system());
            assertThat(store.read("alpha", "1", Period.ALL, true)).isEmpty();
            List<String> jobs = List.of("1", "7_3", "it's%s");
            List<JobSample> all = new ArrayList<>();
            for (int round = 0; round < 18; round++) {
                List<JobSample> samples = new ArrayList<>(List.of(sample("1", "n1", round)));
                for (String job : jobs) {
                    samples.add(sample(job, JobSample.WHOLE, round));
                }
                store.add("alpha", samples);
                store.tidy("alpha");
                all.addAll(samples);
            }
            UsageFolder files = UsageFolder.of(home, "alpha");
            assertThat(files.manifest().files()).hasSizeLessThan(9).anyMatch(file -> file.shard() != Bale.EVERY);
            assertThat(jobs.stream().flatMap(job -> store.read("alpha", job, Period.ALL, true).stream()))
                    .containsExactlyInAnyOrderElementsOf(all);
            assertThat(store.read(
                            "alpha", "1", new Period(Instant.ofEpochSecond(60), Instant.ofEpochSecond(100)), false))
                    .containsExactlyInAnyOrder(sample("1", "", 3), sample("1", "", 4));

            ParquetStore whole = new ParquetStore(home, engine);
            assertThat(whole.check("alpha")).isEmpty();
            String name = files.manifest().files().stream()
                    .filter(file -> file.mayHold(Bale.keyOf("1"), Span.ALWAYS))
                    .findFirst()
                    .orElseThrow()
                    .name();
            Files.writeString(files.path().resolve(name), "cut");
            assertThat(whole.check("alpha")).singleElement().asString().contains(name + " is damaged");
            assertThatThrownBy(() -> store.read("alpha", "1", Period.ALL, false))
                    .hasMessageContaining(name + " is damaged");
        }
    }

    private static JobSample sample(String job, String node, int round) {
        return new JobSample(
                job,
                Instant.EPOCH,
                node,
                Instant.ofEpochSecond(round * 20L),
                20,
                new JobSample.Origin("sstat", round == 2 ? JobSample.Origin.NODES : ""),
                round == 0
                        ? Map.of(JobGauge.MEMORY, 0.0)
                        : Map.of(JobGauge.CPU, round / 4.0, JobGauge.MEMORY, 123_456_789_012.0));
    }
}
