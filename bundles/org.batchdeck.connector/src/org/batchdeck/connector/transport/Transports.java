package org.batchdeck.connector.transport;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.internal.link.Account;
import org.batchdeck.connector.internal.link.Interview;
import org.batchdeck.connector.internal.link.Link;
import org.batchdeck.connector.internal.link.LocalLink;
import org.batchdeck.connector.internal.link.SshLink;
import org.batchdeck.connector.internal.link.SystemSsh;
import org.batchdeck.connector.internal.mina.BuiltInSsh;
import org.osgi.service.component.annotations.Component;

/** Opens the transport that a profile asks for. Those to one destination share a login while any of them is open. */
@Component(service = Transports.class)
public final class Transports {
    private final Account account;
    private final Map<List<Object>, SshLink> links = new HashMap<>();
    private volatile CompletableFuture<Optional<Prompter>> prompter =
            CompletableFuture.completedFuture(Optional.empty());

    public Transports() {
        this(Account.current());
    }

    Transports(Account account) {
        this.account = account;
    }

    /** From now on, questions go here. Until then there is nobody to ask. */
    public void askThrough(Prompter person) {
        prompter.complete(Optional.of(person));
        prompter = CompletableFuture.completedFuture(Optional.of(person));
    }

    /** Makes questions wait for {@link #askThrough}, as while a window is being built. */
    public void postponeQuestions() {
        prompter = new CompletableFuture<>();
    }

    public Transport open(Profile profile) {
        return open(profile, List.of());
    }

    /**
     * This returns at once and contacts nothing. A login that was declined or refused may be tried again.
     *
     * @param variables those of the environment that choose the cluster
     */
    public Transport open(Profile profile, List<String> variables) {
        String bin = profile.bin();
        String ssh = profile.ssh();
        String prefix = profile.privilege();
        if (ssh == null && prefix == null && profile.setup() == null) {
            return new LocalTransport(bin == null ? null : Path.of(bin));
        }
        Link link = ssh == null ? new LocalLink() : link(Destination.parse(ssh), profile.systemSsh());
        return new ShellTransport(
                link, profile, prefix == null ? null : new Privilege(prefix, variables, link.place(), interview()));
    }

    private synchronized Link link(Destination destination, boolean system) {
        return links.computeIfAbsent(
                        List.of(destination, system),
                        key -> new SshLink(
                                destination.host(),
                                this::interview,
                                system ? new SystemSsh(account, destination) : new BuiltInSsh(account, destination)))
                .share();
    }

    private Interview interview() {
        return new Interview(() -> prompter.join());
    }
}
