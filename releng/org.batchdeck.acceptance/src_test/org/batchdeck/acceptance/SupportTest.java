package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(named = SlurmOverSshTest.BED, matches = ".+", disabledReason = "the test beds need root")
class SupportTest {
    /** The real Slurm, but for an sdiag that also prints secrets, and an sprio that fails with one. */
    @Test
    void aBundleAndTheLogHoldWhatWasRunAndNoSecret(@TempDir Path folder) throws IOException {
        Path real = Path.of(System.getenv(SlurmOverSshTest.BED), "bin");
        Path bin = Files.createDirectory(folder.resolve("bin"));
        for (String name : List.of("scontrol", "squeue", "sinfo", "sacctmgr", "id")) {
            script(bin.resolve(name), "exec " + real.resolve(name) + " \"$@\"");
        }
        script(
                bin.resolve("sdiag"),
                real.resolve("sdiag")
                        + "\necho 'StoragePass = hunter2 a\nat https://ana:hunter2@db/ SLURM_JWT=hunter2\n-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----'");
        script(bin.resolve("sprio"), "echo 'refused token=hunter2' >&2; exit 1");
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--scheduler", "slurm", "--bin", bin)
                .succeeded();
        assertThat(product.rows("log", "level", "trace", "org.batchdeck.cli=off"))
                .hasSize(2);
        product.run("show", "priorities");
        assertThat(product.rows("show", "scheduler-calls"))
                .anyMatch(row -> row.get("id").asText().equals("type REQUEST_PING")
                        && row.get("calls").asInt() > 0);

        Path file = folder.resolve("bed.zip");
        Object[] bundle = {
            "support-bundle",
            file,
            "--only",
            "batchdeck,scheduler,workload,tables/scheduler-health",
            "--skip",
            "scheduler/log"
        };
        assertThat(product.run(bundle).succeeded().err()).contains("of which 1 failed");
        Map<String, String> texts = new HashMap<>();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                texts.put(
                        entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        assertThat(texts).doesNotContainKey("scheduler/log.txt").allSatisfy((name, text) -> {
            assertThat(text).as(name).doesNotContain("hunter2");
            assertThat(texts.get("contents.txt") + "contents.txt").contains(name);
        });
        assertThat(texts.get("scheduler/statistics.txt")).contains("Server thread count", "https://[removed]@db/");
        assertThat(texts.get("tables/scheduler-health.txt")).contains("Controller: Threads,threads");
        assertThat(texts.get("batchdeck/versions.txt")).contains("org.batchdeck.diagnostics", "java.version");
        assertThat(texts.get("batchdeck/log.txt"))
                .contains("bed: sdiag ended with 0")
                .doesNotContain("org.batchdeck.cli");
        assertThat(folder.resolve("the home/logs/batchdeck-0-0.log"))
                .content()
                .contains("token=[removed]")
                .doesNotContain("hunter2");
        product.run(bundle).refused(2, "exists already");
        product.run("support-bundle", file, "--only", "nothing").refused(2, "There is no check");
    }

    private static void script(Path file, String text) throws IOException {
        assertThat(Files.writeString(file, "#!/bin/sh\n" + text + "\n").toFile().setExecutable(true))
                .isTrue();
    }
}
