package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A workbench in a process of its own. */
record Window(Process process, Path home, Path errors) implements AutoCloseable {

    /** Returns once its window is on the screen. */
    static Window open(Product product, String cluster) throws IOException, InterruptedException {
        Path errors = Files.createTempFile(product.home().getParent(), "workbench", ".err");
        Process process = product.command("--cluster", cluster)
                .redirectErrorStream(true)
                .redirectOutput(errors.toFile())
                .start();
        Window window = new Window(process, product.home(), errors);
        for (int tries = 0; !window.title().startsWith(cluster + " "); tries++) {
            if (!process.isAlive() || tries == 600) {
                process.destroyForcibly();
                throw new AssertionError("No window opened: " + Files.readString(errors));
            }
            Thread.sleep(100);
        }
        return window;
    }

    private String title() {
        return Product.finish(new ProcessBuilder(
                        "xdotool",
                        "search",
                        "--all",
                        "--onlyvisible",
                        "--pid",
                        Long.toString(process.pid()),
                        "--name",
                        "Batchdeck",
                        "getwindowname"))
                .out();
    }

    /** It must have run until now, with no stack trace in any log. */
    @Override
    public void close() throws IOException, InterruptedException {
        boolean alive = process.isAlive();
        process.destroyForcibly().waitFor();
        assertThat(alive)
                .as("still running; it said: %s", Files.readString(errors))
                .isTrue();
        try (Stream<Path> logs = Files.list(home.resolve("logs"))) {
            for (Path log : Stream.concat(Stream.of(errors), logs).toList()) {
                assertThat(log).content().doesNotContain("\tat ");
            }
        }
    }
}
