package org.batchdeck.connector.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.keyboard.InteractiveChallenge;
import org.apache.sshd.server.auth.keyboard.KeyboardInteractiveAuthenticator;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.server.session.ServerSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Both clients against MINA's server, which wants a password and then a code, and needs no account for them. */
@ParameterizedClass(name = "system ssh: {0}")
@ValueSource(booleans = {false, true})
class PasswordsAndCodesTest {
    private static final String PASSWORD = " it's $secret\\ é";

    private final boolean system;
    private final SshServer server = SshServer.setUpDefaultServer();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private Laptop laptop;
    private Transport far;

    PasswordsAndCodesTest(boolean system) {
        this.system = system;
    }

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        CoreModuleProperties.AUTH_METHODS.set(server, "password,keyboard-interactive");
        server.setPasswordAuthenticator(
                (user, password, session) -> received.add(password) && password.equals(PASSWORD));
        server.setKeyboardInteractiveAuthenticator(new KeyboardInteractiveAuthenticator() {
            @Override
            public InteractiveChallenge generateChallenge(
                    ServerSession session, String user, String language, String methods) {
                InteractiveChallenge challenge = new InteractiveChallenge();
                challenge.addPrompt("Verification code: ", false);
                return challenge;
            }

            @Override
            public boolean authenticate(ServerSession session, String user, List<String> answers) {
                return received.addAll(answers) && answers.equals(List.of("123456"));
            }
        });
        server.setCommandFactory((channel, line) -> new PipedCommand(line, folder));
        server.start();
        laptop = new Laptop(folder);
        laptop.know(
                server.getPort(),
                PublicKeyEntry.toString(server.getKeyPairProvider()
                        .loadKeys(null)
                        .iterator()
                        .next()
                        .getPublic()));
        laptop.configure("PreferredAuthentications password,keyboard-interactive");
        Files.writeString(laptop.ssh.resolve("key"), "A damaged key does not stand in the way.");
        far = open();
    }

    @AfterEach
    void stop() throws IOException {
        laptop.close();
        server.stop(true);
    }

    @Test
    void aCodeIsAskedOnceThoughTheProfileIsTestedAndThenOpened() {
        laptop.person.answers.addAll(List.of(PASSWORD, "123456"));
        far.text(Call.of("true"));
        Transport saved = open();
        far.close();
        assertThat(saved.text(Call.of("echo", "in"))).isEqualTo("in\n");
        assertThat(received).containsExactly(PASSWORD, "123456");
        assertThat(laptop.person.asked).hasSize(2).last().asString().contains("Verification code");
    }

    @Test
    void aWrongCodeIsNeitherSentNorAskedAgainUntilTheNextConnection() {
        laptop.person.answers.addAll(List.of(PASSWORD, "000000", PASSWORD, "123456"));
        assertEveryPollFails("reconnect");
        assertThat(received).containsExactly(PASSWORD, "000000");
        assertThat(open().text(Call.of("echo", "in"))).isEqualTo("in\n");
    }

    @Test
    void aDeclinedQuestionSendsNothingAndIsNotPutAtEveryPoll() {
        assertEveryPollFails("No answer was given");
        assertThat(laptop.person.asked).hasSize(1);
        assertThat(received).isEmpty();
    }

    private void assertEveryPollFails(String words) {
        for (int poll = 0; poll < 3; poll++) {
            assertThatThrownBy(() -> far.text(Call.of("true")))
                    .hasMessageContaining(words)
                    .hasMessageNotContainingAny(PASSWORD, "000000");
        }
    }

    private Transport open() {
        return laptop.open("operator@127.0.0.1:" + server.getPort(), system);
    }
}
