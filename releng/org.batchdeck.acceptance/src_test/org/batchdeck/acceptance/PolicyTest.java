package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyTest {
    @TempDir
    Path folder;

    @Test
    void aSettingIsChangedListedReportedAndReverted() throws IOException {
        Product product = Product.in(folder);
        product.run("policy", "modify", "--set", "fair-share-decay=1.5", "--yes")
                .refused(2, "is not from 0 to 1");
        product.run("policy", "revert", "--yes").refused(2, "has not been changed");
        String was = backfill(product);

        product.run("policy", "modify", "--set", "backfill=greedy", "--fair-share-window", "90m", "--yes")
                .succeeded();
        List<JsonNode> history = product.rows("policy", "history");
        assertThat(history)
                .map(row -> row.get("option").asText() + " " + row.get("after").asText())
                .containsExactlyInAnyOrder("backfill greedy", "fair-share-window 1h30m");
        assertThat(history).map(row -> row.get("before").asText()).contains(was);
        assertThat(report(product, "policy")).contains("Not as usual", "greedy");

        product.run("policy", "revert", history.getFirst().get("id").asText(), "--yes")
                .succeeded();
        assertThat(backfill(product)).isEqualTo(was);
        product.run("policy", "revert", "--yes").refused(1, "undone already");
        Product looking = Product.looking();
        assertThat(report(looking, "fairshare"))
                .contains(
                        looking.rows("show", "fairshare").getFirst().get("name").asText());
    }

    private String report(Product product, String id) throws IOException {
        Path file = folder.resolve(id + ".html");
        product.run("report", "export", id, "--output", file).succeeded();
        return Files.readString(file).replaceAll("&#xa0;|&nbsp;", " ");
    }

    private static String backfill(Product product) {
        return product.rows("policy", "show", "backfill").stream()
                .filter(row -> row.get("id").asText().equals("backfill"))
                .findFirst()
                .orElseThrow()
                .get("value")
                .asText();
    }
}
