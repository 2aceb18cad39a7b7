package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobMetricsTest {
    @Test
    void aJobsSeriesIsPrintedAndItsIntervalIsSetAtSubmissionOrLater(@TempDir Path folder) {
        Product product = Product.in(folder);
        String id = product.rows(
                        "show", "jobs", "--filter", "state:running queue:long run>1h restarts=0", "--sort", "run")
                .getFirst()
                .get("id")
                .asText();
        product.run("job", "modify", id, "--sample-every", "1m30s", "--yes").succeeded();
        Product.Run csv = product.run("job", "metrics", id, "--format", "csv").succeeded();
        assertThat(csv.out()).startsWith("time,cpu-cores,memory-bytes,");
        List<OffsetDateTime> times = csv.out()
                .lines()
                .skip(1)
                .limit(2)
                .map(line -> OffsetDateTime.parse(line.split(",")[0]))
                .toList();
        assertThat(Duration.between(times.getFirst(), times.getLast())).hasSeconds(90);
        assertThat(csv.err()).contains("network-bytes-per-second is the node's");

        String made = product.row("job", "submit", "run.sh", "--hold", "yes", "--sample-every", "1m30s", "--yes")
                .get("item")
                .asText();
        JsonNode again = product.row("job", "modify", made, "--sample-every", "90s", "--yes");
        assertThat(again.get("result").asText()).isEqualTo("unchanged");
        assertThat(product.run("show", "job-metrics", "--set", "id=" + made)
                        .succeeded()
                        .err())
                .contains("has not started");
    }
}
