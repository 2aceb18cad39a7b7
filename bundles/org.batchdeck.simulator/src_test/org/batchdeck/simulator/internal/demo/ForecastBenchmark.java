package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.simulator.trial.Outlook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo, with its eligible jobs repeated until 20,000 wait. */
class ForecastBenchmark {
    @Test
    void twentyThousandWaitingJobs(@TempDir Path home) {
        Snapshot demo = new Visitor(home).session().read(Outlook.PARTS);
        List<Job> jobs = new ArrayList<>(demo.get(Part.JOBS));
        List<Job> models = jobs.stream()
                .filter(job -> job.standing().eligibility() == Eligibility.ELIGIBLE)
                .toList();
        for (int at = 0; at < 20_000; at++) {
            Job it = models.get(at % models.size());
            jobs.add(new Job(
                    "copy" + at,
                    it.name(),
                    it.state(),
                    "",
                    it.credentials(),
                    it.resources(),
                    it.times(),
                    it.standing(),
                    null,
                    Map.of()));
        }
        Snapshot snapshot = demo.replacing(Part.JOBS, Reading.of(jobs, Visitor.START));
        for (String edit : List.of("backfill=first-fit", "backfill=first-fit", "reservation-depth=100")) {
            PolicyModel policy = new PolicyModel(
                    demo.get(Part.POLICY)
                            .with(Map.of(edit.split("=")[0], edit.split("=")[1]))
                            .settings(),
                    List.of());
            long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            List<Outlook.Start> starts =
                    Outlook.of(snapshot, policy, ZoneOffset.UTC, job -> true).starts();
            long millis = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 1_000_000;
            long known = starts.stream().filter(one -> one.time() != null).count();
            System.out.println(edit + ": " + millis + " ms of CPU, " + known + " starts. "
                    + starts.getLast().basis());
            assertThat(known).isPositive();
        }
    }
}
