package org.batchdeck.connector.internal.mina;

import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.sshd.client.channel.ChannelExec;
import org.batchdeck.connector.internal.link.Account;
import org.batchdeck.connector.internal.link.HostSettings;
import org.batchdeck.connector.internal.link.Interview;
import org.batchdeck.connector.internal.link.Pipes;
import org.batchdeck.connector.internal.link.SshClient;
import org.batchdeck.connector.internal.link.SshConfig;
import org.batchdeck.connector.transport.Destination;

/** Logs in by MINA, through each jump host in turn. */
public final class BuiltInSsh implements SshClient {
    private final Account account;
    private final Destination destination;
    /** So that a passphrase is asked once, however often the link is renewed. */
    private final Map<Path, KeyPair> unlocked = new ConcurrentHashMap<>();

    public BuiltInSsh(Account account, Destination destination) {
        this.account = account;
        this.destination = destination;
    }

    @Override
    public Login logIn(Interview interview) {
        List<Hop> hops = new ArrayList<>();
        Runnable end = () -> hops.reversed().forEach(Hop::close);
        try {
            for (HostSettings host : SshConfig.route(account, destination)) {
                Hop before = hops.isEmpty() ? null : hops.getLast();
                hops.add(new Hop(host, interview, new Keys(host, interview, unlocked)));
                hops.getLast().logIn(before);
            }
        } catch (RuntimeException e) {
            end.run();
            throw e;
        }
        return new Login() {
            @Override
            public Pipes start(String commandLine) throws IOException {
                ChannelExec shell = hops.getLast().execute(commandLine);
                return new Pipes(
                        shell.getInvertedIn(),
                        shell.getInvertedOut(),
                        shell.getInvertedErr(),
                        () -> shell.close(false));
            }

            @Override
            public void close() {
                end.run();
            }
        };
    }
}
