package org.batchdeck.workbench.tests;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Prints how long the map of 20,000 nodes takes for a frame at each zoom level. It runs only when it is named. */
class MapBenchmark {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private static final int LEVELS = 22;
    private static final int FRAMES = 60;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private int painted;

    @Test
    void framesWhileZoomingAndScrolling() {
        LargeCluster.add("large", 20_000, UI.folder());
        UI.switchTo("large");
        Canvas map = MapTest.open(UI);
        UI.dropDown(MapTest.starting(UI, "Core:"), "State");
        UI.sees("allocated  (");
        UI.dropDown(MapTest.starting(UI, "Rim:"), "Queues");
        UI.sees("compute  (");
        StringBuilder report = new StringBuilder(UI.ui(() -> {
            map.addListener(SWT.Paint, event -> painted++);
            return "Map of " + map.getSize().x + " × " + map.getSize().y + " points; milliseconds\n";
        }));
        report.append("level   median      p95     most   cpu median  cpu most\n");
        // The first pass lets the code be compiled.
        for (int pass = 0; pass < 2; pass++) {
            IntStream.range(0, LEVELS).forEach(level -> frame(map, -1, SWT.MOD1));
            for (int level = 1; level <= LEVELS; level++) {
                String line = measure(map);
                report.append(pass == 0 ? "" : String.format(Locale.ROOT, "%5d%s%n", level, line));
                frame(map, 1, SWT.MOD1);
            }
        }
        System.getLogger(getClass().getName()).log(System.Logger.Level.WARNING, report.toString());
    }

    /** In turn a zoom in and back out, and scrolling each way. */
    private String measure(Canvas map) {
        List<double[]> frames = IntStream.range(0, FRAMES)
                .mapToObj(at -> frame(
                        map,
                        at % 2 == 0 ? 1 : -1,
                        List.of(SWT.MOD1, SWT.NONE, SWT.SHIFT).get(at / 2 % 3)))
                .toList();
        double[] wall = frames.stream().mapToDouble(frame -> frame[0]).sorted().toArray();
        double[] cpu = frames.stream().mapToDouble(frame -> frame[1]).sorted().toArray();
        return String.format(
                Locale.ROOT,
                "%9.1f%9.1f%9.1f%13.1f%10.1f",
                wall[FRAMES / 2],
                wall[FRAMES * 95 / 100],
                wall[FRAMES - 1],
                cpu[FRAMES / 2],
                cpu[FRAMES - 1]);
    }

    /** From a turn of the wheel until the picture has been painted: by the clock, and in the UI thread's CPU time. */
    private double[] frame(Canvas map, int turn, int keys) {
        return UI.ui(() -> {
            Event event = new Event();
            event.count = 3 * turn;
            event.stateMask = keys;
            event.x = map.getSize().x / 2;
            event.y = map.getSize().y / 2;
            int before = painted;
            long start = System.nanoTime();
            long cpu = threads.getCurrentThreadCpuTime();
            map.notifyListeners(SWT.MouseWheel, event);
            map.update();
            while (painted == before) {
                if (!map.getDisplay().readAndDispatch()) {
                    map.getDisplay().sleep();
                }
            }
            return new double[] {(System.nanoTime() - start) / 1e6, (threads.getCurrentThreadCpuTime() - cpu) / 1e6};
        });
    }
}
