package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@EnabledIfEnvironmentVariable(named = SlurmOverSshTest.BED, matches = ".+", disabledReason = "the test beds need root")
@ResourceLock(SlurmOverSshTest.BED)
@ResourceLock(GridEngineOverSshTest.BED)
class MaintenanceTest {
    @TempDir
    Path folder;

    @Test
    void aSlurmWindowRebootsInBatchesAndResumesOnlyWhatItDrained() {
        Operator root = connect(SlurmOverSshTest.BED);
        root.ask("scontrol", "update", "nodename=c0003", "state=drain", "reason=bad fan");
        String job = root.as(
                        "alice",
                        "sbatch",
                        "--parsable",
                        "--requeue",
                        "-w",
                        "c0001",
                        "-t",
                        "600",
                        "--wrap",
                        "while [ ! -e stop-$SLURM_JOB_ID ]; do sleep 0.2; done; rm stop-$SLURM_JOB_ID; exit 1")
                .succeeded()
                .out()
                .strip();
        try {
            Product.until(
                    "the job",
                    () -> root.ask("squeue", "-h", "-j", job, "-o", "%T").equals("RUNNING"));
            root.does(
                    "maintenance",
                    "plan",
                    "kernel",
                    "--hosts",
                    "c[0001-0003]",
                    "--start",
                    "+1h",
                    "--duration",
                    "2h",
                    "--batch",
                    1,
                    "--purpose",
                    "a new kernel");
            assertThat(root.ask("scontrol", "show", "reservation", "kernel")).contains("MAINT", "Nodes=c[0001-0003]");
            assertThat(root.product()
                            .run("maintenance", "notice", "kernel")
                            .succeeded()
                            .out())
                    .contains("Bcc: alice\n", "a new kernel");
            root.does("maintenance", "drain", "kernel");
            assertThat(stages(root)).containsExactly("finishing-jobs", "drained", "out-already");

            root.ask("touch", "stop-" + job);
            Product.until(
                    "its failure",
                    () -> root.ask("sacct", "-Xn", "-j", job, "-o", "state").equals("FAILED"));
            assertThat(root.does("node", "requeue-killed", "c0001")).isEqualTo(job);
            assertThat(root.ask("squeue", "-h", "-j", job, "-o", "%T")).isEqualTo("PENDING");
            root.ask("scancel", job);

            assertThat(root.product()
                            .run("maintenance", "reboot", "kernel", "--all", "--yes")
                            .succeeded()
                            .err())
                    .contains("2 nodes came back")
                    .doesNotContain("2 rebooting");
            assertThat(stages(root)).containsExactly("rebooted", "rebooted", "out-already");
            root.does("maintenance", "finish", "kernel");
            assertThat(root.ask("sinfo", "-hR", "-o", "%N %E")).isEqualTo("c0003 bad fan");
            assertThat(root.ask("scontrol", "show", "reservation")).doesNotContain("kernel");
            assertThat(root.product().rows("show", "maintenance")).isEmpty();
        } finally {
            root.ask("scancel", job);
            root.ask("scontrol", "delete", "reservation=kernel");
            Stream.of("c0001", "c0002", "c0003")
                    .forEach(node -> root.ask("scontrol", "update", "nodename=" + node, "state=resume"));
        }
    }

    @Test
    void aGridEngineWindowKnowsItsNodesByTheReasonThatBatchdeckKeeps() {
        Operator root = connect(GridEngineOverSshTest.BED);
        root.ask("qmod", "-d", "*@n1");
        try {
            root.does("maintenance", "plan", "kernel", "--hosts", "n[1-2]", "--duration", "2h", "--no-reservation");
            root.does("maintenance", "drain", "kernel");
            assertThat(stages(root)).containsExactly("out-already", "drained");
            root.does("maintenance", "finish", "kernel");
            assertThat(root.ask("qselect", "-qs", "d").lines()).containsExactlyInAnyOrder("all.q@n1", "short.q@n1");
        } finally {
            root.ask("qmod", "-e", "*");
        }
    }

    private Operator connect(String variable) {
        Path bed = Path.of(System.getenv(variable));
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--bin", bed.resolve("bin")).succeeded();
        return new Operator(product, bed, "root");
    }

    private static Stream<String> stages(Operator root) {
        return root.product().rows("show", "maintenance-nodes", "--set", "name=kernel").stream()
                .map(row -> row.get("stage").asText());
    }
}
