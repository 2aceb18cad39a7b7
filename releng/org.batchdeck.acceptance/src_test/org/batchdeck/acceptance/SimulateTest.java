package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateTest {
    @TempDir
    Path folder;

    @Test
    void aLogIsReplayedComparedAndSweptWithNothingStored() throws IOException {
        // Job 2 needs the whole machine. Only one of 3 and 4 fits beside job 1, and ends in time.
        Path log = Files.writeString(folder.resolve("log.swf"), """
            ; UnixStartTime: 1700000000
            ; MaxProcs: 4
            1 0   0 100 2 -1 -1 2 100 -1 1 1 1 -1 -1 -1 -1 -1
            2 1  99 100 4 -1 -1 4 100 -1 1 1 1 -1 -1 -1 -1 -1
            3 2   0  90 2 -1 -1 2  90 -1 1 2 1 -1 -1 -1 -1 -1
            4 2 202  20 2 -1 -1 2  20 -1 1 3 1 -1 -1 -1 -1 -1
            """);
        Product product = Product.in(folder);
        assertThat(product.row("simulate", log).get("wait-mean").asDouble()).isEqualTo((99 + 198) / 4.0);
        assertThat(product.rows(
                        "show",
                        "what-if-winners",
                        "--set",
                        "trace=" + log,
                        "--set",
                        "edit=backfill=shortest-first",
                        "--set",
                        "by=user"))
                .map(row -> row.get("who").asText() + " " + row.get("verdict").asText() + " "
                        + row.get("wait-difference").asInt())
                .containsExactly("user 3 better -198", "user 1 same 0", "user 2 worse 198");
        assertThat(product.rows("simulate", log, "--show", "fidelity"))
                .filteredOn(row -> row.get("metric").asText().equals("start-error-mean"))
                .map(row -> row.get("difference").asDouble())
                .containsExactly(1.0);
        assertThat(product.rows("simulate", log, "--vary", "cores=2,4,8", "--goals", "wait-mean"))
                .map(row -> row.get("best").asBoolean())
                .containsExactly(false, false, false, true);
        product.run("simulate", log, "--set", "backfil=none").refused(2, "no setting \"backfil\"");
        assertThat(product.stored()).isEmpty();

        String data = System.getenv("BATCHDECK_SHARED_DATA");
        if (data != null && !data.isEmpty()) {
            JsonNode slowdown = product
                    .rows(
                            "simulate",
                            Path.of(data, "swf/KTH-SP2-filtered.swf"),
                            "--set",
                            "backfill=shortest-first",
                            "--show",
                            "comparison")
                    .stream()
                    .filter(row -> row.get("metric").asText().equals("bounded-slowdown-mean"))
                    .findFirst()
                    .orElseThrow();
            assertThat(slowdown.get("current").asDouble()).isCloseTo(92.577, withinPercentage(0.5));
            assertThat(slowdown.get("edited").asDouble()).isCloseTo(69.405, withinPercentage(0.5));
        }
    }
}
