package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Someone who works a test bed through Batchdeck over SSH, and checks with the scheduler's own commands. */
record Operator(Product product, Path bed, String user) {
    /** What must arrive as it is, and run nothing. */
    static final String AWKWARD = "-a 'b' \"c\" $(id)";

    static Operator connect(LoginNode login, Path folder, String variable, String user) {
        Path bed = Path.of(System.getenv(variable));
        Product product = login.on(Product.in(folder));
        product.run(
                        "cluster",
                        "add",
                        "bed",
                        "--ssh",
                        "login",
                        "--bin",
                        bed.resolve("bin"),
                        "--setup",
                        "cd " + bed.resolve("work") + (user.equals("root") ? "" : "; export BED_USER=" + user))
                .succeeded();
        return new Operator(product, bed, user);
    }

    boolean isRoot() {
        return user.equals("root");
    }

    /** A scheduler's command as root; what it says, even of a job that has gone. */
    String ask(Object... command) {
        return as("", command).out().strip();
    }

    Product.Run as(String who, Object... command) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of(bed.resolve("bin/inside")), Stream.of(command))
                        .map(String::valueOf)
                        .toList());
        builder.environment().put("BED_USER", who);
        return Product.finish(builder.directory(bed.resolve("work").toFile()));
    }

    Path script(String body) throws IOException {
        Path script = bed.resolve("work").resolve("ssh-" + UUID.randomUUID() + ".sh");
        Files.writeString(script, "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
        return script;
    }

    /** Runs a change that must succeed, and gives its first item. */
    String does(Object... arguments) {
        return product.rows(withYes(arguments)).getFirst().get("item").asText();
    }

    /** A change that only root may make: both Batchdeck's verdict and the scheduler must agree with that. */
    void triesAsAdministrator(Callable<Boolean> seen, Object... arguments) throws Exception {
        Product.Run run = product.run(withYes(arguments));
        assertThat(run.status())
                .as("%s: %s%s", List.of(arguments), run.out(), run.err())
                .isEqualTo(isRoot() ? 0 : 1);
        assertThat(seen.call()).as("the scheduler after %s", List.of(arguments)).isEqualTo(isRoot());
    }

    private static Object[] withYes(Object... arguments) {
        return Stream.concat(Stream.of("--yes"), Stream.of(arguments)).toArray();
    }
}
