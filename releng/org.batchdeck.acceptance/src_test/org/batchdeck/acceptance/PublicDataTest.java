package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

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

    @TestFactory
    Stream<DynamicTest> everySacctFileGivesItsExpectedTotals() throws IOException {
        return Files.readAllLines(data.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[1].equals("sacct"))
                .map(row -> dynamicTest(row[0], () -> {
                    Product product = Product.in(folder.resolve(row[0]));
                    product.run("import", data.resolve(row[0]), "--timezone", "UTC")
                            .succeeded();
                    assertThat(product.row("stats", "--metric", "jobs,users,core-seconds")
                                    .valueStream()
                                    .map(value -> value.asText("NA")))
                            .containsExactly(row[2], row[4], row[5]);
                }));
    }

    private static Object[] arguments(JsonNode options, Object... first) {
        return Stream.concat(Stream.of(first), options.valueStream().map(JsonNode::asText))
                .toArray();
    }
}
