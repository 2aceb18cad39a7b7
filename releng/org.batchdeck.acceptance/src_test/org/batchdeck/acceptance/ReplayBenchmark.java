package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Runs some hundred short jobs on an idle Slurm test bed, replays them, and prints the error. It takes under three minutes. */
@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
@ResourceLock(SlurmOverSshTest.BED)
class ReplayBenchmark {
    private static final int JOBS = 250;
    private static final long MEAN_GAP_MILLIS = 340;
    private static final List<String> USERS = List.of("alice", "alice", "bob", "carol");
    private static final List<Integer> CORES = List.of(1, 1, 1, 1, 1, 1, 1, 2, 2, 4);

    private final Path bed = Path.of(System.getenv("BATCHDECK_SLURM_BED"));

    @TempDir
    Path folder;

    @Test
    void replay() throws InterruptedException {
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--scheduler", "slurm", "--bin", bed.resolve("bin"), "--no-check")
                .succeeded();
        Instant from = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Random random = new Random(1);
        long due = System.nanoTime();
        for (int job = 0; job < JOBS; job++) {
            due += TimeUnit.MILLISECONDS.toNanos(Math.round(MEAN_GAP_MILLIS * random.nextExponential()));
            TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
            submit(random);
        }
        while (!Product.tool(bed.resolve("bin/squeue"), "-h").isBlank()) {
            TimeUnit.SECONDS.sleep(2);
        }
        Product.until(
                "the accounting",
                () -> Product.tool(bed.resolve("bin/sacct"), "-anX", "-s", "running,pending", "-S", "now")
                        .isBlank());
        product.run("agent", "--once").succeeded();
        for (List<String> policy : List.of(List.of("--current"), List.<String>of())) {
            Product.Run run = product.run(
                            Stream.concat(Stream.of("simulate", "--from", from, "--show", "fidelity"), policy.stream())
                                    .toArray())
                    .succeeded();
            System.out.println("simulate " + policy + "\n" + run.out() + run.err());
        }
        assertThat(product.row("simulate", "--from", from, "--current")
                        .get("jobs")
                        .asInt())
                .isEqualTo(JOBS);
    }

    private void submit(Random random) {
        int nodes = random.nextInt(20) == 0 ? 2 : 1;
        ProcessBuilder sbatch = new ProcessBuilder(
                bed.resolve("bin/sbatch").toString(),
                "--chdir=" + bed.resolve("work"),
                "--output=/dev/null",
                "--nodes=" + nodes,
                "--ntasks-per-node=" + CORES.get(random.nextInt(CORES.size())),
                "--mem=100M",
                "--time=" + random.nextInt(1, 4),
                "--wrap=sleep " + random.nextInt(4, 9));
        sbatch.environment().put("BED_USER", USERS.get(random.nextInt(USERS.size())));
        Product.finish(sbatch).succeeded();
    }
}
