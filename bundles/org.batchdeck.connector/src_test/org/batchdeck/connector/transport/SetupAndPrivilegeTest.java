package org.batchdeck.connector.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetupAndPrivilegeTest {
    /** Acts as sudo 1.9 does: it clears the environment, and wants a password if the file "password" holds one. */
    private static final String SUDO = """
            #!/bin/sh
            cd "${0%/*}"
            echo "$*" >>arguments
            while :; do case $1 in -n) quiet=1 ;; -k | -S) ;; -p) prompt=$2; shift ;; -u) shift ;; *) break ;; esac; shift; done
            if [ -e password ]; then
              [ "$quiet" ] && echo 'sudo: a password is required' >&2 && exit 1
              printf %s "$prompt" >&2
              IFS= read -r given
              printf '%s\\n' "$given" >>given
              [ "$given" != "$(cat password)" ] && printf 'Sorry, try again.\\n%s' "$prompt" >&2 && exit 1
            fi
            exec env -i RAISED=yes "$@"
            """;

    private static final Call ENV =
            new Call(List.of("env"), Map.of("ASKED", "a b"), List.of(), Duration.ofMinutes(1), true);

    @TempDir
    Path folder;

    private Laptop laptop;
    private Transport transport;

    @BeforeEach
    void start() throws IOException {
        laptop = new Laptop(folder);
        Files.writeString(folder.resolve("sudo"), SUDO).toFile().setExecutable(true);
        transport = open(null, folder + "/sudo -u slurm");
    }

    @AfterEach
    void stop() {
        transport.close();
    }

    @Test
    void theSetUpStepRunsOnceAndItsNoiseIsDropped() throws IOException {
        try (Transport prepared = open("echo loading\necho once >>" + folder + "/runs; export CELL='a b'", null)) {
            assertThat(prepared.text(Call.of("printenv", "CELL"))).isEqualTo("a b\n");
            assertThat(prepared.text(Call.of("cat", folder + "/runs"))).isEqualTo("once\n");
        }
    }

    @Test
    void afterAFailedSetUpStepNothingRuns() {
        try (Transport prepared = open("echo 'no such module' >&2; false", null)) {
            assertThatThrownBy(() -> prepared.run(Call.of("touch", folder + "/ran")))
                    .isInstanceOf(Fault.class)
                    .hasMessage("The set-up step failed: no such module.");
        }
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void onlyPrivilegedCallsGetThePrefixAndTheyKeepTheirClusterAndSettings() {
        try (Transport prepared = open("export CELL=north OTHER=1", folder + "/sudo")) {
            assertThat(prepared.text(ENV).lines()).containsExactly("RAISED=yes", "CELL=north", "ASKED=a b");
            assertThat(prepared.text(Call.of("env"))).contains("OTHER=1").doesNotContain("RAISED");
        }
        try (Transport other = open(null, "env -i RAISED=so")) {
            assertThat(other.text(ENV).lines()).containsExactly("RAISED=so", "ASKED=a b");
        }
        assertThat(laptop.person.asked).isEmpty();
    }

    @Test
    void sudosPasswordIsAskedOnceAndReachesNeitherArgumentsNorTheProgram() throws Exception {
        Files.writeString(folder.resolve("password"), "it's $ecret\\n");
        laptop.person.answers.add("it's $ecret\\n");
        Call change = Call.of("sh", "-c", "/bin/cat; echo ran >>runs").asPrivileged();
        assertThat(transport.run(change)).isEqualTo(new Output(0, "", ""));
        assertThat(transport.run(change)).isEqualTo(new Output(0, "", ""));
        assertThat(folder.resolve("runs")).hasContent("ran\nran\n");
        assertThat(Files.readString(folder.resolve("arguments")))
                .contains("-u slurm")
                .doesNotContain("ecret");
        assertThat(laptop.person.asked).hasSize(1);
    }

    @Test
    void aWrongPasswordIsGivenOnceAndMeansThatNothingRan() throws IOException {
        Files.writeString(folder.resolve("password"), "right");
        laptop.person.answers.addAll(List.of("wrong", "right"));
        for (int tries = 0; tries < 2; tries++) {
            assertThatThrownBy(() -> transport.run(ENV))
                    .isInstanceOf(Fault.class)
                    .hasMessageContaining("refused the password");
        }
        assertThat(folder.resolve("given")).hasContent("wrong");
    }

    @Test
    void closingLetsAChangeUnderWayFinish() {
        Path began = folder.resolve("began");
        CompletableFuture<String> change = CompletableFuture.supplyAsync(() -> transport.text(Call.of(
                "sh", "-c", "touch \"$0\"; while [ -e \"$0\" ]; do sleep 0.05; done; echo done", began.toString())));
        Laptop.until("the change", () -> Files.exists(began));
        transport.close();
        assertThat(began.toFile().delete()).isTrue();
        assertThat(change.join()).isEqualTo("done\n");
        assertThatThrownBy(() -> transport.run(ENV)).hasMessageContaining("closed");
    }

    private Transport open(String setup, String prefix) {
        return laptop.transports.open(
                new Profile("near", null, null, Mode.CONFIRM, null, false, setup, prefix), List.of("CELL", "UNSET"));
    }
}
