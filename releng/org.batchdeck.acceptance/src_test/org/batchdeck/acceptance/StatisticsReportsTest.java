package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsReportsTest {

    private static final String LOG = """
            JobID|User|Account|QOS|Partition|State|AllocCPUS|Submit|Start|End
            1|ana|phys|high|batch|COMPLETED|10|2026-02-01T00:00:00|2026-02-01T00:00:00|2026-02-01T04:00:00
            2|ana|phys|high|batch|COMPLETED|10|2026-03-02T00:00:00|2026-03-02T01:00:00|2026-03-02T02:00:00
            3|bo|phys|high|batch|FAILED|30|2026-03-02T00:10:00|2026-03-02T00:20:00|2026-03-02T01:20:00
            4|ana|chem|low|batch|COMPLETED|20|2026-03-03T00:00:00|2026-03-03T00:00:00|2026-03-03T01:00:00
            """;

    @TempDir
    Path folder;

    private String text(Product product, String report, String setting) throws Exception {
        Path pdf = folder.resolve(report + ".pdf");
        product.run("report", "export", report, "--set", setting, "--output", pdf)
                .succeeded();
        return Product.tool("pdftotext", "-layout", pdf, "-").replaceAll("\\s+", " ");
    }

    @Test
    void theReportsRankNestSummarizeAndCompare() throws Exception {
        Product product = Product.in(folder);
        product.run("import", Files.writeString(folder.resolve("log"), LOG)).succeeded();
        product.run("qos-target", "high", "--wait", "30m").succeeded();

        assertThat(text(product, "ranking", "only=account=phys"))
                .contains("1 ana 50.0 62.5% 2 2 bo 30.0 37.5% 1 All 80.0 3");
        assertThat(text(product, "nested", "metric=core-hours"))
                .contains(
                        "1 phys 80.0 80.0% 3 1.1 ana 50.0 62.5% 2 1.2 bo 30.0 37.5% 1 2 chem 20.0 20.0% 1 2.1 ana 20.0 100.0% 1");
        assertThat(text(product, "summary", "only=user=bo"))
                .contains("Account phys", "Longest wait 10m 00s")
                .doesNotContain("chem");
        assertThat(text(product, "operations", "month=2026-03"))
                .contains(
                        "1 Feb 2026 to 28 Feb 2026",
                        "Core-hours 60.0 40.0 +50.0%",
                        "QoS target met 50.0% 100.0% -50.0 points");
    }
}
