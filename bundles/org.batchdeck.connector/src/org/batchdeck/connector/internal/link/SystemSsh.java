package org.batchdeck.connector.internal.link;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.transport.Destination;

/** OpenSSH's own client. Shells go through the person's shared connection if one is open, else through one of ours. */
public final class SystemSsh implements SshClient {
    private static final List<String> OPTIONS = List.of(
            "ClearAllForwardings=yes",
            "RemoteCommand=none",
            "StrictHostKeyChecking=ask",
            "NumberOfPasswordPrompts=1",
            "ConnectTimeout=20",
            "ServerAliveInterval=15",
            "ControlPersist=no");

    private final Account account;
    private final Destination destination;

    public SystemSsh(Account account, Destination destination) {
        this.account = account;
        this.destination = destination;
    }

    @Override
    public Login logIn(Interview interview) {
        try {
            return isShared(List.of()) ? through(List.of(), () -> {}) : ownConnection(interview);
        } catch (IOException e) {
            throw Fault.failed("The system's ssh cannot be run", e);
        }
    }

    private Login ownConnection(Interview interview) throws IOException {
        Path folder = Files.createTempDirectory("batchdeck-ssh");
        Path socket = folder.resolve("link");
        Path log = folder.resolve("log");
        List<String> shared = List.of("-S", socket.toString());
        // The remote cat waits on our pipe, so the connection ends with this process, however that ends.
        ProcessBuilder builder = ssh(List.of("-S", socket.toString(), "-o", "ControlMaster=yes"), "cat")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(log.toFile());
        Askpass askpass = new Askpass(folder, builder.environment());
        Process master = builder.start();
        Runnable end = () -> {
            Pipes.end(master);
            FileUtils.deleteQuietly(folder.toFile());
        };
        try {
            while (!Files.exists(socket)) {
                if (master.waitFor(20, TimeUnit.MILLISECONDS)) {
                    throw failure(new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
                }
                askpass.serve(interview, destination.host());
                // On a refusal ssh is stopped, since it would otherwise try an empty password.
                if (interview.refusal().isPresent() || interview.isOverdue()) {
                    throw Fault.failed(destination.host() + " did not finish the login in time.");
                }
            }
            return through(shared, end);
        } catch (InterruptedException e) {
            end.run();
            Thread.currentThread().interrupt();
            throw Fault.failed("The login was cancelled.");
        } catch (IOException | RuntimeException e) {
            end.run();
            throw e;
        }
    }

    private Login through(List<String> shared, Runnable end) {
        return new Login() {
            @Override
            public Pipes start(String commandLine) throws IOException {
                if (!isShared(shared)) {
                    throw new IOException("the connection is closed");
                }
                List<String> options = new ArrayList<>(shared);
                options.addAll(List.of("-o", "ControlMaster=no", "-o", "BatchMode=yes"));
                return Pipes.of(ssh(options, commandLine).start());
            }

            @Override
            public void close() {
                end.run();
            }
        };
    }

    private boolean isShared(List<String> shared) throws IOException {
        Process check = ssh(Stream.concat(shared.stream(), Stream.of("-O", "check"))
                        .toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            return check.waitFor(10, TimeUnit.SECONDS) && check.exitValue() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was cancelled");
        } finally {
            Pipes.end(check);
        }
    }

    private Fault failure(String said) {
        return said.contains("REMOTE HOST IDENTIFICATION HAS CHANGED")
                ? KnownHosts.changed(destination.host(), "the old one with ssh-keygen -R")
                : Fault.failed("ssh cannot log in to " + destination.host() + Pipes.verdict(said));
    }

    private ProcessBuilder ssh(List<String> options, String... command) {
        List<String> words = new ArrayList<>(account.ssh());
        words.addAll(List.of("-T", "-a", "-x"));
        words.addAll(options);
        OPTIONS.forEach(option -> words.addAll(List.of("-o", option)));
        Optional.ofNullable(destination.user()).ifPresent(user -> words.addAll(List.of("-l", user)));
        Optional.ofNullable(destination.port()).ifPresent(port -> words.addAll(List.of("-p", port.toString())));
        words.addAll(List.of("--", destination.host()));
        words.addAll(List.of(command));
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().compute("SSH_AUTH_SOCK", (name, inherited) -> account.agent());
        return builder;
    }
}
