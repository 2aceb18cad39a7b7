package org.batchdeck.workload.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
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
