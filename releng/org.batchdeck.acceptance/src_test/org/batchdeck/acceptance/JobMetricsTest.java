package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobMetricsTest {
    @Test
    void aJobsSeriesIsPrinted() {
        Product product = Product.looking();
        String id = product.rows(
                        "show", "jobs", "--filter", "state:running queue:long run>1h restarts=0", "--sort", "run")
                .getFirst()
                .get("id")
                .asText();
        Product.Run csv = product.run("job", "metrics", id, "--format", "csv").succeeded();
        assertThat(csv.out()).startsWith("time,cpu-cores,memory-bytes,");
        List<OffsetDateTime> times = csv.out()
                .lines()
                .skip(1)
                .limit(2)
                .map(line -> OffsetDateTime.parse(line.split(",")[0]))
                .toList();
        assertThat(Duration.between(times.getFirst(), times.getLast())).hasSeconds(20);
        assertThat(csv.err()).contains("network-bytes-per-second is the node's");
    }
}
