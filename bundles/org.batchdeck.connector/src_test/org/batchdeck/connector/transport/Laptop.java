package org.batchdeck.connector.transport;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.batchdeck.connector.driver.Mode;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.internal.link.Account;

/** An operator's machine: a home of its own, which both clients read, and a person. */
final class Laptop implements AutoCloseable {
    final Person person = new Person();
    final Path ssh;
    private final List<Transport> opened = new ArrayList<>();
    private final Account account;
    Transports transports;

    Laptop(Path home) throws IOException {
        ssh = Files.createDirectories(home.resolve(".ssh"));
        account = new Account(
                System.getProperty("user.name"),
                home,
                home.resolve("agent").toString(),
                List.of("ssh", "-F", ssh.resolve("config").toString()));
        configure("");
        withNobodyThere();
        transports.askThrough(person);
    }

    void withNobodyThere() {
        transports = new Transports(account);
    }

    String agent() {
        return account.agent();
    }

    /** The system's ssh ignores HOME, so every file is named. */
    void configure(String lines) throws IOException {
        Files.writeString(ssh.resolve("config"), lines + """

                Host *
                  UserKnownHostsFile %1$s/known_hosts
                  GlobalKnownHostsFile /dev/null
                  IdentityFile %1$s/key
                  UpdateHostKeys no
                """.formatted(ssh));
    }

    void know(int port, String key) throws IOException {
        Files.writeString(
                ssh.resolve("known_hosts"),
                "[127.0.0.1]:" + port + " " + key.strip() + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    Transport open(String destination, boolean system) {
        return open(new Profile("far", null, null, Mode.CONFIRM, destination, system, null, null));
    }

    Transport open(Profile profile) {
        opened.add(transports.open(profile));
        return opened.getLast();
    }

    /** Makes a key pair, and gives its public half. */
    static String keygen(Path file, String type, String passphrase) throws IOException {
        tool(
                "ssh-keygen",
                "-q",
                "-a",
                "2",
                "-t",
                type,
                "-b",
                type.equals("rsa") ? "2048" : "256",
                "-N",
                passphrase,
                "-f",
                file.toString());
        return Files.readString(Path.of(file + ".pub"));
    }

    static String tool(String... words) {
        return new LocalTransport(null).text(Call.of(words));
    }

    static void until(String what, BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertTrue(tries < 3000, "Gave up waiting for " + what);
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    public void close() {
        opened.forEach(Transport::close);
    }
}
