package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PastTest {
    @TempDir
    Path folder;

    @Test
    void anImportedLogShowsWhatRanThenAndSaysWhatWasNotRecorded() throws IOException {
        Product product = Product.in(folder);
        Path log = Files.writeString(folder.resolve("sacct.txt"), """
                JobID|User|State|AllocCPUS|Submit|Start|End|NodeList
                1|u1|COMPLETED|8|2026-03-10T01:00:00|2026-03-10T02:00:00|2026-03-10T04:00:00|r1n[1-2]
                2|u2|COMPLETED|4|2026-03-10T03:00:00|2026-03-10T04:00:00|2026-03-10T05:00:00|r1n1
                3|u3|FAILED|2|2026-03-10T01:00:00|2026-03-10T01:00:00|2026-03-10T03:12:00|r2n1
                """);
        product.run("import", log, "--timezone", "UTC").succeeded();
        String then = "--at=2026-03-10T03:12Z";

        assertThat(product.rows("show", "jobs", then))
                .map(PastTest::brief)
                .containsExactly("1 running 4320", "2 pending 0");
        product.run("show", "nodes", then).refused(1, "Nothing was recorded");
        product.run("show", "jobs", "--at=2026-03-01").refused(1, "has no jobs for");
        product.run("job", "cancel", "1", then, "--yes").refused(2, "--at does not apply");
        Path report = folder.resolve("then.html");
        product.run("report", "export", "workload", then, "--timezone", "UTC", "--output", report)
                .succeeded();
        assertThat(report).content().contains("As it was at 2026-03-10 03:12:00");
    }

    private static String brief(JsonNode job) {
        return job.get("id").asText() + " " + job.get("state").asText() + " "
                + job.get("run").asInt();
    }
}
