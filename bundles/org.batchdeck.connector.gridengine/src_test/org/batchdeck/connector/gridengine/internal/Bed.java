package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Unfinished;

/** The real Grid Engine of releng/testbeds, as one user sees it. */
record Bed(String user) {
    static final String VARIABLE = "BATCHDECK_GRIDENGINE_BED";
    static final String ABSENT = "No Grid Engine test bed is up; see releng/testbeds/gridengine.sh.";
    static final Bed ROOT = new Bed("");
    static final Bed ALICE = new Bed("alice");
    static final Bed BOB = new Bed("bob");

    /** A command folder that acts as this user, in a zone far from UTC unless the driver asks for another. */
    Path commands(Path parent) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("bin-" + user));
        for (String name :
                "id printenv qacct qalter qconf qdel qhold qhost qmod qquota qrdel qrls qrstat qrsub qselect qstat qsub sge_share_mon"
                        .split(" ")) {
            Path script = Files.writeString(
                    folder.resolve(name),
                    "#!/bin/sh\nTZ=${TZ:-FAR-9} BED_USER=%s exec %s \"$@\"\n".formatted(user, bin().resolve(name)));
            Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        }
        return folder;
    }

    String run(String... arguments) {
        return new LocalTransport(bin())
                .text(new Call(
                        List.of(arguments), Map.of("BED_USER", user, "TZ", "UTC0"), List.of(), Duration.ofMinutes(2)))
                .strip();
    }

    /** The number of a new job that sleeps. */
    String submit(String... options) {
        Stream<String> command = Stream.of(
                        new String[] {"qsub", "-terse", "-b", "y", "-j", "y", "-o", "/dev/null"},
                        options,
                        new String[] {"sleep", "600"})
                .flatMap(Stream::of);
        return run(command.toArray(String[]::new)).split("\\.")[0];
    }

    /** The state of each job and task, from qstat's plain table. */
    static Map<String, String> states(String... options) {
        String[] command = Stream.concat(Stream.of("qstat", "-u", "*", "-g", "d"), Stream.of(options))
                .toArray(String[]::new);
        return ROOT.run(command)
                .lines()
                .skip(2)
                .map(line -> line.strip().split(" +"))
                .collect(Collectors.toMap(
                        cells -> cells[0]
                                + (cells.length == (cells[7].contains("@") ? 10 : 9)
                                        ? "." + cells[cells.length - 1]
                                        : ""),
                        cells -> cells[4]));
    }

    /** A line of qstat -j, without its label; null when there is none. */
    static String detail(String number, String label) {
        return ROOT.run("qstat", "-j", number)
                .lines()
                .filter(line -> line.startsWith(label + ":"))
                .map(line -> line.substring(label.length() + 1).strip())
                .findFirst()
                .orElse(null);
    }

    static void await(String id, String state) {
        await(id + " to be " + state, () -> state.equals(states().get(id)));
    }

    static void await(String what, BooleanSupplier condition) {
        Instant limit = Instant.now().plusSeconds(60);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting for " + what).isBefore(limit);
            LockSupport.parkNanos(100_000_000);
        }
    }

    static void empty() throws Unfinished {
        // Its exit status is 1 when there is no job.
        new LocalTransport(bin()).run(Call.of("qdel", "-u", "*"));
        new LocalTransport(bin()).run(Call.of("qrdel", "-u", "*"));
        await(
                "an empty queue",
                () -> states().isEmpty() && ROOT.run("qrstat", "-u", "*").isEmpty());
    }

    private static Path bin() {
        return Path.of(System.getenv(VARIABLE), "bin");
    }
}
