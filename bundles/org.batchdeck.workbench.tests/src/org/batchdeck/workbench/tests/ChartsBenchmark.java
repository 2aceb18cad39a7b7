package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.History;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Times the data of charts and of the matrix on the log that BATCHDECK_BENCHMARK_LOG names. It is run only by name. */
class ChartsBenchmark {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private static final int ROUNDS = 9;
    private static final List<String> QUESTIONS = List.of(
            "chart by=account",
            "chart by=user",
            "chart metric=wait-mean by=qos",
            "chart metric=requested-core-hours,core-hours,cpu-hours by=user",
            "chart metric=wait-p95 by=account",
            "chart metric=cores-mean,jobs,wait-mean shape=area",
            "chart by=account shape=area every=week",
            "chart shape=line every=hour",
            "matrix figure=wait-mean",
            "matrix figure=completed-jobs",
            "matrix figure=bypass-mean");

    @Test
    void questions() {
        UI.menu("File", "Import History");
        UI.fill("cluster", "timed");
        UI.fill("file", System.getenv("BATCHDECK_BENCHMARK_LOG"));
        UI.button("Import");
        UI.sees("records added");
        UI.button("Close");
        Cluster cluster = Workbench.service(Clusters.class).get("timed");
        Period all = Workbench.service(History.class)
                .span(List.of(cluster), Period.ALL)
                .orElseThrow();
        for (String question : QUESTIONS) {
            List<Long> fresh = new ArrayList<>();
            List<Long> again = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                // Another period each time, so that no earlier answer serves.
                Period period =
                        new Period(all.from().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(round + 1L)), null);
                fresh.add(millis(question, cluster, period));
                again.add(millis(question, cluster, period));
            }
            System.out.printf(Locale.ROOT, "%4d ms, again %3d ms: %s%n", median(fresh), median(again), question);
        }
    }

    private static long millis(String question, Cluster cluster, Period period) {
        List<String> words = List.of(question.split(" "));
        Map<String, String> settings = words.stream()
                .skip(1)
                .map(word -> word.split("="))
                .collect(Collectors.toMap(sides -> sides[0], sides -> sides[1]));
        long began = System.nanoTime();
        Table table = Workbench.service(Datasets.class)
                .read(words.getFirst(), new Request(List.of(cluster), period, ZoneOffset.UTC, settings));
        long took = (System.nanoTime() - began) / 1_000_000;
        assertTrue(table.size() > 0, question);
        return took;
    }

    private static long median(List<Long> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
