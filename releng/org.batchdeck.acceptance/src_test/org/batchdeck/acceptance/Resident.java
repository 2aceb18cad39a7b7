package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A running "batchdeck batch", which spares the tests a start of Java for each command. */
final class Resident {
    private static final Map<List<Object>, Deque<Resident>> IDLE = new ConcurrentHashMap<>();
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;

    private Resident(Product product) throws IOException {
        ProcessBuilder builder = product.command("batch").redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().remove("DISPLAY");
        builder.environment()
                .put(
                        "BATCHDECK_HOME",
                        Files.createTempDirectory(Files.createDirectories(Path.of("target")), "batch")
                                .toString());
        builder.environment().merge("BATCHDECK_JAVA_OPTIONS", " -Xmx2g", String::concat);
        process = builder.start();
    }

    /** A resident ends when its input does, which is when the tests end. */
    static Product.Run run(Product product, Object... arguments) {
        Deque<Resident> idle = IDLE.computeIfAbsent(
                List.of(product.install(), product.environment()), key -> new ConcurrentLinkedDeque<>());
        try {
            Resident resident = idle.poll() instanceof Resident waiting ? waiting : new Resident(product);
            Product.Run run = resident.ask(Stream.concat(Stream.of("--home", product.home()), Stream.of(arguments))
                    .map(String::valueOf)
                    .toList());
            idle.push(resident);
            return run;
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private Product.Run ask(List<String> arguments) throws IOException {
        process.outputWriter(StandardCharsets.UTF_8)
                .append(JSON.writeValueAsString(arguments))
                .append('\n')
                .flush();
        CompletableFuture<Void> limit = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(3, TimeUnit.MINUTES));
        String answer = process.inputReader(StandardCharsets.UTF_8).readLine();
        limit.cancel(false);
        assertThat(answer).as("the answer to %s", arguments).isNotNull();
        return JSON.readValue(answer, Product.Run.class);
    }
}
