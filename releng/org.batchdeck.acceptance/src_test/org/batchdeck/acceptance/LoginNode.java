package org.batchdeck.acceptance;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** OpenSSH's server on loopback, and a laptop's home folder whose key it accepts and which knows it as "login". */
final class LoginNode implements AutoCloseable {
    private final Path laptop;
    private final Process server;

    LoginNode(Path folder) throws IOException {
        laptop = folder.resolve("laptop");
        Path ssh = Files.createDirectories(laptop.resolve(".ssh"));
        for (Path key : List.of(folder.resolve("host"), ssh.resolve("id_ed25519"))) {
            Product.tool("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
        }
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(
                ssh.resolve("known_hosts"), "[127.0.0.1]:" + port + " " + Files.readString(folder.resolve("host.pub")));
        Files.writeString(ssh.resolve("config"), "Host login\n HostName 127.0.0.1\n Port " + port + "\n");
        new File("/run/sshd").mkdir();
        Path log = folder.resolve("sshd.log");
        Stream<String> settings = Stream.of(
                "ListenAddress=127.0.0.1:" + port,
                "HostKey=" + folder.resolve("host"),
                "AuthorizedKeysFile=" + ssh.resolve("id_ed25519.pub"),
                "SetEnv=HOME=" + folder,
                "PidFile=none",
                "StrictModes=no",
                "UsePAM=no",
                "PermitUserRC=no",
                "AuthenticationMethods=publickey");
        server = new ProcessBuilder(Stream.concat(
                                Stream.of("/usr/sbin/sshd", "-D", "-e", "-f/dev/null"), settings.map("-o"::concat))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Product.until("sshd", () -> Files.readString(log).contains("Server listening"));
    }

    Product on(Product product) {
        return new Product(product.install(), product.home(), Map.of("HOME", laptop.toString(), "SSH_AUTH_SOCK", ""));
    }

    /** As a crash would: the connections go, and the commands that they started stay. */
    @Override
    public void close() {
        Stream.concat(
                        server
                                .descendants()
                                .filter(child ->
                                        child.info().command().orElse("").contains("/sshd"))
                                .toList()
                                .stream(),
                        Stream.of(server.toHandle()))
                .forEach(ProcessHandle::destroyForcibly);
    }
}
