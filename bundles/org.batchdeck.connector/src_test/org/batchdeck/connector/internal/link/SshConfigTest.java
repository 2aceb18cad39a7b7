package org.batchdeck.connector.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.transport.Destination;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SshConfigTest {
    @TempDir
    Path home;

    @Test
    void readsAFileAsPeopleWriteIt() throws IOException {
        Files.createDirectories(home.resolve(".ssh/conf.d"));
        Files.writeString(
                home.resolve(".ssh/conf.d/site"),
                "Host = head*  !head9\r\n\tHostName=%h.example.org # inner\r\n ProxyJump a,op@b:2200\r\n");
        List<HostSettings> route = route("head1", """
                # Mine
                Include conf.d/*
                Match host other exec "true"
                  User nobody
                Match host *.example.org
                  User first
                  IdentityFile "~/my keys/%r"
                Host *
                  User second
                  UseKeychain yes
                """);
        assertThat(route)
                .extracting(host -> host.user() + "@" + host.name() + ":" + host.port())
                .containsExactly("second@a:22", "op@b:2200", "first@head1.example.org:22");
        assertThat(route.getLast().keys()).containsExactly(home.resolve("my keys/first"));
        assertThat(route("head9", "Include conf.d/*"))
                .extracting(HostSettings::name)
                .containsExactly("head9");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ProxyCommand nc %h %p", "Match exec true\nProxyJump gate"})
    void whatOnlySshCanFollowIsNamedRatherThanPassedOver(String config) {
        assertThatThrownBy(() -> route("head", config)).hasMessageContaining("--system-ssh");
    }

    @Test
    void aCircleOfJumpHostsIsNamed() {
        assertThatThrownBy(() -> route("head", "ProxyJump gate")).hasMessageContaining("circle");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-oProxyCommand=x",
                "me@-x",
                "-l@h",
                "a b",
                "h;x",
                "$(x)",
                "h:0",
                "h:70000",
                "me:hunter2@h",
                "h\nx"
            })
    void aDestinationIsNeverAnOptionOrShellText(String text) {
        assertThatThrownBy(() -> new Profile("a", null, null, Mode.CONFIRM, text, true, null, null))
                .hasMessage("An SSH destination is written HOST, USER@HOST or USER@HOST:PORT.");
    }

    @Test
    void aUserMayHaveADomainAndAHostMayBeAnAddress() {
        assertThat(Destination.parse("me@EXAMPLE.ORG@[::1]:2222"))
                .isEqualTo(new Destination("me@EXAMPLE.ORG", "::1", 2222));
    }

    private List<HostSettings> route(String destination, String config) throws IOException {
        Files.writeString(Files.createDirectories(home.resolve(".ssh")).resolve("config"), config);
        return SshConfig.route(new Account("me", home, null, List.of()), Destination.parse(destination));
    }
}
