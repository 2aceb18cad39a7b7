package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfEnvironmentVariable(
        named = SlurmOverSshTest.BED,
        matches = ".+",
        disabledReason = "the Slurm test bed needs root")
@ResourceLock(SlurmOverSshTest.BED)
class SlurmOverSshTest {
    static final String BED = "BATCHDECK_SLURM_BED";

    @TempDir
    Path folder;

    private LoginNode login;
    private Operator operator;

    @BeforeEach
    void startSshd() throws IOException {
        login = new LoginNode(folder);
    }

    @AfterEach
    void tidy() {
        login.close();
        operator.ask("scancel", "--user=alice");
        operator.ask("scontrol", "delete", "reservation=over-ssh");
        Product.until(
                "an empty queue",
                () -> operator.ask("squeue", "-h", "--user=alice").isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"root", "alice"})
    void everyActionArrivesOrIsReportedAsRefused(String user) throws Exception {
        operator = Operator.connect(login, folder, BED, user);
        Path script = operator.script("trap 'echo \"got $1\"' USR1; echo ready; while :; do sleep 1; done");
        String busy = operator.as(
                        "alice",
                        "sbatch",
                        "--parsable",
                        "-N2",
                        "--requeue",
                        "-t9",
                        "-o",
                        script + ".out",
                        script,
                        Operator.AWKWARD)
                .succeeded()
                .out()
                .strip();

        String waiting = operator.does(
                "job", "submit", "--user", "alice", "--name=" + Operator.AWKWARD, "--start", "+9h", script);
        assertThat(field(waiting, "%u %T %j")).isEqualTo("alice PENDING " + Operator.AWKWARD);
        String behind = operator.as("alice", "sbatch", "--parsable", "--nice=50", "--begin=now+9hours", script)
                .succeeded()
                .out()
                .strip();
        operator.triesAsAdministrator(
                () -> Long.parseLong(field(behind, "%Q")) > Long.parseLong(field(waiting, "%Q")),
                "job",
                "run-next",
                behind);
        operator.does("job", "hold", waiting);
        assertThat(field(waiting, "%Q")).isEqualTo("0");
        operator.does("job", "release", waiting);
        assertThat(field(waiting, "%Q")).isNotEqualTo("0");
        operator.does(
                "job",
                "modify",
                waiting,
                "--limit",
                "7m",
                "--qos",
                "low",
                "--queue",
                "debug",
                "--comment=" + Operator.AWKWARD + "\nmore");
        assertThat(field(waiting, "%l %q %P %k")).isEqualTo("7:00 low debug " + Operator.AWKWARD + "\nmore");
        operator.triesAsAdministrator(
                () -> field(waiting, "%Q").equals("999999"), "job", "modify", waiting, "--priority", 999_999);

        Product.until(
                "the job",
                () -> Files.exists(Path.of(script + ".out"))
                        && Files.readString(Path.of(script + ".out")).contains("ready"));
        operator.does("job", "signal", busy, "--signal", "USR1");
        Product.until(
                "the signal", () -> Files.readString(Path.of(script + ".out")).contains("got " + Operator.AWKWARD));
        assertThat(operator.product().run("job", "output", busy).succeeded().out())
                .contains("got " + Operator.AWKWARD);
        operator.triesAsAdministrator(() -> field(busy, "%T").equals("SUSPENDED"), "job", "suspend", busy);
        operator.ask("scontrol", "suspend", busy);
        operator.triesAsAdministrator(() -> field(busy, "%T").equals("RUNNING"), "job", "resume", busy);
        operator.ask("scontrol", "resume", busy);
        operator.does(
                "job",
                "modify",
                busy,
                "--release-nodes",
                operator.ask("scontrol", "show", "hostnames", field(busy, "%N"))
                        .lines()
                        .toList()
                        .getLast());
        assertThat(field(busy, "%D")).isEqualTo("1");
        operator.does("job", "requeue", busy);
        assertThat(operator.ask("scontrol", "show", "job", busy)).contains("Restarts=1");
        operator.does("job", "cancel", busy, waiting);
        assertThat(field(waiting, "%T")).isEqualTo("CANCELLED");

        reserve();
    }

    private void reserve() throws Exception {
        operator.triesAsAdministrator(
                () -> reservation().contains("Users=alice"),
                "reservation",
                "create",
                "over-ssh",
                "--start",
                "+1d",
                "--duration",
                "2h",
                "--hosts",
                "c0001",
                "--users",
                "alice");
        operator.ask(
                "scontrol",
                "create",
                "reservation=over-ssh",
                "start=now+1days",
                "duration=120",
                "nodes=c0001",
                "users=alice");
        operator.triesAsAdministrator(
                () -> reservation().contains("Duration=03:00:00"),
                "reservation",
                "modify",
                "over-ssh",
                "--duration",
                "3h");
        operator.triesAsAdministrator(() -> !reservation().contains("Users="), "reservation", "delete", "over-ssh");
    }

    @Test
    void killingSshdDuringAChangeLeavesItsOutcomeUnknownAndNothingIsRepeated() throws Exception {
        operator = Operator.connect(login, folder, BED, "root");
        String id = operator.as("alice", "sbatch", "--parsable", "--begin=now+9hours", "--wrap", "true")
                .succeeded()
                .out()
                .strip();
        Path bin = folder.resolve("bin");
        Path calls = folder.resolve("calls");
        Product.tool("cp", "-r", operator.bed().resolve("bin"), bin);
        Files.writeString(bin.resolve("scontrol"), """
                #!/bin/sh
                [ "$1" != hold ] || { echo >>%s; sleep 5; }
                exec %s/bin/scontrol "$@"
                """.formatted(calls, operator.bed()));
        operator.product().run("cluster", "edit", "bed", "--bin", bin).succeeded();

        CompletableFuture<Product.Run> holding =
                CompletableFuture.supplyAsync(() -> operator.product().run("job", "hold", id, "--yes"));
        Product.until("the command", () -> Files.exists(calls));
        login.close();

        assertThat(holding.get().out()).contains("outcome-unknown");
        assertThat(holding.get().status()).isOne();
        assertThat(calls).hasContent("\n");
        assertThat(operator.product().row("show", "audit").get("outcome").asText())
                .isEqualTo("1 outcome unknown");
    }

    private String field(String id, String format) {
        return operator.ask("squeue", "-h", "-t", "all", "-j", id, "-o", format);
    }

    private String reservation() {
        return operator.ask("scontrol", "show", "reservation", "over-ssh");
    }
}
