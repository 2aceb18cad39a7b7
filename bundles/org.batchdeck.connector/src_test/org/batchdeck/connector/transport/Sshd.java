package org.batchdeck.connector.transport;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** OpenSSH's server on a free loopback port, with its own keys, settings and HOME. It takes no passwords. */
final class Sshd implements AutoCloseable {
    static final String PROGRAM = "/usr/sbin/sshd";

    final Path home;
    final int port;
    final String hostKey;
    private final Path folder;
    private Process process;

    Sshd(Path folder) throws IOException {
        this.folder = folder;
        home = Files.createDirectories(folder.resolve("home"));
        hostKey = Laptop.keygen(folder.resolve("ed25519"), "ed25519", "");
        Laptop.keygen(folder.resolve("ecdsa"), "ecdsa", "");
        Files.writeString(folder.resolve("banner"), "Authorized use only\n");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        // As root, sshd confines its unprivileged half to this folder, which its service would have made.
        new File("/run/sshd").mkdir();
        start("");
    }

    static boolean isInstalled() {
        return Files.isExecutable(Path.of(PROGRAM));
    }

    String destination() {
        return "127.0.0.1:" + port;
    }

    void authorize(String key) throws IOException {
        Files.writeString(folder.resolve("authorized"), key);
    }

    long logins() {
        return log().lines()
                .filter(line -> line.startsWith("Accepted publickey"))
                .count();
    }

    void start(String more) throws IOException {
        Files.writeString(folder.resolve("config"), more + """

                ListenAddress 127.0.0.1:%2$d
                HostKey %1$s/ed25519
                HostKey %1$s/ecdsa
                AuthorizedKeysFile %1$s/authorized
                Banner %1$s/banner
                SetEnv HOME=%1$s/home
                PidFile none
                StrictModes no
                UsePAM no
                PermitUserRC no
                PasswordAuthentication no
                KbdInteractiveAuthentication no
                """.formatted(folder, port));
        process = new ProcessBuilder(
                        PROGRAM, "-D", "-e", "-f", folder.resolve("config").toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        Laptop.until("sshd", () -> log().contains("Server listening") || !process.isAlive());
        assertTrue(process.isAlive(), log());
    }

    /** Kills the server and its connections, as a crash would, and leaves the commands that it started. */
    @Override
    public void close() {
        List<ProcessHandle> connections = process.descendants()
                .filter(child -> child.info().command().orElse("").contains("/sshd"))
                .toList();
        process.destroyForcibly().onExit().join();
        connections.forEach(ProcessHandle::destroyForcibly);
    }

    private String log() {
        try {
            return Files.readString(folder.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
