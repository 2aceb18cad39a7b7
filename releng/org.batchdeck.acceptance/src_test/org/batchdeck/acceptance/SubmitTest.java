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

@ResourceLock(SlurmOverSshTest.BED)
class SubmitTest {
    @TempDir
    Path folder;

    @Test
    void anOutlineIsSubmittedToTheDemoWithOptionsOverridingIt() {
        Product product = Product.in(folder);
        product.run("outline", "save", "small", "--name", "first", "--cores", "2", "--hold", "run.sh")
                .succeeded();
        product.run("outline", "save", "small", "other.sh").refused(2, "--replace");
        String id = product.row(
                        "job",
                        "submit",
                        "--outline",
                        "small",
                        "--name",
                        "-x '$(id)'",
                        "--sample-every",
                        "1m30s",
                        "--yes")
                .get("item")
                .asText();
        JsonNode job = product.row("show", "jobs", "--filter", "id:" + id);
        assertThat(job.get("name").asText()).isEqualTo("-x '$(id)'");
        assertThat(job.get("eligibility").asText()).isEqualTo("held");
        assertThat(product.row("job", "modify", id, "--sample-every", "90s", "--yes")
                        .get("result")
                        .asText())
                .isEqualTo("unchanged");
        assertThat(product.run("job", "metrics", id).succeeded().err()).contains("has not started");
        assertThat(product.rows("show", "start-estimates", "--set", "cores=1,999999"))
                .map(row -> row.get("start").isNull())
                .containsExactly(false, true);
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "BATCHDECK_SLURM_BED",
            matches = ".+",
            disabledReason = "the Slurm test bed needs root")
    void aSharedOutlineIsAuditedAndItsPathsStartAtTheCurrentFolder() throws IOException {
        Path bin = Path.of(System.getenv("BATCHDECK_SLURM_BED"), "bin");
        Path team = folder.resolve("team");
        Path script = Files.writeString(folder.resolve("run.sh"), "#!/bin/sh\n");
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--scheduler", "slurm", "--bin", bin)
                .succeeded();
        product.run("outline", "folder", team, "--yes").succeeded();
        assertThat(product.row(
                                "outline",
                                "save",
                                "shared/night",
                                "--hold",
                                "--restartable",
                                "no",
                                "--output",
                                "out.txt",
                                "run.sh",
                                "--yes")
                        .get("result")
                        .asText())
                .isEqualTo("done");
        Product.Run run = Product.finish(
                product.command("job", "submit", "--outline", "shared/night", "--yes", "--format", "json")
                        .directory(folder.toFile()));
        String id = Product.rowsOf(run.succeeded().out()).getFirst().get("item").asText();
        try {
            assertThat(Product.tool(bin.resolve("scontrol"), "show", "job", id))
                    .contains("Command=" + script, "StdOut=" + folder.resolve("out.txt"), "Requeue=0", "JobHeld");
        } finally {
            Product.tool(bin.resolve("scancel"), id);
        }
        assertThat(product.rows("show", "audit")).hasSize(3);
        product.run("cluster", "edit", "bed", "--mode", "read-only").succeeded();
        product.run("outline", "remove", "shared/night", "--yes").refused(1, "read-only");
        assertThat(team.resolve("night.json")).content().contains("\"out.txt\"");
    }
}
