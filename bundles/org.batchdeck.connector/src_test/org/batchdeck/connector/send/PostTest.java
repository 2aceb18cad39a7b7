package org.batchdeck.connector.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.document.Documents;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostTest {
    @TempDir
    Path folder;

    @Test
    void usersTextStaysOnItsHeadersLine() {
        Mail mail = new Mail(
                List.of("a@x.org; b@x.org"),
                "job\r\nBcc: c@x.org =?utf-8?q?=0A?=",
                "",
                List.of(new Mail.Attachment("a\nb", "text/csv\nX: y", new byte[0])));
        assertThat(mail.to()).containsExactly("a@x.org", "b@x.org");
        assertThat(mail.subject()).doesNotContain("\r", "\n", "=?utf");
        assertThat(mail.attachments().getFirst().name()).isEqualTo("a\\nb");
        assertThat(mail.attachments().getFirst().type()).isEqualTo("application/octet-stream");
        for (String wrong : List.of("", "ops", "a@x.org\nBcc: c@x.org", "Ops <a@x.org>")) {
            assertThatThrownBy(() -> Mail.addresses(wrong)).isInstanceOf(Fault.class);
        }
    }

    @Test
    void aWebhookIsHttpAndNeverShowsItsToken() {
        assertThat(new Webhook("https://localhost:8443/hook/TOKEN?k=TOKEN")).hasToString("https://localhost:8443");
        for (String wrong : List.of(
                "file:///TOKEN",
                "http://me:TOKEN@localhost/",
                "secret:../TOKEN",
                "http://localhost:99999/TOKEN",
                "TOKEN")) {
            assertThatThrownBy(() -> new Webhook(wrong))
                    .isInstanceOf(Fault.class)
                    .hasMessageNotContaining("TOKEN");
        }
    }

    @Test
    void aSilentServerIsGivenUpAndAnOpenSecretRefused() throws IOException {
        Home home = new Home(folder);
        Post post = new Post(home, new Documents(home), Duration.ofMillis(100));
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            Path secret = Files.writeString(
                    home.folder("secrets").resolve("chat"),
                    "\uFEFFhttp://127.0.0.1:" + silent.getLocalPort() + "/TOKEN\r\n");
            Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-r--r--"));
            assertThatThrownBy(() -> post.ping(new Webhook("secret:chat"))).hasMessageContaining("mode 600");
            Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-------"));
            assertThatThrownBy(() -> post.ping(new Webhook("secret:chat")))
                    .hasMessageStartingWith("The webhook secret:chat gave no answer");
        }
    }
}
