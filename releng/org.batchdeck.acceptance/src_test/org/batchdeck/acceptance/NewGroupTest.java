package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@EnabledIfEnvironmentVariable(named = SlurmOverSshTest.BED, matches = ".+", disabledReason = "the test beds need root")
@ResourceLock(SlurmOverSshTest.BED)
@ResourceLock(GridEngineOverSshTest.BED)
class NewGroupTest {
    @TempDir
    Path folder;

    @Test
    void onSlurm() throws IOException {
        Operator root = connect(SlurmOverSshTest.BED);
        Supplier<String> seen = () -> root.ask("sacctmgr", "-nP", "show", "assoc", "format=account,user,share");
        enrolsAndUndoes(root, "batch", seen, "optics||7", "optics|alice|", "optics|daemon|", "optics|bob|4");
    }

    @Test
    void onGridEngine() throws IOException {
        Operator root = connect(GridEngineOverSshTest.BED);
        Supplier<String> seen = () -> root.ask("qconf", "-sprj", "optics")
                + root.ask("qconf", "-su", "batchdeck_project.optics")
                + root.ask("qconf", "-suser", "daemon");
        enrolsAndUndoes(root, "all.q", seen, "fshare 7", "alice", "bob", "default_project optics");
    }

    private void enrolsAndUndoes(Operator root, String openQueue, Supplier<String> seen, String... expected)
            throws IOException {
        String before = seen.get();
        Product product = root.product();
        assertThat(product.run(
                                "credential",
                                "new-group",
                                "optics",
                                "--users",
                                "alice,daemon",
                                "--share",
                                7,
                                "--queues",
                                openQueue,
                                "--yes")
                        .succeeded()
                        .err())
                .contains("left as it is");
        Product.Run read = product.run(
                "credential",
                "import",
                Files.writeString(
                        folder.resolve("users.csv"),
                        "user;account;share\r\nbob;optics;" + (openQueue.equals("batch") ? "4" : "")
                                + "\r\nghost;optics;\r\n"),
                "--yes");
        String after = seen.get();
        product.rows("show", "audit")
                .forEach(change ->
                        product.run("undo", change.get("id").asText(), "--yes").succeeded());

        assertThat(read.status()).as(read.err()).isEqualTo(3);
        assertThat(read.err()).contains("line 3: Cluster bed has no login ghost.");
        assertThat(after).contains(expected);
        assertThat(seen.get()).isEqualTo(before);
    }

    private Operator connect(String variable) {
        Path bed = Path.of(System.getenv(variable));
        Product product = Product.in(folder);
        product.run("cluster", "add", "bed", "--bin", bed.resolve("bin")).succeeded();
        return new Operator(product, bed, "root");
    }
}
