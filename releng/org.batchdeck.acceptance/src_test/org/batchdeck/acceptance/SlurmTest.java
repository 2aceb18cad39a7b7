package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
@ResourceLock(SlurmOverSshTest.BED)
class SlurmTest {
    private static final String HOSTILE = "a|b\nc";

    private final Path bed = Path.of(System.getenv("BATCHDECK_SLURM_BED"));

    @TempDir
    Path folder;

    @AfterEach
    void emptyTheQueue() {
        slurm("scancel", "--me");
    }

    @Test
    void showAgreesWithSqueueAndSinfo() throws InterruptedException {
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--scheduler", "slurm", "--bin", bed.resolve("bin"))
                .succeeded();
        String running = submit("--job-name", HOSTILE, "--cpus-per-task=3");
        submit("--hold", "--array=1-3");
        for (int tries = 0;
                !slurm("squeue", "-h", "-t", "R,CG", "-o", "%i").strip().equals(running);
                tries++) {
            assertThat(tries).as("the job starts").isLessThan(300);
            Thread.sleep(200);
        }

        List<JsonNode> jobs = product.rows("show", "jobs");
        assertThat(lines(jobs, "id", "state", "user", "queue", "cores"))
                .containsExactlyInAnyOrderElementsOf(slurm("squeue", "-h", "-r", "-o", "%i %T %u %P %C")
                        .toLowerCase(Locale.ROOT)
                        .lines()
                        .toList());
        assertThat(jobs)
                .filteredOn(job -> job.get("id").asText().equals(running))
                .map(job -> job.get("name").asText())
                .containsExactly(HOSTILE);
        assertThat(lines(product.rows("show", "nodes"), "name", "state", "cores"))
                .containsExactlyInAnyOrderElementsOf(slurm("sinfo", "-h", "-N", "-o", "%N %T %c")
                        .lines()
                        .distinct()
                        .toList());
        assertThat(lines(
                        product.rows("show", "queues"),
                        "name",
                        "slots-used",
                        "slots-available",
                        "slots-disabled",
                        "slots-total"))
                .containsExactlyInAnyOrderElementsOf(slurm("sinfo", "-h", "-o", "%R %C")
                        .replace('/', ' ')
                        .lines()
                        .toList());
    }

    private String submit(String... options) {
        Stream<String> common = Stream.of("--parsable", "--output=/dev/null", "--chdir=/", "--wrap", "sleep 600");
        return slurm("sbatch", Stream.concat(Stream.of(options), common).toArray(String[]::new))
                .strip();
    }

    private String slurm(String command, String... arguments) {
        return Product.tool(Stream.concat(Stream.of(bed.resolve("bin").resolve(command)), Stream.of(arguments))
                .toArray());
    }

    private static List<String> lines(List<JsonNode> rows, String... columns) {
        return rows.stream()
                .map(row -> Stream.of(columns)
                        .map(column -> row.get(column).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
