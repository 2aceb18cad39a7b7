package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.Submission;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Dice;

/** Makes up the script and the output of a demo job. No file is read. */
final class Dossiers {
    private static final int TAIL_LINES = 200;
    private static final String MADE_UP = "Simulated by Batchdeck's demo. No script was read, and nothing runs.";

    private Dossiers() {}

    /** @param shown as the latest reading had it; the job may have ended since */
    static Dossier of(Job shown, World world) {
        Instant time = Instant.ofEpochSecond(world.now());
        DemoJob job = world.jobs().stream()
                .filter(any -> any.id().equals(shown.id()))
                .findFirst()
                .orElse(null);
        if (job == null) {
            Reading<String> gone = Reading.failed("The job has ended, and the demo keeps no files.", time);
            return new Dossier(shown.details(), Map.of(), gone, gone, gone);
        }
        JobDetails details = DetailRecords.of(job, world);
        Reading<String> none = Reading.failed("The job has not started.", time);
        boolean started = job.run().started();
        return new Dossier(
                details,
                facts(job),
                Reading.of(script(job, details), time),
                started ? Reading.of(output(job, world.now()), time) : none,
                started ? Reading.of(errors(job), time) : none);
    }

    private static Map<String, String> facts(DemoJob job) {
        Submission submission = job.submission();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Submitted by", submission.request().isOrdered() ? "you" : "a simulated user");
        facts.put("Restartable", submission.request().isRestartable() ? ValueForm.YES : ValueForm.NO);

        if (!job.notice().isEmpty()) {
            facts.put("Notice", job.notice());
        }
        if (submission.isArray()) {
            facts.put("Tasks in its array", Integer.toString(submission.jobs()));
            facts.put("Tasks at a time", Integer.toString(Math.min(submission.jobs(), submission.width())));
        } else if (submission.jobs() > 1) {
            facts.put("Place in its chain", job.index() + 1 + " of " + submission.jobs());
        }
        if (job.run().started()) {
            facts.put("Backfilled", job.run().backfilled() ? ValueForm.YES : ValueForm.NO);
            if (job.stretch().since() > job.run().start()) {
                facts.put(
                        "Last resized",
                        Instant.ofEpochSecond(job.stretch().since()).toString());
            }
        }
        for (JobSetting setting : List.of(JobSetting.START, JobSetting.OS, JobSetting.ARCHITECTURE)) {
            submission
                    .request()
                    .settings()
                    .text(setting)
                    .ifPresent(value -> facts.put(setting.description().label(), value));
        }
        return Collections.unmodifiableMap(facts);
    }

    private static String script(DemoJob job, JobDetails details) {
        Submission submission = job.submission();
        Amounts node = job.run().spec().perNode();
        return """
                #!/bin/sh
                # %s
                #DEMO --queue=%s --duration=%s
                #DEMO --nodes=%s --cores=%s --memory=%s%s

                cd %s
                export OMP_NUM_THREADS=%s
                simulate %s
                """.formatted(
                        MADE_UP,
                        submission.queue().word(),
                        Durations.exactly(submission.limit()),
                        submission.nodes(),
                        submission.nodes() * node.cores(),
                        Sizes.exactly(node.memoryBytes()),
                        node.gpus() > 0 ? " --gpus=" + node.gpus() : "",
                        Shell.quote(List.of(String.valueOf(details.program().folder()))),
                        details.asked().perTask().cores(),
                        Shell.quote(List.of(submission.name())));
    }

    /** A line for each step so far. One that has been written never changes. */
    private static String output(DemoJob job, long now) {
        long each = Math.clamp(job.submission().limit() / 1000, 5, 60);
        long steps = job.run().runSeconds(now) / each;
        StringBuilder text = new StringBuilder(steps < TAIL_LINES ? MADE_UP + "\n" : "");
        for (long step = Math.max(1, steps - TAIL_LINES + 1); step <= steps; step++) {
            double residual =
                    Dice.of(job.submission().firstId(), job.index(), step).factor(0.1) / (step * step);
            text.append(String.format(
                    Locale.ROOT, "simulated step %5d  after %6d s  residual %.3e\n", step, step * each, residual));
        }
        return text.toString();
    }

    private static String errors(DemoJob job) {
        return job.fate().loadPerCore() > 1 ? "simulated warning: there are more threads than cores\n" : "";
    }
}
