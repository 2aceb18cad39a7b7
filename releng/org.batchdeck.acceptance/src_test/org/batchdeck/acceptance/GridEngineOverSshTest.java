package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfEnvironmentVariable(
        named = GridEngineOverSshTest.BED,
        matches = ".+",
        disabledReason = "the Grid Engine test bed needs root")
@ResourceLock(GridEngineOverSshTest.BED)
class GridEngineOverSshTest {
    static final String BED = "BATCHDECK_GRIDENGINE_BED";

    @TempDir
    Path folder;

    private Operator operator;

    @AfterEach
    void tidy() {
        operator.ask("qdel", "-u", "*");
        operator.ask("qrdel", "over-ssh");
    }

    @ParameterizedTest
    @ValueSource(strings = {"root", "alice"})
    void everyActionArrivesOrIsReportedAsRefused(String user) throws Exception {
        try (LoginNode login = new LoginNode(folder)) {
            operator = Operator.connect(login, folder, BED, user);
            Path script = operator.script("exec sleep 600");
            String busy = qsub("-r", "y", script);

            // Grid Engine runs no job of root's.
            String waiting = operator.isRoot()
                    ? qsub("-a", "203712310000", script)
                    : operator.does("job", "submit", "--start", "+9h", script);
            assertThat(state(waiting)).isEqualTo("qw");
            operator.does("job", "hold", waiting);
            assertThat(state(waiting)).isEqualTo("hqw");
            operator.does("job", "release", waiting);
            assertThat(state(waiting)).isEqualTo("qw");
            operator.does(
                    "job", "modify", waiting, "--limit", "7m", "--queue", "short.q", "--comment=" + Operator.AWKWARD);
            assertThat(operator.ask("qstat", "-j", waiting)).contains("h_rt=420", "short.q", Operator.AWKWARD);
            operator.triesAsAdministrator(
                    () -> operator.ask("qstat", "-j", waiting).matches("(?s).*priority: +9\n.*"),
                    "job",
                    "modify",
                    waiting,
                    "--priority",
                    9);

            Product.until("the job", () -> state(busy).equals("r"));
            operator.does("job", "suspend", busy);
            assertThat(state(busy)).isEqualTo("s");
            operator.does("job", "resume", busy);
            assertThat(state(busy)).isEqualTo("r");
            operator.does("job", "requeue", busy);
            assertThat(state(busy)).startsWith("R");
            operator.does("job", "cancel", busy, waiting);
            assertThat(state(waiting)).isEmpty();

            String id = operator.does(
                    "reservation",
                    "create",
                    "over-ssh",
                    "--start",
                    "+1d",
                    "--duration",
                    "2h",
                    "--hosts",
                    "n2",
                    "--users",
                    "bob");
            assertThat(operator.ask("qrstat", "-ar", id)).contains("over-ssh", "02:00:00", "@n2", "bob");
            operator.does("reservation", "delete", id);
            assertThat(operator.ask("qrstat", "-u", "*")).doesNotContain("over-ssh");
        }
    }

    private String qsub(Object... arguments) {
        return operator.as(
                        "alice",
                        Stream.concat(Stream.of("qsub", "-terse"), Stream.of(arguments))
                                .toArray())
                .succeeded()
                .out()
                .strip();
    }

    private String state(String id) {
        return operator.ask("qstat", "-u", "*")
                .lines()
                .map(line -> line.strip().split("\\s+"))
                .filter(cells -> cells[0].equals(id))
                .map(cells -> cells[4])
                .findFirst()
                .orElse("");
    }
}
