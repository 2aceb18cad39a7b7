package org.batchdeck.workbench.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.ui.look.Chip;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Times a week-long job's Metrics page, from the click to the painted charts. It is run only by name. */
class JobMetricsBenchmark {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    private static final int JOBS = 8;
    private static final int SAMPLES = 30_240;

    /** Their labels agree, so they share their samples, as those of sstat do. */
    @Test
    void aWeekOfFourGauges() throws IOException {
        Path archive = UI.folder().resolve("weeks");
        Random random = new Random(1);
        for (int id = 1; id <= JOBS; id++) {
            Path job = Files.createDirectories(archive.resolve(Integer.toString(id)));
            Files.writeString(job.resolve("meta.json"), """
          {"jobId": %s, "user": "ana", "numHwthreads": 16, "exclusive": 1, "jobState": "completed", "startTime": 1700000000,
           "duration": 604800, "resources": [{"hostname": "n1"}]}""".formatted(id));
            Files.writeString(
                    job.resolve("data.json"),
                    Stream.of("cpu_user", "cpu_system", "mem_used", "file_bw", "acc_mem_used")
                            .map(name -> """
          "%s": {"node": {"timestep": 20, "unit": "GB", "series": [{"hostname": "n1", "data": %s}]}}""".formatted(
                                            name,
                                            IntStream.range(0, SAMPLES)
                                                    .mapToObj(at -> at == 12_345
                                                            ? 15.5
                                                            : 4 + Math.sin(at / 900.0) + random.nextDouble())
                                                    .toList()))
                            .collect(Collectors.joining(",", "{", "}")));
        }
        UI.menu("File", "Import History");
        UI.fill("cluster", "weeks");
        UI.fill("folder", archive);
        UI.button("Import");
        UI.sees("records added");
        UI.button("Close");
        for (int id = 1; id <= JOBS; id++) {
            JobMetricsPageTest.open(UI, "Finished", Integer.toString(id));
            UI.chip("Job " + id);
            Chip tab = UI.chip("Metrics");
            CompletableFuture<Long> painted = new CompletableFuture<>();
            Duration cpu = cpu();
            UI.ui(() -> {
                long began = System.nanoTime();
                Display display = tab.getDisplay();
                display.addFilter(SWT.Paint, event -> {
                    if (!painted.isDone()
                            && event.widget.getClass().getSimpleName().equals("ChartCanvas")) {
                        display.asyncExec(() -> painted.complete((System.nanoTime() - began) / 1_000_000));
                    }
                });
                tab.press();
                return true;
            });
            System.out.println(
                    "Opened in " + painted.orTimeout(1, TimeUnit.MINUTES).join() + " ms, with "
                            + cpu().minus(cpu).toMillis() + " ms of CPU");
            UI.sees("peak 14.4 GiB");
        }
        UI.screenshot("Job-metrics-week");
    }

    private static Duration cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
