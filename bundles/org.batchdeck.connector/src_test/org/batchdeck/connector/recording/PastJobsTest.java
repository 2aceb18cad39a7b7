package org.batchdeck.connector.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.junit.jupiter.api.Test;

class PastJobsTest {
    private static final Instant THEN = Instant.parse("2026-03-10T03:12:00Z");

    @Test
    void aJobRunsFromItsStartUntilJustBeforeItsEnd() {
        List<Job> jobs = PastJobs.at(
                THEN,
                List.of(attempt("1", 0, 60), attempt("2", -60, 0), attempt("3", 1, 60), attempt("4", -30, 30)),
                null);

        assertThat(jobs)
                .map(job ->
                        job.id() + " " + job.state().word() + " " + job.times().runSeconds() + " " + job.hosts())
                .containsExactly("1 running 0 n[1-2]", "3 pending 0 null", "4 running 30 n[1-2]");
    }

    @Test
    void aRequeuedJobIsOneRowAndAStartOverridesTheRecordedQueue() {
        List<Job> recorded = PastJobs.at(THEN, List.of(attempt("1", 5, 9), attempt("9", 5, 9)), null);

        assertThat(PastJobs.at(THEN, List.of(attempt("1", 100, 200), attempt("1", -10, 50)), recorded))
                .map(job -> job.id() + " " + job.state().word())
                .containsExactly("1 running", "9 pending");
    }

    @Test
    void theNodesSharesAddUpToTheJobs() {
        Map<String, Resources> held = PastJobs.heldByHost(
                PastJobs.at(THEN, List.of(attempt("1", 0, 9), attempt("2", 0, 9), attempt("3", 5, 9)), null));

        assertThat(held)
                .containsOnly(
                        Map.entry("n1", new Resources(6, 1, null, 8L)), Map.entry("n2", new Resources(4, 1, null, 8L)));
    }

    @Test
    void aJobThatEndedSinceTheQueueWasRecordedIsGone() {
        List<Job> recorded = PastJobs.at(THEN.minusSeconds(60), List.of(attempt("1", -30, -10)), null);

        assertThat(recorded).hasSize(1);
        assertThat(PastJobs.at(THEN, List.of(attempt("1", -30, -10)), recorded)).isEmpty();
    }

    private static Attempt attempt(String id, long start, long end) {
        JobTimes times = new JobTimes(
                THEN.minusSeconds(600), null, THEN.plusSeconds(start), THEN.plusSeconds(end), end - start, null);
        return new Attempt(
                id,
                "",
                JobState.COMPLETED,
                Attempt.Role.JOB,
                new Credentials(null, null, null, null, null),
                new Resources(5, 2, null, 8L),
                null,
                times,
                Attempt.Outcome.UNKNOWN,
                "n[1-2]");
    }
}
