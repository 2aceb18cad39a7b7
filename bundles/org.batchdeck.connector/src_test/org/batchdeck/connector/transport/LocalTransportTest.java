package org.batchdeck.connector.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalTransportTest {
    private final Transport transport = new LocalTransport(null);

    @Test
    void argumentsReachTheProgramUntouchedByAnyShell() {
        assertThat(transport.text(Call.of("printf", "%s|", "$(id)", "a b", "';\n")))
                .isEqualTo("$(id)|a b|';\n|");
    }

    @Test
    void aFailureWinsOverWhatTheParserMadeOfHalfAnAnswer() {
        Call call = Call.of("sh", "-c", "echo half; echo warning >&2; echo 'no controller' >&2; exit 1");
        assertThatThrownBy(() -> transport.read(call, output -> {
                    throw new IllegalStateException("cut short");
                }))
                .hasMessage("sh failed: no controller.");
    }

    @Test
    void aProgramThatHangsIsStoppedAtItsLimit() {
        Call call = new Call(List.of("sh", "-c", "sleep 600; true"), Map.of(), List.of(), Duration.ofSeconds(1));
        assertThatThrownBy(() -> transport.text(call)).hasMessage("sh gave no answer within 1 s.");
    }

    @Test
    void aFloodOfErrorsDoesNotBlockTheAnswer() {
        assertThat(transport.text(Call.of("sh", "-c", "head -c 2000000 /dev/zero >&2; echo done")))
                .isEqualTo("done\n");
    }

    @Test
    void clearsInheritedVariablesAndSetsItsOwn() {
        Call call = new Call(List.of("env"), Map.of("ASKED", "yes"), List.of("PAT"), Duration.ofMinutes(1));
        assertThat(transport.text(call).lines()).contains("ASKED=yes").noneMatch(line -> line.startsWith("PATH="));
    }

    @Test
    void aCommandFolderNeverFallsBackToAnotherClustersCommands(@TempDir Path bin) {
        assertThatThrownBy(() -> new LocalTransport(bin).text(Call.of("true")))
                .hasMessage("true is missing or cannot be run from " + bin + ".");
    }
}
