package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.Meter;
import org.batchdeck.connector.usage.Trails;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealSamplingTest {
    /** It moves on when the test has sampled, and burns by its own CPU time, so a loaded machine changes no total. */
    private static final String PHASES = """
            $name = shift;
            sub pause { open my $f, ">", "$name.part"; print {$f} 0 + (times)[0] + (times)[1]; close $f; rename "$name.part", "$name.$_[0]";
                        select undef, undef, undef, 0.05 until -e "$name.$_[0].seen" }
            pause("started"); pause("idled");
            1 while (times)[0] + (times)[1] < 3.1;
            pause("burnt");
            vec($held, 500 * 1024 * 1024 - 1, 8) = 1;
            pause("holding");
            """;

    @AfterEach
    void leave() {
        Bed.empty();
    }

    @Test
    void aJobThatIdlesThenBurnsACoreThenHoldsMemoryShowsThosePhases() throws IOException {
        Bed.empty();
        Path work = Bed.folder().resolve("work");
        String name = "phases-" + UUID.randomUUID();
        Files.writeString(work.resolve(name + ".pl"), PHASES);
        String id =
                Bed.ALICE.submit("--array=3", "--mem=700", "-o/dev/null", "--wrap=exec perl " + name + ".pl " + name)
                        + "_3";
        Bed.awaitRunning(id);
        Job job = Bed.ALICE.job(id);
        Meter meter = meterOf(Bed.ALICE);
        assertThat(meter.whyNot(job)).isEmpty();
        assertThat(meterOf(Bed.BOB).whyNot(job).orElseThrow()).contains("only to its owner");
        Trails trails = new Trails();
        List<JobSample> samples = new ArrayList<>();
        List<Double> measured = new ArrayList<>();
        for (String phase : List.of("started", "idled", "burnt", "holding")) {
            Path told = work.resolve(name + "." + phase);
            Bed.await("the job to have " + phase, () -> Files.exists(told));
            measured.add(Double.valueOf(Files.readString(told)));
            samples.addAll(trails.read(meter, List.of(job), InstantSource.fixed(Instant.now())));
            Files.createFile(work.resolve(name + "." + phase + ".seen"));
        }
        assertThat(samples).hasSize(4).allMatch(one -> one.job().equals(id));
        assertThat(samples.getFirst().values()).containsOnlyKeys(JobGauge.MEMORY);
        assertThat(samples.get(1).values().get(JobGauge.CPU)).isCloseTo(0, within(0.1));
        assertThat(samples.get(2).values().get(JobGauge.CPU))
                .isCloseTo((measured.get(2) - measured.get(1)) / samples.get(2).seconds(), withinPercentage(10));
        assertThat(samples.get(2).values().get(JobGauge.MEMORY)).isLessThan(50 << 20);
        assertThat(samples.get(3).values().get(JobGauge.MEMORY)).isCloseTo(500 << 20, withinPercentage(10));
    }

    private static Meter meterOf(Bed user) {
        return new SlurmDriver()
                .open(new Profile("bed", "slurm", null), user)
                .meter()
                .orElseThrow();
    }
}
