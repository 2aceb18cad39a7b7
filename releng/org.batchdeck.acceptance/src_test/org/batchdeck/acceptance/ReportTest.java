package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final List<String> HOSTILE =
            List.of("<script>alert(1)</script>", "\"+x+\"", "=1+1", "Łukasz&Müller");

    @TempDir
    Path folder;

    @Test
    void bothFormatsShowTheFiguresOfStatsAndNamesAsPlainText() throws IOException {
        Product product = Product.in(folder);
        Stream<String> jobs =
                IntStream.range(0, 1200).mapToObj(job -> Logs.line(job + 1, HOSTILE.get(job % HOSTILE.size())));
        product.run(
                        "import",
                        Files.write(
                                folder.resolve("log"),
                                Stream.concat(Stream.of(Logs.HEADER), jobs).toList()))
                .succeeded();
        assertThat(product.rows("report", "list"))
                .map(report ->
                        report.get("id").asText() + " " + report.get("area").asText())
                .contains("usage statistics");

        Path pdf = folder.resolve("usage.pdf");
        assertThat(product.run("report", "export", "usage", "--output", pdf)
                        .succeeded()
                        .out())
                .isEmpty();
        assertThat(Product.tool("pdftotext", "-raw", pdf, "-").replace("\n", ""))
                .contains("1,200", "17,280,000")
                .contains(HOSTILE);

        Path html = folder.resolve("usage.html");
        product.run("report", "export", "usage", "--output", html).succeeded();
        assertThat(html)
                .content(StandardCharsets.UTF_8)
                .contains("17,280,000", "&lt;script")
                .doesNotContain("<script>alert", "file:");
    }

    @Test
    void whatIsUnknownOrAbsentIsSaidRatherThanShownAsZero() throws IOException {
        Product product = Product.in(folder);
        product.run(
                        "import",
                        Files.writeString(
                                folder.resolve("log"), "JobID|User|State|End\n1|中|CANCELLED|2026-03-10T09:00:00\n"))
                .succeeded();
        Path pdf = folder.resolve("usage.pdf");
        assertThat(product.run("report", "export", "usage", "--output", pdf)
                        .succeeded()
                        .err())
                .contains("U+4E2D");
        assertThat(Product.tool("pdftotext", "-raw", pdf, "-")).contains("[U+4E2D]", "–");

        product.run("report", "export", "usage", "--output", pdf, "--from", "2020-01", "--to", "2020-02")
                .succeeded();
        assertThat(Product.tool("pdftotext", "-raw", pdf, "-")).contains("The records do not cover this period.");
    }

    @Test
    void theWorkloadReportAgreesWithTheJobsThatItSumsUp() {
        Product product = Product.in(folder);
        product.run("snapshot", "save", folder.resolve("now.json")).succeeded();
        product.run("snapshot", "open", folder.resolve("now.json"), "still").succeeded();
        long cores = product.rows("show", "jobs", "--filter", "state:running").stream()
                .mapToLong(job -> job.get("cores").asLong())
                .sum();
        Path pdf = folder.resolve("workload.pdf");
        product.run("report", "export", "workload", "--output", pdf).succeeded();
        assertThat(Product.tool("pdftotext", "-raw", pdf, "-"))
                .contains(String.format(Locale.ROOT, "%,d", cores), "saved snapshot", "By account");
    }
}
