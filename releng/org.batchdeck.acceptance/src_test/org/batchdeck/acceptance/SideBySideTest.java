package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideBySideTest {
    private static final int JOBS_PER_LOG = 5000;

    @TempDir
    Path folder;

    @Test
    void twoWorkbenchesAndSeveralCommandsShareANewHome() throws Exception {
        Product product = Product.in(folder);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Callable<JsonNode> lastWeek = () -> product.row(
                    "stats",
                    "--cluster",
                    "demo",
                    "--from",
                    LocalDate.now().minusDays(9),
                    "--to",
                    LocalDate.now().minusDays(2));
            List<Future<JsonNode>> answers = List.of(threads.submit(lastWeek), threads.submit(lastWeek));
            try (Window first = Window.open(product, "demo");
                    Window second = Window.open(product, "demo")) {
                assertThat(answers.getFirst().get().get("jobs").asInt()).isPositive();
                assertThat(List.of(answers.getLast().get(), lastWeek.call()))
                        .containsOnly(answers.getFirst().get());
                assertThat(first.process().pid()).isNotEqualTo(second.process().pid());
            }
        }
    }

    @Test
    void aReaderBesideTwoWritersSeesOnlyWholeImports() throws Exception {
        Product product = Product.in(folder);
        product.run("import", log(0)).succeeded();
        try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
            List<Future<Product.Run>> imports = IntStream.rangeClosed(1, 6)
                    .mapToObj(index -> threads.submit(
                            () -> product.run("import", log(index)).succeeded()))
                    .toList();
            while (!imports.stream().allMatch(Future::isDone)) {
                JsonNode total = product.row("stats");
                assertThat(total.get("jobs").asInt() % JOBS_PER_LOG).isZero();
                assertThat(total.get("core-seconds").asLong())
                        .isEqualTo(total.get("jobs").asInt() * Logs.CORE_SECONDS_EACH);
            }
            for (Future<Product.Run> done : imports) {
                done.get();
            }
        }
        assertThat(product.row("stats").get("jobs").asInt()).isEqualTo(7 * JOBS_PER_LOG);
    }

    private Path log(int index) throws IOException {
        return Logs.write(folder.resolve("log" + index), 1 + index * JOBS_PER_LOG, JOBS_PER_LOG);
    }
}
