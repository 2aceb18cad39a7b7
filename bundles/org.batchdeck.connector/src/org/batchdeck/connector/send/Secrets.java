package org.batchdeck.connector.send;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;

/** Passwords and tokens, each the first line of a file in the home's {@code secrets} folder, which no team shares. */
record Secrets(Home home) {
    static final String NAME = "[A-Za-z0-9][\\w.:-]{0,270}";

    /** @throws Fault when a file of authorities lies where the team may have written it */
    void requireOwn(Path certificates) {
        Path folder = home.root().resolve("secrets");
        Path file = certificates.toAbsolutePath();
        if (!file.equals(file.normalize()) || !(file.startsWith(folder) || file.startsWith("/etc"))) {
            throw Fault.failed("A password is sent only if the certificates are in " + folder + " or under /etc.");
        }
    }

    /** @throws Fault when it is missing or empty, or others can read it */
    String read(String name) {
        Path file = home.root().resolve("secrets").resolve(name);
        try {
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")
                    && !Collections.disjoint(
                            Files.getPosixFilePermissions(file),
                            Set.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ))) {
                throw Fault.failed("Others can read the secret " + file + "; give it mode 600.");
            }
            return Files.readString(file)
                    .replaceFirst("^\\x{FEFF}", "")
                    .lines()
                    .findFirst()
                    .filter(line -> !line.isBlank())
                    .orElseThrow(() -> Fault.failed("The secret " + file + " is empty."));
        } catch (IOException e) {
            throw Fault.failed("The secret " + file + " cannot be read", e);
        }
    }
}
