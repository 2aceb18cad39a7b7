package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@EnabledIfEnvironmentVariable(
        named = SlurmOverSshTest.BED,
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
@ResourceLock(SlurmOverSshTest.BED)
class RoleTest {
    @TempDir
    Path folder;

    @Test
    void aRoleRefusesWhatTheSchedulerWouldAllow() {
        Path bed = Path.of(System.getenv(SlurmOverSshTest.BED));
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--bin", bed.resolve("bin")).succeeded();
        Operator root = new Operator(product, bed, "root");
        String own = root.ask("sbatch", "--parsable", "--begin=now+9hours", "--wrap", "true");
        String others = root.as("alice", "sbatch", "--parsable", "--begin=now+9hours", "--wrap", "true")
                .out()
                .strip();
        try {
            product.run("role", "assign", "viewer", "*", "--yes").refused(1, "first name an administrator");
            root.does("role", "modify", "trusted-user", "--allow", "roles");
            root.does("role", "assign", "trusted-user", "root");
            root.does("job", "hold", own);
            product.run("job", "hold", others, "--yes").refused(1, "lacks the permission all-jobs");
            product.run("job", "run-next", own, "--yes").refused(1, "job-priority");
            product.run("node", "drain", "c0001", "--yes").refused(1, "the permission nodes");
            product.run("queue", "close", "debug", "--yes").refused(1, "queue-state");
            assertThat(root.ask("squeue", "-h", "-j", others, "-o", "%Q")).isNotEqualTo("0");

            root.does("role", "modify", "trusted-user", "--allow", "queue-state,all-jobs");
            root.does("job", "hold", others);
            product.run("queue", "modify", "debug", "--limit", "1h", "--yes").refused(1, "configuration");
            root.does("role", "assign", "viewer", "root");
            product.run("role", "assign", "none", "root", "--yes").refused(1, "the permission roles");
            product.run("undo", "--yes").refused(1, "the permission roles");
            assertThat(product.rows("show", "roles"))
                    .extracting(row ->
                            row.get("holder").asText() + " " + row.get("role").asText())
                    .contains("* administrator", "root viewer");
        } finally {
            root.ask("scancel", own, others);
        }
    }
}
