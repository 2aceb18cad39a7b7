package org.batchdeck.workload.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.junit.jupiter.api.Test;

class JobsDatasetTest {
    private static final Instant SEEN = Instant.parse("2026-03-10T12:00:00Z");

    @Test
    void aPendingJobHasWaitedUntilItWasSeenAndLiesAheadOnTheTimeline() {
        Table jobs = table(job("1", JobState.PENDING, null, 0, SEEN.plusSeconds(3600)));
        assertThat(jobs.value(0, "wait")).isEqualTo(6 * 3600L);
        assertThat(jobs.value(0, "timeline")).hasToString("2026-03-10T13:00:00Z/2026-03-10T17:00:00Z");
        assertThat(jobs.value(0, "limit-used")).isNull();
    }

    @Test
    void timeSpentSuspendedPushesTheEndBack() {
        Table jobs = table(job("1", JobState.RUNNING, SEEN.minusSeconds(3 * 3600), 3600, null));
        assertThat(jobs.value(0, "timeline")).hasToString("2026-03-10T09:00:00Z/2026-03-10T15:00:00Z");
        assertThat(jobs.value(0, "limit-used")).isEqualTo(0.25);
    }

    @Test
    void anArraysIdStandsForItsTasksAndForNoOtherJob() {
        List<Job> jobs = Stream.of("12_1", "12_2", "12_3", "121", "13+0", "13+1", "14.7")
                .map(id -> job(id, JobState.PENDING, null, 0, null))
                .toList();
        assertThat(JobChoice.expand(List.of("12,13+1", "14", "1"), jobs))
                .containsExactly("12_1", "12_2", "12_3", "13+1", "14.7", "1");
        assertThat(JobChoice.expand(List.of("12_[1,3]", "14.7-8"), jobs))
                .containsExactly("12_1", "12_3", "14.7", "14.8");
    }

    @Test
    void whatIsUsedStandsAgainstWhatIsAllocatedAndIsUnknownUntilMeasured() {
        Job running = job("1", JobState.RUNNING, SEEN.minusSeconds(1000), 1000, null);
        JobDetails.Use use = new JobDetails.Use(null, "n1", 0L, 250.0, null, null);

        Table measured =
                table(with(running, new JobDetails(JobDetails.Asked.UNKNOWN, JobDetails.Program.UNKNOWN, use)));

        assertThat(measured.value(0, "core-seconds")).isEqualTo(1000L);
        assertThat(measured.value(0, "cpu-efficiency")).isEqualTo(0.25);
        assertThat(table(running).value(0, "cpu-efficiency")).isNull();
        assertThat(table(job("2", JobState.PENDING, null, 0, null)).value(0, "core-seconds"))
                .isNull();
    }

    @Test
    void everyPresetNamesColumnsThatExist() {
        Table jobs = table(job("1", JobState.PENDING, null, 0, null));

        assertThat(JobFields.PRESETS)
                .allSatisfy(preset ->
                        assertThat(jobs.columns(preset.columns()).size()).isOne());
    }

    @Test
    void dependenciesAreListedBothWaysEvenOnJobsThatHaveGone() {
        List<Job> jobs = List.of(waiting("5_1"), waiting("5_2"), waiting("6", "5", "4"), waiting("7", "6"));

        assertThat(DependenciesDataset.tiesOf("6", jobs))
                .map(tie -> tie.id() + " " + tie.relation() + (tie.job() == null ? ", gone" : ""))
                .containsExactly("5_1 comes first", "5_2 comes first", "4 comes first, gone", "7 waits for it");
    }

    private static Job waiting(String id, String... others) {
        JobDetails.Asked none = JobDetails.Asked.UNKNOWN;
        JobDetails.Asked asked = new JobDetails.Asked(
                none.nodes(),
                none.tasks(),
                none.perTask(),
                none.perNode(),
                null,
                null,
                null,
                null,
                null,
                Stream.of(others)
                        .map(other -> new JobDetails.Dependency(other, "afterok"))
                        .toList());
        return with(
                job(id, JobState.PENDING, null, 0, null),
                new JobDetails(asked, JobDetails.Program.UNKNOWN, JobDetails.Use.UNKNOWN));
    }

    private static Job with(Job job, JobDetails details) {
        return new Job(
                job.id(),
                "",
                job.state(),
                "",
                job.credentials(),
                job.resources(),
                job.times(),
                job.standing(),
                null,
                details,
                Map.of());
    }

    private static Table table(Job job) {
        return JobsDataset.table(Snapshot.EMPTY.with(Part.JOBS, Reading.of(List.of(job), SEEN)));
    }

    private static Job job(String id, JobState state, Instant start, long run, Instant expected) {
        JobTimes times = new JobTimes(SEEN.minusSeconds(6 * 3600), null, start, null, run, 4 * 3600L);
        return new Job(
                id,
                "",
                state,
                "",
                new Credentials(null, null, null, null, null),
                new Resources(1, 1, 0, null),
                times,
                new Standing(null, null, null, null, expected),
                null,
                Map.of());
    }
}
