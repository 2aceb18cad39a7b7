package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@EnabledIfEnvironmentVariable(
        named = SlurmOverSshTest.BED,
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
@ResourceLock(SlurmOverSshTest.BED)
class AgentTest {
    private static final int JOBS = 20_000;

    @TempDir
    Path folder;

    private final Random random = new Random(4);
    private final Path bed = Path.of(System.getenv(SlurmOverSshTest.BED));

    @Test
    void killsAtAnyMomentChangeNoTotalAndFailNoQuestion() throws Exception {
        Product calm = connected("calm");
        Product killed = connected("killed");
        String name = "agent-" + UUID.randomUUID();
        Operator operator = new Operator(calm, bed, "root");
        operator.as("alice", "sbatch", "--wait", "--array=1-3", "-J", name, "--wrap", "sleep 1")
                .succeeded();
        Product.until(
                "the accounting",
                () -> operator.ask("sacct", "-aXn", "--name", name, "-o", "state")
                        .matches("(COMPLETED\\s*){3}"));
        Object[] importing = {"import", Logs.write(folder.resolve("sacct.txt"), 1, JOBS), "--cluster", "bed"};
        Object[] collecting = {"agent", "--once"};
        long importTook = millis(calm, importing);
        long agentTook = millis(calm, collecting);

        // It follows the same files, and so only reads them.
        Product reader = connected("reader", "--team", killed.home());
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<List<Long>> seen = CompletableFuture.supplyAsync(() -> {
            List<Long> counts = new ArrayList<>();
            while (!done.get()) {
                counts.add(totals(reader).getOrDefault("run", List.of(0L)).getFirst());
            }
            return counts;
        });
        try {
            for (int round = 0; round < 2; round++) {
                killDuring(killed, agentTook, collecting);
                killDuring(killed, importTook, importing);
            }
            killed.run(importing).succeeded();
            killed.run(collecting).succeeded();
        } finally {
            done.set(true);
        }

        assertThat(seen.get()).isNotEmpty().isSubsetOf(0L, (long) JOBS);
        Map<String, List<Long>> expected = totals(calm);
        assertThat(expected.get(name).getFirst()).isEqualTo(3);
        assertThat(totals(killed))
                .containsEntry(name, expected.get(name))
                .containsEntry("run", List.of((long) JOBS, JOBS * Logs.CORE_SECONDS_EACH));
        killed.run("store", "check").succeeded();
    }

    @Test
    void aRunningAgentTakesOnANewClusterOutlastsItsOutageAndStopsOnASignal() throws Exception {
        Product product = Product.in(folder);
        Path log = folder.resolve("agent.log");
        Process agent = product.command("agent").redirectError(log.toFile()).start();
        try {
            Product.until("its start", () -> Files.readString(log).contains("has started"));
            product.run("cluster", "add", "gone", "--scheduler", "slurm", "--bin", folder, "--no-check")
                    .succeeded();
            Product.until("a failure", () -> Files.readString(log).contains("gone collect"));
            agent.destroy();

            assertThat(agent.waitFor()).isZero();
        } finally {
            agent.destroyForcibly();
        }
        assertThat(Files.readString(log)).endsWith("The agent has stopped.\n").doesNotContain("demo collect");
        assertThat(product.rows("show", "collections", "--filter", "task:collect")
                        .getLast()
                        .get("failure")
                        .asText())
                .contains("is missing or cannot be run");
    }

    @Test
    void aLaptopMirrorsTheAgentOverSshAndSendsItsChangesThere() throws Exception {
        Product agent = connected("agent");
        agent.run("import", Logs.write(folder.resolve("sacct.txt"), 1, 100), "--cluster", "bed")
                .succeeded();
        agent.run("agent", "--once").succeeded();
        Path data = agent.stored().keySet().stream()
                .filter(file -> file.getFileName().toString().startsWith("jobs-2026-01"))
                .findAny()
                .orElseThrow();
        byte[] sound = Files.readAllBytes(data);
        try (LoginNode login = new LoginNode(folder)) {
            Product laptop = login.on(connected(
                    "laptop",
                    "--team",
                    agent.home(),
                    "--team-ssh",
                    "login",
                    "--team-program",
                    agent.install().resolve("batchdeck")));
            byte[] damaged = sound.clone();
            damaged[damaged.length / 2] ^= 1;
            Files.write(data, damaged);
            assertThat(laptop.run("stats", "--metric", "jobs").err())
                    .contains("does not match its checksum", "no history yet");

            Files.write(data, sound);
            assertThat(totals(laptop)).containsEntry("run", List.of(100L, 100 * Logs.CORE_SECONDS_EACH));

            laptop.run("outline", "folder", "/srv/it's ours", "--yes").succeeded();
            assertThat(agent.home().resolve("state/bed")).isDirectoryContaining(AgentTest::namesOurFolder);
            laptop.run("import", folder.resolve("sacct.txt"), "--cluster", "bed")
                    .refused(1, "is a mirror");

            laptop.run("cluster", "edit", "bed", "--bin", folder, "--no-check").succeeded();
            assertThat(laptop.rows("show", "nodes")).hasSize(4);
        }
    }

    private Product connected(String home, Object... options) {
        Product product = new Product(Product.BUILT, folder.resolve(home + "'s home"));
        product.run(Stream.concat(
                                Stream.of(
                                        "cluster",
                                        "add",
                                        "bed",
                                        "--scheduler",
                                        "slurm",
                                        "--no-check",
                                        "--bin",
                                        bed.resolve("bin")),
                                Stream.of(options))
                        .toArray())
                .succeeded();
        return product;
    }

    /** The first half of a run is the start of Java. */
    private void killDuring(Product product, long millis, Object... arguments) throws Exception {
        Process process = product.command(arguments)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        process.waitFor((long) (millis * random.nextDouble(0.5, 1.2)), TimeUnit.MILLISECONDS);
        process.destroyForcibly().waitFor();
    }

    private static long millis(Product product, Object... arguments) {
        long began = System.nanoTime();
        product.runAlone(arguments).succeeded();
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
    }

    /** Jobs and core-seconds, by job name. */
    private static Map<String, List<Long>> totals(Product product) {
        return product.rows("stats", "--metric", "jobs,core-seconds", "--by", "name").stream()
                .collect(Collectors.toMap(
                        row -> row.get("name").asText(),
                        row -> List.of(
                                row.get("jobs").asLong(),
                                row.get("core-seconds").asLong())));
    }

    private static boolean namesOurFolder(Path file) {
        try {
            return file.toString().endsWith(".json") && Files.readString(file).contains("/srv/it's ours");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
