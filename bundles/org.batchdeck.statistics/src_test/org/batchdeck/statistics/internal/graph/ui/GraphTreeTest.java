package org.batchdeck.statistics.internal.graph.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.statistics.internal.graph.SamplesDataset;
import org.batchdeck.statistics.internal.sampling.Gauge;
import org.batchdeck.ui.chart.Plot;
import org.junit.jupiter.api.Test;

class GraphTreeTest {
    private static final List<Branch.Thing> THINGS = Stream.concat(
                    Stream.of(
                            new Branch.Thing(Scope.QUEUE, "batch", false),
                            new Branch.Thing(Scope.HOST, "master", true)),
                    IntStream.rangeClosed(1, 20_000)
                            .mapToObj(number -> new Branch.Thing(Scope.HOST, "n" + number, false)))
            .toList();

    @Test
    void twentyThousandHostsFoldIntoShortListsWithTheHeadNodeFirst() {
        Branch hosts = Branch.roots(THINGS, "").getLast();

        assertThat(hosts.children().getFirst().label()).isEqualTo("master (head node)");
        assertThat(hosts.leaves().map(Branch.Leaf::subject).distinct().count()).isEqualTo(20_001);
        assertThat(widest(hosts)).isEqualTo(36);
    }

    @Test
    void aSearchKeepsOnlyWhatItFinds() {
        List<Branch> roots = Branch.roots(THINGS, " N19999");

        assertThat(roots).extracting(Branch::label).containsExactly("Cluster", "Hosts");
        assertThat(roots.getLast().children()).extracting(Branch::label).containsExactly("n19999");
    }

    @Test
    void aPlotHasAGapWhereNothingWasSampledAndNamesTheLinesThatItLacks() {
        Panel panel =
                Panel.of("Memory", Gauge.MEMORY_USED, Gauge.MEMORY_AVAILABLE).below(Gauge.MEMORY_INSTALLED);
        Table samples = Table.of(
                List.of(),
                List.of(
                        row("n1", Gauge.MEMORY_USED, 0),
                        row("n1", Gauge.MEMORY_USED, 600),
                        row("n1", Gauge.MEMORY_INSTALLED, 0),
                        row("n2", Gauge.MEMORY_INSTALLED, 0)));

        Plot plot = panel.plot(samples, "n1").orElseThrow();

        assertThat(plot.edges()).containsExactly(0, 60, 600, 660);
        assertThat(plot.series().getFirst().values()).containsExactly(2, Double.NaN, 2);
        assertThat(plot.series().getFirst().band().high()).containsExactly(3, Double.NaN, 3);
        assertThat(panel.lacking(plot)).isEqualTo("Not measured: Available memory");
        assertThat(panel.plot(samples, "n2")).isEmpty();
    }

    private static SamplesDataset.Row row(String host, Gauge gauge, long from) {
        return new SamplesDataset.Row(
                host,
                gauge,
                new Point(host, gauge.id(), Instant.ofEpochSecond(from), Instant.ofEpochSecond(from + 60), 1, 2, 3));
    }

    private static int widest(Branch branch) {
        return Math.max(
                branch.children().size(),
                branch.children().stream().mapToInt(GraphTreeTest::widest).max().orElse(0));
    }
}
