package org.batchdeck.connector.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both clients against a real OpenSSH server. */
@EnabledIf(value = "org.batchdeck.connector.transport.Sshd#isInstalled", disabledReason = "/usr/sbin/sshd is absent")
@ParameterizedClass(name = "system ssh: {0}")
@ValueSource(booleans = {false, true})
class OpenSshTest {
    private final boolean system;

    @TempDir
    Path folder;

    private Laptop laptop;
    private Sshd sshd;
    private Transport far;

    OpenSshTest(boolean system) {
        this.system = system;
    }

    @BeforeEach
    void start() throws IOException {
        laptop = new Laptop(folder.resolve("laptop"));
        sshd = new Sshd(folder.resolve("server"));
        sshd.authorize(Laptop.keygen(laptop.ssh.resolve("key"), "ed25519", ""));
        laptop.know(sshd.port, sshd.hostKey);
        far = laptop.open(sshd.destination(), system);
    }

    @AfterEach
    void stop() {
        laptop.close();
        sshd.close();
    }

    @Test
    void argumentsArriveUnchangedAndRunNothingDespiteBannersAndNoisyProfiles() throws Exception {
        String noise = "echo Welcome; printf 'no newline'; echo quota >&2; export NOISY_A=1\n";
        Files.writeString(sshd.home.resolve(".bashrc"), noise);
        Files.writeString(sshd.home.resolve(".profile"), noise + "read -r swallowed; set -ux\n");
        assertArgumentsArrive();
        Call env = new Call(List.of("env"), Map.of("ASKED", "a 'b'"), List.of("NOISY_"), Duration.ofMinutes(1));
        assertThat(far.text(env).lines()).contains("ASKED=a 'b'").noneMatch(line -> line.startsWith("NOISY_"));
        assertThat(far.text(Call.of("env")).lines()).contains("NOISY_A=1").noneMatch(line -> line.startsWith("ASKED"));
        assertThat(far.run(Call.of("sh", "-c", "cat; printf out; printf no >&2; exit 255")))
                .isEqualTo(new Output(255, "out", "no"));
        assertThat(sshd.logins()).isOne();
    }

    @Test
    void aCshAccountWorksAlike() throws Exception {
        assumeThat(Path.of("/usr/bin/tcsh")).as("tcsh is installed").exists();
        Files.writeString(sshd.home.resolve(".tcshrc"), "echo Welcome\nsetenv FROM_CSH yes\n");
        sshd.close();
        sshd.start("ForceCommand /usr/bin/tcsh -c \"$SSH_ORIGINAL_COMMAND\"");
        assertArgumentsArrive();
        assertThat(far.text(Call.of("printenv", "FROM_CSH"))).isEqualTo("yes\n");
    }

    @Test
    void losingTheServerDuringAChangeLeavesItUnfinishedAndNeverRepeatsIt() throws Exception {
        Path runs = sshd.home.resolve("runs");
        CompletableFuture<Void> crash = CompletableFuture.runAsync(() -> {
            Laptop.until("the change", () -> Files.exists(runs));
            sshd.close();
        });
        // It ends at its first write to the dead link.
        Call change = Call.of("sh", "-c", "echo ran >>" + runs + "; while echo busy; do sleep 0.1; done");
        assertThatThrownBy(() -> far.run(change)).isInstanceOf(Unfinished.class).hasMessageContaining("was lost");
        crash.join();
        assertThatThrownBy(() -> far.run(change)).isInstanceOf(Fault.class).hasMessageContaining("refused");
        sshd.start("");
        assertThat(far.text(Call.of("cat", runs.toString()))).isEqualTo("ran\n");
    }

    @Test
    void aLinkThatDiedWhileIdleIsRenewedBeforeAChangeIsSent() throws Exception {
        far.text(Call.of("true"));
        sshd.close();
        sshd.start("");
        assertThat(far.run(Call.of("echo", "back")).out()).isEqualTo("back\n");
    }

    @Test
    void aCommandIsStoppedAtItsLimitAndTheLoginStays() throws IOException {
        Path id = sshd.home.resolve("id");
        Call hang = new Call(
                List.of("sh", "-c", "echo $$ >" + id + "; exec sleep 60"), Map.of(), List.of(), Duration.ofSeconds(1));
        assertThatThrownBy(() -> far.run(hang))
                .isInstanceOf(Unfinished.class)
                .hasMessage("sh gave no answer within 1 s.");
        long process = Long.parseLong(Files.readString(id).strip());
        Laptop.until("its end", () -> ProcessHandle.of(process).isEmpty());
        assertThat(far.text(Call.of("echo", "next"))).isEqualTo("next\n");
        assertThat(sshd.logins()).isOne();
    }

    @Test
    void manyThreadsShareOneLoginAndGetTheirOwnAnswers() {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<CompletableFuture<Long>> counts = IntStream.range(0, 12)
                    .mapToObj(n -> CompletableFuture.supplyAsync(
                            () -> far.text(Call.of("seq", String.valueOf(n * 20_000)))
                                    .lines()
                                    .count(),
                            threads))
                    .toList();
            assertThat(counts.stream().map(CompletableFuture::join))
                    .containsExactlyElementsOf(
                            LongStream.range(0, 12).map(n -> n * 20_000).boxed().toList());
        }
        assertThat(sshd.logins()).isOne();
    }

    @Test
    void aChangedHostKeyIsRefusedWithoutAQuestion() throws IOException {
        Files.delete(laptop.ssh.resolve("known_hosts"));
        laptop.know(sshd.port, Laptop.keygen(folder.resolve("old"), "ed25519", ""));
        Laptop.tool("ssh-keygen", "-H", "-f", laptop.ssh.resolve("known_hosts").toString());
        laptop.person.trusting = true;
        assertThatThrownBy(() -> far.text(Call.of("true"))).hasMessageContainingAll("has changed", "ssh-keygen -R");
        assertThat(laptop.person.asked).isEmpty();
        assertThat(sshd.logins()).isZero();
    }

    @Test
    void anUnknownHostKeyIsAskedAboutOnceAndKeptWhenTrusted() throws IOException {
        Files.delete(laptop.ssh.resolve("known_hosts"));
        for (int poll = 0; poll < 2; poll++) {
            assertThatThrownBy(() -> far.text(Call.of("true"))).hasMessageContainingAll("not accepted", "reconnect");
        }
        assertThat(laptop.person.asked).singleElement().asString().contains("SHA256:");
        laptop.person.trusting = true;
        laptop.open(sshd.destination(), system).text(Call.of("true"));

        laptop.withNobodyThere();
        assertThat(laptop.open(sshd.destination(), !system).text(Call.of("echo", "known")))
                .isEqualTo("known\n");
        Files.delete(laptop.ssh.resolve("known_hosts"));
        assertThatThrownBy(() -> laptop.open(sshd.destination(), system).text(Call.of("true")))
                .hasMessageContainingAll("is unknown", "accept it once");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa", "ecdsa", "ed25519"})
    void aPassphraseIsAskedOnlyForTheKeyThatTheServerTakes(String type) throws IOException {
        Laptop.keygen(laptop.ssh.resolve("other"), "ed25519", "unasked");
        sshd.authorize(Laptop.keygen(laptop.ssh.resolve("locked"), type, "open sesame"));
        laptop.configure(
                "IdentityFile " + laptop.ssh.resolve("other") + "\nIdentityFile " + laptop.ssh.resolve("locked"));
        laptop.person.answers.add("open sesame");
        assertThat(far.text(Call.of("echo", "in"))).isEqualTo("in\n");
        assertThat(laptop.person.asked).singleElement().asString().contains("locked");
    }

    @Test
    void theAgentSignsWithAKeyThatIsInNoFile() throws IOException {
        Path key = folder.resolve("held");
        sshd.authorize(Laptop.keygen(key, "rsa", ""));
        Process agent = new ProcessBuilder("ssh-agent", "-D", "-a", laptop.agent()).start();
        try {
            Laptop.until("the agent", () -> Files.exists(Path.of(laptop.agent())));
            Laptop.tool("env", "SSH_AUTH_SOCK=" + laptop.agent(), "ssh-add", key.toString());
            Files.delete(key);
            assertThat(far.text(Call.of("echo", "in"))).isEqualTo("in\n");
        } finally {
            agent.destroy();
        }
    }

    @Test
    void anAliasLeadsThroughItsJumpHost() throws IOException {
        try (Sshd gate = new Sshd(folder.resolve("gate"))) {
            gate.authorize(Files.readString(laptop.ssh.resolve("key.pub")));
            laptop.know(gate.port, Files.readString(folder.resolve("gate/ecdsa.pub")));
            laptop.configure("""
                    Host head
                      Port %d
                      ProxyJump gate:%d
                    Host head gate
                      HostName 127.0.0.1
                    """.formatted(sshd.port, gate.port));
            assertThat(laptop.open("head", system).text(Call.of("printenv", "HOME")))
                    .isEqualTo(sshd.home + "\n");
            assertThat(gate.logins()).isOne();
        }
    }

    @Test
    void aRemoteCommandFolderStartsAtTheRemoteHomeAndNeverFallsBack() throws IOException {
        Files.createSymbolicLink(
                Files.createDirectory(sshd.home.resolve("my bin")).resolve("say"), Path.of("/usr/bin/printenv"));
        Transport tools = laptop.open(new Profile(
                "far", null, "~/my bin", Mode.CONFIRM, sshd.destination(), system, "export CELL=north", null));
        assertThat(tools.text(Call.of("say", "CELL"))).isEqualTo("north\n");
        assertThat(tools.text(Call.of("/bin/echo", "as it is"))).isEqualTo("as it is\n");
        assertThatThrownBy(() -> tools.run(Call.of("true")))
                .isInstanceOf(Fault.class)
                .hasMessage("true is missing or cannot be run from ~/my bin.");
    }

    @Test
    void onlyTheSystemsSshJoinsThePersonsSharedConnectionAndItLeavesItOpen() throws IOException {
        Path socket = folder.resolve("shared");
        laptop.configure("ControlPath " + socket + "\nPort " + sshd.port);
        Process own = new ProcessBuilder(
                        "ssh", "-F", laptop.ssh + "/config", "-o", "IdentityAgent=none", "-MN", "127.0.0.1")
                .start();
        try {
            Laptop.until("the shared connection", () -> Files.exists(socket));
            assertThat(far.text(Call.of("echo", "in"))).isEqualTo("in\n");
            far.close();
            assertThat(sshd.logins()).isEqualTo(system ? 1 : 2);
            assertThat(own.isAlive()).isTrue();
        } finally {
            own.destroy();
        }
    }

    private void assertArgumentsArrive() {
        Path witness = folder.resolve("ran");
        List<String> words = new ArrayList<>(
                List.of("-rf", "", "it's \"so\"", "a\nb\r\n", "!x \\", "* ~ $HOME é日本", "\u0001\u007f\t"));
        Stream.of("$(touch %s)", "`touch %s`", "'; touch %s; '", "\ntouch %s\n")
                .map(form -> form.formatted(witness))
                .forEach(words::add);
        Call call = Call.of(
                Stream.concat(Stream.of("printf", "%s\\0"), words.stream()).toArray(String[]::new));
        assertThat(far.text(call)).isEqualTo(String.join("\0", words) + "\0");
        assertThat(witness).doesNotExist();
    }
}
