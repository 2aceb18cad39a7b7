package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    @TempDir
    static Path folder;

    private final Product product = Product.looking();

    @Test
    void theDemoIsTheDefaultAndSaysThatItIsOne() {
        Product.Run nodes =
                product.runAlone("show", "nodes", "--format", "json").succeeded();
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
        assertSoftly(softly -> ids.forEach(id -> {
            Product.Run run = product.run("show", id, "--format", "json");
            // A dataset about one thing says which setting names it.
            softly.assertThat(
                            run.status() == 0 || (run.status() == 2 && run.err().contains("--set ")))
                    .as("%s: %s", id, run.err())
                    .isTrue();
        }));
        Stream.of("overview", "jobs", "nodes", "queues", "usage")
                .forEach(id -> assertThat(product.rows("show", id)).as(id).isNotEmpty());
    }

    @Test
    void wrongUseGivesOneSentenceAndStatusTwo() {
        product.run("frobnicate").refused(2, "frobnicate");
        product.runAlone("-user", "x").refused(2, "-user");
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
        product.runAlone().refused(1, "needs a display");
    }

    @Test
    void aBatchAnswersEachLineAndGoesOnAfterABadOne() throws IOException {
        Path lines = Files.writeString(folder.resolve("lines"), """
   ["cluster", "list", "--format", "csv"]
   show nodes
   ["import", "-"]
   []
   ["cluster", "list"]
   """);
        List<JsonNode> answers = Product.rowsOf("["
                + String.join(
                        ",",
                        Product.finish(product.command("batch").redirectInput(lines.toFile()))
                                .succeeded()
                                .out()
                                .lines()
                                .toList())
                + "]");
        assertThat(answers).extracting(answer -> answer.get("status").asInt()).containsExactly(0, 2, 2, 2, 0);
        assertThat(answers.getFirst().get("out").asText()).contains("\ndemo,");
        assertThat(answers.get(2).get("err").asText()).contains("holds the batch's commands");
        assertThat(answers.getLast().get("out").asText())
                .as("no option outlives its line")
                .contains("\ndemo ");
    }
}
