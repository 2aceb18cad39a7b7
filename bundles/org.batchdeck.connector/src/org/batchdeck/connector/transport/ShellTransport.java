package org.batchdeck.connector.transport;

import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.internal.link.Link;
import org.jspecify.annotations.Nullable;

/**
 * Runs programs through kept shells: over SSH, or here when there is a set-up step or a privilege prefix. A command is
 * sent only after its shell has just answered, so a link that died while idle is replaced with no doubt about what ran.
 */
final class ShellTransport extends ProgramTransport {
    /** An SSH server allows ten sessions on a connection, and two profiles may share one. */
    private static final int SHELLS = 4;

    private final Link link;
    private final Profile profile;
    private final @Nullable Privilege privilege;
    private final Semaphore free = new Semaphore(SHELLS);
    private final Deque<KeptShell> idle = new ConcurrentLinkedDeque<>();
    private int busy;
    private boolean closed;

    ShellTransport(Link link, Profile profile, @Nullable Privilege privilege) {
        this.link = link;
        this.profile = profile;
        this.privilege = privilege;
    }

    @Override
    <T> Ended<T> await(Call call, Parser<T> parser) throws Unfinished {
        String command = "\"$batchdeck_program\" "
                + KeptShell.words(call.arguments().stream().skip(1).toArray(String[]::new));
        if (privilege == null || !call.privileged()) {
            return attempt(call, "exec " + command, parser);
        }
        return privilege.run(call, command, line -> attempt(call, line, parser));
    }

    /** Commands under way run to their end, so that editing a profile never leaves a change in doubt. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            tidy();
        }
    }

    private <T> Ended<T> attempt(Call call, String line, Parser<T> parser) throws Unfinished {
        String finding = finding(call.program());
        enter();
        KeptShell shell = null;
        try {
            Ended<String> found = null;
            while (found == null) {
                KeptShell kept = idle.pollFirst();
                shell = kept != null ? kept : openShell();
                try {
                    found = shell.ask(finding);
                } catch (Fault fault) {
                    if (kept == null || Thread.currentThread().isInterrupted()) {
                        throw fault;
                    }
                }
            }
            if (found.status() != 0) {
                throw missing(call, profile.bin());
            }
            return Objects.requireNonNull(shell).run(call, environment(call, shell) + line, parser);
        } finally {
            leave(shell);
        }
    }

    private KeptShell openShell() {
        return KeptShell.open(link, profile.ssh() != null || profile.setup() != null, profile.setup());
    }

    /** A line that puts the program's path in a variable, or fails. With a command folder, never the PATH's. */
    private String finding(String program) {
        String bin = profile.bin();
        String name = KeptShell.words(program);
        if (bin == null && !program.contains("/")) {
            return "batchdeck_program=$(unset -f -- " + name + "; command -v -- " + name + ")";
        }
        String folder = bin == null || program.startsWith("/") ? "" : Shell.folder(bin, KeptShell::words) + "/";
        return "batchdeck_program=" + folder + name
                + "; [ -f \"$batchdeck_program\" ] && [ -x \"$batchdeck_program\" ]";
    }

    private static String environment(Call call, KeptShell shell) {
        Stream<String> cleared = shell.variables().stream()
                .filter(name -> call.cleared().stream().anyMatch(name::startsWith))
                .map(name -> "unset " + name + "; ");
        Stream<String> set = call.environment().entrySet().stream()
                .map(entry -> "export " + KeptShell.words(entry.getKey() + "=" + entry.getValue()) + "; ");
        return Stream.concat(cleared, set).collect(Collectors.joining());
    }

    private void enter() {
        try {
            free.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Fault.failed("The command was cancelled.");
        }
        synchronized (this) {
            if (closed) {
                free.release();
                throw closed();
            }
            busy++;
        }
    }

    private synchronized void leave(@Nullable KeptShell shell) {
        if (shell != null && shell.isOpen()) {
            idle.addFirst(shell);
        }
        busy--;
        free.release();
        tidy();
    }

    private void tidy() {
        if (closed && busy == 0) {
            idle.forEach(KeptShell::close);
            idle.clear();
            link.close();
        }
    }
}
