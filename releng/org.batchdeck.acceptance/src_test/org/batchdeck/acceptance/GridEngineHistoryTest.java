package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_GRIDENGINE_BED",
        matches = ".+",
        disabledReason = "the Grid Engine test bed needs root")
@ResourceLock(GridEngineOverSshTest.BED)
class GridEngineHistoryTest {
    private final Path bed = Path.of(System.getenv("BATCHDECK_GRIDENGINE_BED"));
    private final Path bin = bed.resolve("bin");
    private final Path file = bed.resolve("root/default/common/accounting");

    @Test
    void collectedTotalsAreTheAccountingFilesAndAnImportAddsNothing(@TempDir Path folder) throws IOException {
        String id = Product.tool(
                        "env",
                        "BED_USER=alice",
                        bin.resolve("qsub"),
                        "-terse",
                        "-b",
                        "y",
                        "-j",
                        "y",
                        "-o",
                        "/dev/null",
                        "-pe",
                        "smp",
                        "3",
                        "sleep",
                        "1")
                .strip();
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--scheduler", "gridengine", "--bin", bin, "--no-check")
                .succeeded();
        Product.until(
                "the record", () -> Files.exists(file) && Files.readString(file).contains(":sleep:" + id + ":"));
        Product.until(
                "no job to run",
                () -> Product.tool(bin.resolve("qstat"), "-u", "*", "-s", "rs").isBlank());
        Object[] totals = {"stats", "--metric", "jobs,core-seconds"};

        JsonNode collected = product.row(totals);

        assertThat(collected.get("core-seconds").asText())
                .isEqualTo(
                        Product.tool("awk", "-F:", "!/^#/ && $10 { sum += ($11 - $10) * $35 } END { print sum }", file)
                                .strip());
        product.run("import", file, "--cluster", "bed").succeeded();
        assertThat(product.row(totals)).isEqualTo(collected);
    }
}
