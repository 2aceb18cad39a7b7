package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RightsizeTest {
    @Test
    void aJobIsReplayedFromItsRecordOrItsFileAndWasteIsRankedAndReported(@TempDir Path folder) throws IOException {
        Product product = Product.looking();
        JsonNode job = product
                .rows(
                        "show",
                        "finished-jobs",
                        "--set",
                        "limit=20",
                        "--filter",
                        "state:completed queue:compute cpu-efficiency<40% run>1h run<8h array:?")
                .stream()
                .filter(one -> Duration.between(
                                        OffsetDateTime.parse(one.get("start").asText()),
                                        OffsetDateTime.parse(one.get("end").asText()))
                                .toSeconds()
                        == one.get("run").asLong())
                .filter(one -> product.rows(
                                        "show",
                                        "finished-jobs",
                                        "--filter",
                                        "id:" + one.get("id").asText())
                                .size()
                        == 1)
                .findFirst()
                .orElseThrow();
        String id = job.get("id").asText();
        JsonNode usual = product.row("rightsize", id);
        assertThat(usual.get("original-core-seconds")).isEqualTo(job.get("core-seconds"));
        assertThat(product.row("rightsize", id, "--cheapest").get("cost").asDouble())
                .isPositive()
                .isLessThan(usual.get("original-cost").asDouble());

        Path file = Files.writeString(
                folder.resolve("metrics.csv"),
                product.run("job", "metrics", id, "--format", "csv").succeeded().out());
        JsonNode saved =
                product.row("rightsize", "--metrics", file, "--cores", job.get("cores"), "--memory", job.get("memory"));
        assertThat(saved.get("original-run").asLong())
                .isBetween(job.get("run").asLong() - 60, job.get("run").asLong());
        assertThat(saved.get("cost").isNull()).isTrue();
        product.run("rightsize", "--metrics", file).refused(2, "--cores");

        List<JsonNode> waste = product.rows("show", "waste", "--set", "by=account", "--from", "-7d");
        assertThat(waste).map(row -> row.get("cost").asDouble()).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(waste.getFirst().get("cost").asDouble()).isPositive();

        Path page = folder.resolve("report.html");
        product.run("report", "export", "efficiency", "--from", "-7d", "--output", page)
                .succeeded();
        assertThat(page)
                .content()
                .contains("By user", waste.getFirst().get("account").asText());
        product.run("report", "export", "job", "--set", "id=" + id, "--output", page)
                .succeeded();
        assertThat(page)
                .content()
                .contains(product.row("show", "job-request", "--set", "id=" + id)
                        .get("options")
                        .asText());
    }
}
