package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    @TempDir
    static Path folder;

    private final Product product = Product.in(folder);

    @Test
    void theDemoIsTheDefaultAndSaysThatItIsOne() {
        Product.Run nodes = product.run("show", "nodes", "--format", "json").succeeded();
        assertThat(nodes.err()).contains("demo cluster");
        assertThat(Product.rowsOf(nodes.out())).hasSizeBetween(450, 550);
        assertThat(product.rows("show", "jobs", "--filter", "state:running"))
                .hasSizeGreaterThan(100)
                .allMatch(job -> job.get("cores").isInt());
    }

    @Test
    void theDemoHasNinetyDaysOfHistoryAndSixtyUsers() {
        List<JsonNode> days = product.rows("stats", "--metric", "utilization", "--every", "day");
        assertThat(days).hasSizeBetween(90, 100);
        // A day's own figure depends on where the demo's maintenance falls in it.
        DoubleSummaryStatistics utilization = days.stream()
                .filter(day -> day.get("utilization").isNumber())
                .mapToDouble(day -> day.get("utilization").asDouble())
                .summaryStatistics();
        assertThat(utilization.getCount()).isGreaterThanOrEqualTo(90);
        assertThat(utilization.getAverage()).isBetween(0.7, 0.95);
        assertThat(utilization.getMax()).isLessThanOrEqualTo(1);
        assertThat(product.row("stats").get("users").asInt()).isEqualTo(60);
    }

    @Test
    void everyListedDatasetCanBeShown() {
        List<String> ids = product.rows("show").stream()
                .map(dataset -> dataset.get("id").asText())
                .toList();
        assertThat(ids).contains("overview", "jobs", "nodes", "queues", "usage");
        // These two list what has been run, which is nothing on a new demo.
        ids.stream()
                .filter(id -> !Set.of("audit", "console").contains(id))
                .forEach(id -> assertThat(product.rows("show", id)).as(id).isNotEmpty());
    }

    @Test
    void wrongUseGivesOneSentenceAndStatusTwo() {
        product.run("frobnicate").refused(2, "frobnicate");
        product.run("-user", "x").refused(2, "-user");
        product.run("cluster").refused(2, "add, edit, list, remove");
        product.run("show", "jobz").refused(2, "no dataset \"jobz\"");
        product.run("show", "jobs", "--set", "by=user").refused(2, "no parameter");
        product.run("show", "jobs", "--cluster", "nowhere").refused(2, "no cluster \"nowhere\"");
        product.run("stats", "--metric", "joy").refused(2, "core-hours");
        product.run("stats", "--from", "today", "--to", "-7d").refused(2, "must end after it starts");
        product.run("report", "export", "usage", "--output", folder.resolve("usage.gif"))
                .refused(2, "gif");
    }

    @Test
    void withNoDisplayTheWorkbenchSaysSo() {
        product.run().refused(1, "needs a display");
    }
}
