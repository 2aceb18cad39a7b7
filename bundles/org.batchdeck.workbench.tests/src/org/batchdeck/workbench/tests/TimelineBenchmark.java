package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Resources;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.widgets.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Times the node timeline of 20,000 nodes with 100,000 ended jobs. It is no test, and runs only when it is named. */
class TimelineBenchmark {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private static final String CLUSTER = "large";
    private static final int NODES = 20_000;
    private static final int FRAMES = 200;

    @Test
    void measure() {
        LargeCluster.add(CLUSTER, NODES, UI.folder());
        Cluster cluster = Workbench.service(Clusters.class).find(CLUSTER).orElseThrow();
        addHistory(cluster);
        Datasets datasets = Workbench.service(Datasets.class);
        for (String id : List.of("node-timeline", "core-usage")) {
            report(
                    "Reading " + id,
                    IntStream.range(0, 6)
                            .mapToObj(run -> timed(() -> datasets.read(id, Request.of(cluster, ZoneOffset.UTC))))
                            .toList());
        }
        UI.switchTo(CLUSTER);
        UI.menu("Resources", "Node Timeline");
        NatTable table = UI.table();
        UI.screenshot("Timeline-large");
        frames("Warming up", table, frame -> wheel(table, SWT.SHIFT, frame / 2 % 2 == 0));
        frames("Zooming", table, frame -> wheel(table, SWT.MOD1, (frame + 4) / 8 % 2 == 0));
        frames("Scrolling in time", table, frame -> wheel(table, SWT.SHIFT, (frame + 2) / 4 % 2 == 0));
        frames("Paging through nodes", table, frame -> {
            Event event = new Event();
            event.keyCode = SWT.PAGE_DOWN;
            table.notifyListeners(SWT.KeyDown, event);
        });
        UI.switchTo("demo");
        Workbench.service(Clusters.class).remove(CLUSTER);
    }

    /** A frame is the input, and painting the whole table on a picture of its size. */
    private static void frames(String what, NatTable table, IntConsumer input) {
        Image picture = UI.ui(() -> new Image(table.getDisplay(), table.getSize().x, table.getSize().y));
        report(
                what,
                IntStream.range(0, FRAMES)
                        .mapToObj(frame -> UI.ui(() -> timed(() -> {
                            input.accept(frame);
                            Event paint = new Event();
                            paint.gc = new GC(picture);
                            paint.setBounds(picture.getBounds());
                            table.notifyListeners(SWT.Paint, paint);
                            paint.gc.dispose();
                        })))
                        .toList());
        ImageData drawn = UI.ui(picture::getImageData);
        assertTrue(
                IntStream.range(0, drawn.height)
                                .map(y -> drawn.getPixel(drawn.width * 2 / 5, y))
                                .distinct()
                                .count()
                        > 2,
                "the frames are really drawn");
        picture.dispose();
    }

    private static void wheel(NatTable table, int keys, boolean up) {
        Event event = new Event();
        event.stateMask = keys;
        event.count = up ? 3 : -3;
        event.x = table.getSize().x * 2 / 5;
        table.notifyListeners(SWT.MouseVerticalWheel, event);
    }

    /** Milliseconds on the clock, and of this thread's CPU time. */
    private static double[] timed(Runnable work) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long cpu = threads.getCurrentThreadCpuTime();
        long began = System.nanoTime();
        work.run();
        return new double[] {(System.nanoTime() - began) / 1e6, (threads.getCurrentThreadCpuTime() - cpu) / 1e6};
    }

    private static void report(String what, List<double[]> times) {
        double[] clock = times.stream().mapToDouble(time -> time[0]).sorted().toArray();
        double[] cpu = times.stream().mapToDouble(time -> time[1]).sorted().toArray();
        int high = times.size() * 95 / 100;
        System.out.printf(
                Locale.ROOT,
                "%s: median %.1f ms (CPU %.1f), 95th percentile %.1f ms (CPU %.1f)%n",
                what,
                clock[clock.length / 2],
                cpu[cpu.length / 2],
                clock[high],
                cpu[high]);
    }

    /** Ten jobs in the last day for each pair of nodes, two at a time. */
    private static void addHistory(Cluster cluster) {
        List<Node> nodes = cluster.snapshot(Set.of(Part.NODES)).get(Part.NODES);
        Random random = new Random(1);
        Instant first = Instant.now().minusSeconds(24 * 3600);
        try (Store.Batch batch = Workbench.service(Store.class).begin(CLUSTER)) {
            for (int id = 0; id < NODES * 5; id++) {
                Instant start = first.plusSeconds(id % 10 / 2 * 4 * 3600L + random.nextInt(3600));
                long run = 600 + random.nextInt(10_000);
                batch.add(new Attempt(
                        Integer.toString(100_000 + id),
                        "run",
                        JobState.COMPLETED,
                        Attempt.Role.JOB,
                        new Credentials("u" + id % 200, null, null, "compute", null),
                        new Resources(64, 2, 0, null),
                        64,
                        new JobTimes(start, start, start, start.plusSeconds(run), run, run),
                        Attempt.Outcome.UNKNOWN,
                        nodes.get(id / 10 * 2).name() + ","
                                + nodes.get(id / 10 * 2 + 1).name()));
            }
            batch.commitImport(List.of("generated"));
        }
    }
}
