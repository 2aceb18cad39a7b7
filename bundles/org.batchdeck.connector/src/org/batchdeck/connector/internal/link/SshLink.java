package org.batchdeck.connector.internal.link;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.transport.Shell;
import org.jspecify.annotations.Nullable;

/** One kept login, renewed when it is found lost. A login that cost a person an answer is not tried again by itself. */
public final class SshLink implements Link {
    private final String host;
    private final Supplier<Interview> interviews;
    private final SshClient client;
    private final AtomicInteger users = new AtomicInteger();
    private final AtomicReference<SshClient.@Nullable Login> login = new AtomicReference<>();
    private volatile @Nullable Fault held;

    public SshLink(String host, Supplier<Interview> interviews, SshClient client) {
        this.host = host;
        this.interviews = interviews;
        this.client = client;
    }

    /** For one more user, who closes it once. */
    public Link share() {
        users.incrementAndGet();
        held = null;
        return this;
    }

    @Override
    public String place() {
        return host;
    }

    @Override
    public synchronized Pipes start(List<String> command) {
        SshClient.Login kept = login.get();
        try {
            return (kept != null ? kept : logIn()).start(Shell.quote(command));
        } catch (InterruptedIOException e) {
            Thread.currentThread().interrupt();
            throw Fault.failed("The command was cancelled.");
        } catch (IOException e) {
            drop();
            if (kept != null) {
                return start(command);
            }
            throw Fault.failed(host + " does not start a shell", e);
        }
    }

    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            drop();
        }
    }

    private SshClient.Login logIn() {
        Fault standing = held;
        if (standing != null) {
            throw standing;
        }
        Interview interview = interviews.get();
        try {
            SshClient.Login fresh = client.logIn(interview);
            login.set(fresh);
            return fresh;
        } catch (Fault fault) {
            Fault cause = interview.refusal().orElse(fault);
            if (!interview.hasAsked() || Thread.currentThread().isInterrupted()) {
                throw cause;
            }
            standing = interview.held(cause);
            held = standing;
            throw standing;
        }
    }

    private void drop() {
        SshClient.Login old = login.getAndSet(null);
        if (old != null) {
            old.close();
        }
    }
}
