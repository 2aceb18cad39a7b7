package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An installed Batchdeck with a home of its own. */
record Product(Path install, Path home, Map<String, String> environment) {
    static final Path BUILT = Path.of(System.getProperty("product"));

    private static final Path LOOKING =
            Path.of("target", "looking-" + UUID.randomUUID()).toAbsolutePath();

    /** How a program ended. */
    record Run(int status, String out, String err) {
        Run succeeded() {
            assertThat(status).as("exit status; it said: %s", err).isZero();
            return this;
        }

        /** Ended with this status, no result, and one sentence. */
        void refused(int expected, String words) {
            assertThat(err).contains(words).hasLineCount(1).endsWith(".\n").doesNotContain("Exception");
            assertThat(out).isEmpty();
            assertThat(status).isEqualTo(expected);
        }
    }

    Product(Path install, Path home) {
        this(install, home, Map.of());
    }

    static Product in(Path folder) {
        return new Product(BUILT, folder.resolve("the home"));
    }

    /** In the home of the tests that only look at the demo, whose past is so replayed once. */
    static Product looking() {
        return in(LOOKING);
    }

    /** As a line of a batch. */
    Run run(Object... arguments) {
        return Resident.run(this, arguments);
    }

    /** In a process of its own and with no display, as cron would run it. */
    Run runAlone(Object... arguments) {
        ProcessBuilder command = command(arguments);
        command.environment().remove("DISPLAY");
        return finish(command);
    }

    List<JsonNode> rows(Object... arguments) {
        return rowsOf(run(Stream.concat(Stream.of(arguments), Stream.of("--format", "json"))
                        .toArray())
                .succeeded()
                .out());
    }

    JsonNode row(Object... arguments) {
        List<JsonNode> rows = rows(arguments);
        assertThat(rows).hasSize(1);
        return rows.getFirst();
    }

    ProcessBuilder command(Object... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of(install.resolve("batchdeck")), Stream.of(arguments))
                        .map(String::valueOf)
                        .toList());
        // No test runs long enough for the optimizing compiler to pay for itself.
        builder.environment().put("BATCHDECK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        builder.environment().putAll(environment);
        builder.environment().put("BATCHDECK_HOME", home.toString());
        return builder;
    }

    /** Every file of the profiles and the store, with its size: what "nothing has changed" is judged by. */
    Map<Path, Long> stored() throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && (file.startsWith(home.resolve("store")) || file.startsWith(home.resolve("clusters"))))
                    .collect(
                            Collectors.toMap(file -> file, file -> file.toFile().length()));
        }
    }

    static List<JsonNode> rowsOf(String json) {
        try {
            return new ObjectMapper().readTree(json).valueStream().toList();
        } catch (IOException e) {
            throw new AssertionError("Not JSON: " + json, e);
        }
    }

    /** The output of some other program, which must succeed. */
    static String tool(Object... command) {
        return finish(new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()))
                .succeeded()
                .out();
    }

    static Run finish(ProcessBuilder builder) {
        try {
            Path out = Files.createTempFile("out", null);
            Path err = Files.createTempFile("err", null);
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(3, TimeUnit.MINUTES))
                        .as("%s ends", builder.command())
                        .isTrue();
                return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void until(String what, Callable<Boolean> holds) {
        try {
            for (int tries = 0; !holds.call(); tries++) {
                assertThat(tries).as("waiting for %s", what).isLessThan(600);
                Thread.sleep(100);
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
