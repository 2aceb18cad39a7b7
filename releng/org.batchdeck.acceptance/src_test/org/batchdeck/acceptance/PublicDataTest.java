package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SHARED_DATA",
        matches = ".+",
        disabledReason = "../shared/data is absent")
class PublicDataTest {
    private final Path data = Path.of(System.getenv("BATCHDECK_SHARED_DATA"));

    @TempDir
    Path folder;

    @Test
    void productionJobsGiveTheirKnownTotalsTwiceOverAndInTheReport() {
        Product product = Product.in(folder);
        for (int added : new int[] {4285, 0}) {
            JsonNode summary = product.row("import", data.resolve("slurm-acct/xdmod-phillips.log"));
            assertThat(summary.get("added").asInt()).isEqualTo(added);
            assertThat(summary.get("known").asInt()).isEqualTo(4285 - added);
            assertThat(product.row("stats", "--metric", "jobs,users,core-seconds"))
                    .hasToString("{\"jobs\":4285,\"users\":4,\"core-seconds\":42364758}");
        }
        Path pdf = folder.resolve("usage.pdf");
        product.run("report", "export", "usage", "--output", pdf).succeeded();
        assertThat(Product.tool("pdftotext", "-layout", pdf, "-")).contains("4,285", "42,364,758", "11,768");
    }

    @TestFactory
    Stream<DynamicTest> everyHardCaseHolds() throws IOException {
        return Product.rowsOf(Files.readString(data.resolve("cases/cases.json"))).stream()
                .map(hard -> dynamicTest(hard.get("why").asText(), () -> {
                    String file = hard.get("file").asText();
                    Product product = Product.in(folder.resolve(file));
                    product.run(arguments(
                                    hard.get("import"),
                                    "import",
                                    data.resolve("cases").resolve(file)))
                            .succeeded();
                    for (JsonNode check : hard.get("checks")) {
                        assertThat(product.rows(arguments(check.get("stats"), "stats")))
                                .containsExactlyElementsOf(check.get("rows"));
                    }
                }));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lsf-acct/",
                "pbs-acct/",
                "sge-acct/wynton-part1.accounting",
                "swf/",
                "slurm-acct/slurmweb-25.11-job-timeout.json"
            })
    void theProductStoresTheExpectedTotalsOfEachFormat(String source) throws IOException {
        Product product = Product.in(folder);
        product.run("import", data.resolve(source)).succeeded();
        List<String[]> rows =
                expected().filter(row -> row[0].startsWith(source)).toList();
        assertThat(product.row("stats", "--metric", "jobs,core-seconds")
                        .valueStream()
                        .map(JsonNode::asLong))
                .containsExactly(
                        rows.stream().mapToLong(row -> Long.parseLong(row[2])).sum(),
                        rows.stream().mapToLong(row -> Long.parseLong(row[5])).sum());
    }

    private Stream<String[]> expected() throws IOException {
        return Files.readAllLines(data.resolve("expected.tsv")).stream().skip(1).map(line -> line.split("\t"));
    }

    private static Object[] arguments(JsonNode options, Object... first) {
        return Stream.concat(Stream.of(first), options.valueStream().map(JsonNode::asText))
                .toArray();
    }
}
