package org.batchdeck.diagnostics.internal.rule.job;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.SampleJobs;
import org.jspecify.annotations.Nullable;

/** What running jobs use: as the list of jobs tells, or else as they were last sampled. */
record Gauging(Look look, Map<String, Map<JobGauge, Double>> sampled) {
    static Gauging of(Look look, Documents documents) {
        return new Gauging(look, SampleJobs.latest(documents, look.cluster(), look.now()));
    }

    /** From the list of jobs, this is the mean of the whole run. */
    @Nullable
    Double busyCores(Job job) {
        return job.details().use().cpuSeconds() instanceof Double cpu
                        && job.times().runSeconds() instanceof Long ran
                        && ran > 0
                ? Double.valueOf(cpu / ran)
                : sample(job, JobGauge.CPU);
    }

    @Nullable
    Double memory(Job job) {
        return job.details().use().peakMemoryBytes() instanceof Long peak
                ? Double.valueOf(peak)
                : sample(job, JobGauge.MEMORY);
    }

    /** Whether it runs and is measured. A user's alert stays while a job that it may be about is not measured. */
    boolean tells(Job job) {
        boolean running = job.state() == JobState.RUNNING;
        if (running && busyCores(job) == null) {
            look.unsure(JobRule.ownerOf(job));
            return false;
        }
        return running;
    }

    /** False where jobs run and none is measured. */
    boolean isPossible() {
        List<Job> running = look.snapshot().get(Part.JOBS).stream()
                .filter(job -> job.state() == JobState.RUNNING)
                .toList();
        return running.isEmpty() || running.stream().anyMatch(this::tells);
    }

    /** A mean of the whole run is so for as long as it has run; a sample only for as long as checks have seen it. */
    long lasted(Job job) {
        return job.details().use().cpuSeconds() != null && job.times().runSeconds() instanceof Long ran
                ? ran
                : look.lasted(job.id());
    }

    String cpu(Job job) {
        return "keeps " + Unit.NUMBER.format(busyCores(job), ZoneOffset.UTC) + " of its "
                + Words.count(Objects.requireNonNullElse(job.resources().cores(), 1), "core") + " busy";
    }

    private @Nullable Double sample(Job job, JobGauge gauge) {
        return sampled.getOrDefault(job.id(), Map.of()).get(gauge);
    }
}
