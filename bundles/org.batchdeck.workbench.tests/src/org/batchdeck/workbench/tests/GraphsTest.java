package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;

class GraphsTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @AfterAll
    static void leaveTheGraphs() {
        UI.switchTo("demo");
        UI.menu("Window", "Overview");
    }

    @Test
    void theDemosViewsShowWhatTheirDatasetsGive() {
        UI.switchTo("demo");
        UI.menu("Statistics", "Graphs");
        UI.chip("demo: Jobs by state");
        UI.sees("Nothing was collected from a real scheduler");
        select("gpu", "Queues", "gpu");
        UI.chip("gpu: Pending times");
        UI.screenshot("Graphs");

        UI.menu("Statistics", "Categories");
        UI.chip("Nodes by category");
        UI.press(UI.chip("▾ In service"));
        // This is the legend's entry.
        UI.chip("In service");
        UI.screenshot("Categories");
        UI.press(UI.chip("▸ In service"));
        Table folded = read(
                "demo", "node-categories", Period.ALL, Map.of("step", "whole", "fold", "in-service,out-of-service"));
        assertEquals(List.of("in-service", "out-of-service", "unknown"), column(folded, "category"));
        assertEquals(
                500,
                column(folded, "nodes").stream().mapToDouble(Double.class::cast).sum(),
                1e-6);

        UI.menu("Statistics", "Node Metrics");
        UI.chip("1–10 of 500");
        UI.filter("name:r14* max>1");
        UI.chip("1–10 of 20");
        UI.press(UI.chip("Next"));
        UI.chip("11–20 of 20");
        UI.screenshot("Node-metrics");
        UI.filter("mean>many");
        UI.sees("\"many\" is not a number");
        UI.filter("");

        UI.menu("Statistics", "Live Work");
        NatTable queues = UI.table();
        UI.await(
                "the queues",
                () -> Workbench.rowsOf(queues).stream().anyMatch(row -> "compute".equals(row.get("Queue"))));
        Chip running = UI.figure("live/running");
        assertTrue(Integer.parseInt(UI.ui(running::text).replace(",", "")) > 100);
    }

    @Test
    void anyOfTwentyThousandHostsIsFoundAndAnOutageStaysAGap() {
        Clusters clusters = Workbench.service(Clusters.class);
        clusters.add(new Profile("vast", null, null));
        UI.switchTo("vast");
        UI.menu("Statistics", "Graphs");
        UI.sees("vast has no samples");

        Instant start = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(2));
        Workbench.service(Recordings.class)
                .record(
                        "vast",
                        sink -> IntStream.of(0, 2, 30).forEach(minute -> {
                            List<Sample> samples = new ArrayList<>(List.of(
                                    new Sample(Scope.CLUSTER, "", Map.of("partial", 0.0)),
                                    new Sample(Scope.HOST, "zeus", Map.of("head", 1.0, "load", 0.5))));
                            IntStream.rangeClosed(1, 20_000)
                                    .forEach(number -> samples.add(new Sample(
                                            Scope.HOST, "n" + number, Map.of("load", (double) number + minute))));
                            sink.accept(new Observation(
                                    start.plusSeconds(60L * minute), Duration.ofSeconds(150), samples, Map.of()));
                        }));
        UI.dropDown(UI.chip("Last 7 days"), "Last 30 days");
        UI.dropDown(UI.chip("Last 30 days"), "Last 7 days");
        select("", "Hosts", "zeus (head node)");
        UI.chip("zeus: Load average");
        select("n19999", "Hosts", "n19999");
        UI.chip("n19999: Load average");
        UI.sees("No CPU use was measured");

        Period hour = new Period(start, start.plusSeconds(3600));
        Table load = read("vast", "samples", hour, Map.of("scope", "host", "subject", "n7"));
        assertEquals(List.of(start, start.plusSeconds(120), start.plusSeconds(1800)), column(load, "from"));
        assertEquals(
                List.of(start.plusSeconds(120), start.plusSeconds(180), start.plusSeconds(1860)), column(load, "to"));
        assertEquals(
                List.of(7.0, 9.0, 37.0),
                column(load, "mean").stream()
                        .map(mean -> ((Quantity) mean).value())
                        .toList());
        assertEquals("n20000", read("vast", "node-metrics", hour, Map.of()).value(0, "name"));
        Period before = new Period(start.minusSeconds(7200), start.minusSeconds(3600));
        assertEquals(
                "Nothing was sampled in this period.",
                read("vast", "node-categories", before, Map.of())
                        .notices()
                        .getFirst()
                        .sentence());
        Fault mistyped = assertThrows(
                Fault.class, () -> read("vast", "samples", hour, Map.of("scope", "host", "subject", "m7")));
        assertTrue(mistyped.sentence().endsWith("n8 and 19,993 more."), mistyped.sentence());

        UI.filter("");
        UI.switchTo("demo");
        clusters.remove("vast");
    }

    /** The sampler narrows its reference by the component's name, which a renaming would silently break. */
    @Test
    void theCategorySamplerIsGivenTheReservations() throws InvalidSyntaxException {
        Workbench.service(Collector.class);
        BundleContext context = FrameworkUtil.getBundle(Dataset.class).getBundleContext();
        assertTrue(context.getServiceReferences(Dataset.class, null).stream()
                .filter(reference -> context.getService(reference).id().equals("reservations"))
                .flatMap(reference -> Stream.of(reference.getUsingBundles()))
                .anyMatch(bundle -> bundle.getSymbolicName().equals("org.batchdeck.statistics")));
    }

    /** Searches, and then selects an item of a folder. */
    private static void select(String search, String folder, String label) {
        Tree tree = UI.find(Tree.class, "the graph tree", any -> true);
        UI.filter(search);
        UI.await(label, () -> {
            for (TreeItem root : tree.getItems()) {
                if (root.getText().equals(folder)) {
                    tree.notifyListeners(SWT.Expand, about(root));
                    root.setExpanded(true);
                    for (TreeItem item : root.getItems()) {
                        if (item.getText().equals(label)) {
                            tree.setSelection(item);
                            tree.notifyListeners(SWT.Selection, about(item));
                            return true;
                        }
                    }
                }
            }
            return false;
        });
    }

    private static Event about(TreeItem item) {
        Event event = new Event();
        event.item = item;
        return event;
    }

    private static Table read(String cluster, String dataset, Period period, Map<String, String> settings) {
        List<Cluster> clusters = List.of(Workbench.service(Clusters.class).get(cluster));
        return Workbench.service(Datasets.class).read(dataset, new Request(clusters, period, ZoneOffset.UTC, settings));
    }

    private static List<Object> column(Table table, String id) {
        return IntStream.range(0, table.size())
                .mapToObj(row -> table.value(row, id))
                .toList();
    }
}
