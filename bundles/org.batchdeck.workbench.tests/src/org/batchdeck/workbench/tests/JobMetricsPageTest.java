package org.batchdeck.workbench.tests;

import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JobMetricsPageTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @AfterEach
    void clearTheFilter() {
        UI.menu("Workload", "Jobs");
        UI.filter("");
    }

    @Test
    void aRunningJobIsChartedByNodeZoomedAndComparedWithAFinishedOne() {
        UI.switchTo("demo");
        Table running = rows("jobs", "state:running nodes>1 run>1h restarts=0");
        // The demo goes on, so it is the job with the most time left.
        int row = IntStream.range(0, running.size())
                .boxed()
                .max(Comparator.comparingLong(at -> seconds(running, at, "limit") - seconds(running, at, "run")))
                .orElseThrow();
        String id = String.valueOf(running.value(row, "id"));
        String other = String.valueOf(
                rows("finished-jobs", "state:completed run>2h end>-3d").value(0, "id"));
        List<String> hosts = HostList.expand(String.valueOf(running.value(row, "hosts"))).stream()
                .sorted(NaturalOrder::compare)
                .limit(8)
                .toList();
        open(UI, "Jobs", id);
        UI.press(UI.chip("Metrics"));
        UI.chip("Requested");
        UI.screenshot("Job-metrics");

        UI.dropDown(UI.chip("Whole job"), "By node: " + hosts.getFirst() + " – " + hosts.getLast());
        UI.chip("CPU (cores), by node");
        UI.chip("Requested, mean for a node");

        UI.press(UI.chip("Compare With…"));
        UI.fill("job", id);
        UI.button("Compare");
        UI.sees("That is this job");
        UI.fill("job", other);
        UI.button("Compare");
        UI.chip("Requested by " + other);
        UI.screenshot("Job-metrics-compared");
        UI.press(UI.chip("Stop Comparing"));
        UI.chip("Requested");

        Canvas chart = UI.find(
                Canvas.class,
                "a chart",
                canvas -> canvas.getClass().getSimpleName().equals("ChartCanvas"));
        UI.await("a zoom", () -> {
            // Keys act on what was painted last.
            Event key = new Event();
            key.character = '+';
            chart.notifyListeners(SWT.KeyDown, key);
            return Stream.of(((Composite) chart.getParent().getChildren()[0]).getChildren())
                    .anyMatch(one -> one instanceof Chip chip && chip.text().equals("Reset zoom") && chip.isVisible());
        });
        UI.press(UI.chip("Reset zoom"));

        sampleEvery("1m30s", "1m 30s");
        sampleEvery("default", "20s");
    }

    private static void sampleEvery(String typed, String shown) {
        UI.press(UI.chip("Sample Every…"));
        UI.fill("sample-every", typed);
        UI.button("Continue");
        UI.button("Run");
        UI.sees("1 done");
        UI.button("Close");
        UI.chip("Sampled every " + shown);
    }

    static void open(Workbench workbench, String view, String id) {
        workbench.menu("Workload", view);
        workbench.filter("id=" + id);
        NatTable table = workbench.table();
        workbench.await(
                "job " + id,
                () -> table.isVisible()
                        && Workbench.rowsOf(table).size() == 1
                        && id.equals(String.valueOf(
                                Workbench.rowsOf(table).getFirst().get("Job"))));
        workbench.click(table, 1, 1);
        workbench.send(table, SWT.KeyDown, event -> event.keyCode = SWT.CR);
    }

    private static long seconds(Table table, int row, String column) {
        return table.value(row, column) instanceof Number number ? number.longValue() : 0;
    }

    private static Table rows(String dataset, String filter) {
        Request request = Request.of(Workbench.service(Clusters.class).get("demo"), ZoneOffset.UTC)
                .filtered(filter);
        return Filter.apply(filter, Workbench.service(Datasets.class).read(dataset, request), ZoneOffset.UTC);
    }
}
