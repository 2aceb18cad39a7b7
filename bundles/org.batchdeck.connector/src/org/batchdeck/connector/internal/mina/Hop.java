package org.batchdeck.connector.internal.mina;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.future.AuthFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.client.session.forward.ExplicitPortForwardingTracker;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.channel.exception.SshChannelOpenException;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.apache.sshd.core.CoreModuleProperties;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.internal.link.HostSettings;
import org.batchdeck.connector.internal.link.Interview;
import org.batchdeck.connector.internal.link.KnownHosts;
import org.jspecify.annotations.Nullable;

/** The connection to one host of a route. */
final class Hop {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);

    private final HostSettings host;
    private final Interview interview;
    private final SshClient client;
    private @Nullable ClientSession session;

    Hop(HostSettings host, Interview interview, Keys keys) {
        this.host = host;
        this.interview = interview;
        KnownHosts known = new KnownHosts(host);
        client = ClientBuilder.builder()
                .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
                .serverKeyVerifier((ignored, address, key) ->
                        known.admit(PublicKeyEntry.toString(key), KeyUtils.getFingerPrint(key), interview))
                .build();
        // Known types first, and certificates last, since no authority is trusted here.
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .sorted(Comparator.comparing(signature -> signature.getName().contains("-cert-")
                        ? 2
                        : known.knowsType(KeyUtils.getCanonicalKeyType(signature.getName())) ? 0 : 1))
                .toList());
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setUserAuthFactories(
                List.of(keys, UserAuthKeyboardInteractiveFactory.INSTANCE, UserAuthPasswordFactory.INSTANCE));
        client.setUserInteraction(new Challenges(host.user() + "@" + host.name(), interview));
        CoreModuleProperties.PASSWORD_PROMPTS.set(client, 1);
        CoreModuleProperties.AUTH_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, 3);
    }

    /** @param before the jump host that leads here, if any */
    void logIn(@Nullable Hop before) {
        client.start();
        // The tunnel's local port stops listening once the login is over.
        try (ExplicitPortForwardingTracker tunnel = before == null ? null : before.tunnelTo(host)) {
            SshdSocketAddress address =
                    tunnel == null ? new SshdSocketAddress(host.name(), host.port()) : tunnel.getBoundAddress();
            InetSocketAddress resolved = address.toInetSocketAddress();
            if (resolved.isUnresolved()) {
                throw new IOException("no host has that name");
            }
            session = client.connect(host.user(), resolved).verify(PATIENCE).getSession();
            AuthFuture login = session.auth();
            while (!login.await(Duration.ofSeconds(1))) {
                if (interview.isOverdue()) {
                    throw new IOException("it did not finish the login in time");
                }
            }
            login.verify();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    ChannelExec execute(String commandLine) throws IOException {
        if (session == null || !session.isOpen()) {
            throw new IOException("the connection is closed");
        }
        ChannelExec shell = session.createExecChannel(commandLine);
        try {
            shell.open().verify(PATIENCE);
        } catch (IOException e) {
            // A server that says no is alive, and its other sessions must not be cut off.
            if (root(e) instanceof SshChannelOpenException refused) {
                throw Fault.failed(host.name() + " refuses another session", refused);
            }
            throw e;
        }
        return shell;
    }

    void close() {
        client.close(true);
    }

    private ExplicitPortForwardingTracker tunnelTo(HostSettings next) throws IOException {
        return Objects.requireNonNull(session)
                .createLocalPortForwardingTracker(
                        SshdSocketAddress.LOCALHOST_ADDRESS, new SshdSocketAddress(next.name(), next.port()));
    }

    private Fault failure(IOException thrown) {
        if (thrown instanceof InterruptedIOException && root(thrown) instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            return Fault.failed("The login was cancelled.");
        }
        return thrown instanceof SshException ssh
                        && ssh.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
                ? Fault.failed(host.name() + " refused the login of " + host.user() + ".")
                : Fault.failed("SSH to " + host.name() + " port " + host.port() + " failed", root(thrown));
    }

    private static Throwable root(Throwable thrown) {
        return thrown.getCause() == null ? thrown : root(thrown.getCause());
    }
}
