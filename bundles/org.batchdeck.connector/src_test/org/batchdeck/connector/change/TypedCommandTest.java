package org.batchdeck.connector.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Journal;
import org.batchdeck.connector.cluster.Pace;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedCommandTest {
    private Rig rig;

    @BeforeEach
    void connect(@TempDir Path folder) {
        rig = Rig.in(folder);
    }

    @Test
    void wordsArriveUnchangedAndTheRunIsLogged() {
        Outcome outcome = run("printf %s, 'a | $(b)' \"c;d\" e\\>f n[1-2] x#y *", false);
        assertThat(outcome.printed().getFirst().out()).isEqualTo("a | $(b),c;d,e>f,n[1-2],x#y,*,");
        assertThat(rig.log("here").value(0, "outcome")).isEqualTo("1 sent");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a | b", "a>b", "a; b", "a && b", "a $HOME", "a \"$(b)\"", "a `b`", "a 1 # 2", "a ~/b", "a \\\nb"
            })
    void whatOnlyAShellWouldUnderstandIsRefused(String line) {
        assertThatThrownBy(() -> TypedCommand.of(line, false)).hasMessageStartingWith("No shell reads this line");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "a 'b", "A=b c", "-a", "''", "sudo a"})
    void whatIsNoCommandIsRefused(String line) {
        assertThatThrownBy(() -> TypedCommand.of(line, false)).isInstanceOf(Fault.class);
    }

    @Test
    void aFailedCommandStopsThoseAfterIt() {
        assertThat(run("false\necho later", false).summary()).isEqualTo("1 failed, 1 not run");
    }

    @Test
    void thePrefixIsUsedOnlyByChoice() {
        rig.clusters().edit(new Profile("here", "plain", null, Mode.CONFIRM, null, false, null, "env WHO=boss"));
        assertThat(run("printenv WHO", true).printed().getFirst().out()).isEqualTo("boss\n");
        assertThat(run("printenv WHO", false).succeeded()).isFalse();
    }

    @Test
    void aReadOnlyConnectionRunsNone() {
        rig.clusters().edit(here().profile().with(Mode.READ_ONLY));
        assertThatThrownBy(() -> run("true", false)).hasMessageContaining("read-only");
        assertThat(here().journal().entries()).isEmpty();
    }

    @Test
    void theJournalKeepsWholeOutputAndSaysWhenItDoesNot() {
        run("seq 5000", false);
        for (int round = 0; round < 10; round++) {
            here().machine().orElseThrow().text(Call.of("seq", "150000"));
        }
        List<Journal.Entry> entries = here().journal().entries();
        assertThat(entries.getFirst().out()).endsWith("\n150000");
        assertThat(entries.getLast().out()).endsWith("\n5000");
        assertThat(entries).extracting(Journal.Entry::whole).startsWith(true).endsWith(false, true);
    }

    @Test
    void aSlowReadCanBeStoppedAndItsThreadGoesOn() {
        Cluster cluster = here();
        Transport machine = cluster.machine().orElseThrow();
        Thread.ofPlatform().start(() -> {
            while (cluster.journal().underWay().isEmpty()) {
                Thread.yield();
            }
            cluster.journal().underWay().getFirst().stop();
        });
        assertThatThrownBy(() -> machine.text(Call.of("sleep", "100"))).hasMessageContaining("cancelled");
        assertThat(machine.text(Call.of("echo", "on"))).isEqualTo("on\n");
    }

    @Test
    void thePreferredTimeLimitHoldsInALaterProcess() {
        rig.clusters().setPace(new Pace(null, 600L));
        Transport machine = rig.restarted().clusters().get("here").machine().orElseThrow();
        assertThat(machine.ask(new Call(List.of("sleep", "0.2"), Map.of(), List.of(), Duration.ofMillis(1)))
                        .status())
                .isZero();
    }

    private Cluster here() {
        return rig.clusters().get("here");
    }

    private Outcome run(String text, boolean privileged) {
        return rig.changes().apply(rig.changes().preview(here(), TypedCommand.of(text, privileged)), true);
    }
}
