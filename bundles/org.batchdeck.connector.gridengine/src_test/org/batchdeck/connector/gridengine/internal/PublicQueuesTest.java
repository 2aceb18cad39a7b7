package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Totals;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The totals were counted with another XML parser, in Python. */
@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SHARED_DATA",
        matches = ".+",
        disabledReason = "The public scheduler output is absent.")
class PublicQueuesTest {
    @Test
    void aProductionQueueReadsWhole() throws IOException {
        List<Job> jobs = jobs("wynton-qstat.xml");
        assertThat(jobs.stream().map(Job::id).distinct().count())
                .isEqualTo(jobs.size())
                .isEqualTo(62_480);
        assertThat(jobs.stream().collect(Collectors.groupingBy(Job::state, Collectors.counting())))
                .isEqualTo(Map.of(JobState.PENDING, 54_833L, JobState.RUNNING, 7553L, JobState.COMPLETING, 94L));
        assertThat(jobs.stream()
                        .map(job -> job.standing().eligibility())
                        .filter(Objects::nonNull)
                        .collect(Collectors.groupingBy(kind -> kind, Collectors.counting())))
                .isEqualTo(Map.of(Eligibility.ELIGIBLE, 54_309L, Eligibility.HELD, 513L, Eligibility.ERROR, 11L));
        assertThat(Totals.sum(jobs, job -> job.resources().cores())).isEqualTo(64_749);
        assertThat(jobs.stream().map(job -> job.credentials().user()).distinct().count())
                .isEqualTo(79);
        assertThat(jobs.stream()
                        .map(Job::hosts)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count())
                .isEqualTo(364);
    }

    @Test
    void aFullListingGivesRequestsProjectsAndHosts() throws IOException {
        List<Job> jobs = jobs("osc-qstat-r.xml");
        assertThat(jobs)
                .extracting(Job::id)
                .containsExactly("88", "1045", "1046.1", "1046.3", "1046.5", "1046.7", "1046.9", "44");
        assertThat(jobs)
                .allMatch(job -> job.times().limitSeconds() == 360
                        && job.credentials().queue().equals("general.q"));
        assertThat(jobs.getFirst().hosts()).isEqualTo("worker");
        assertThat(jobs.getFirst().credentials().account()).isEqualTo("project_a");
        assertThat(jobs.getFirst().times().start()).isEqualTo("2018-10-10T14:37:16Z");
    }

    private static List<Job> jobs(String file) throws IOException {
        return new Scripted()
                .answer(
                        Scripted.LIST,
                        Files.readString(Path.of(System.getenv("BATCHDECK_SHARED_DATA"), "sge-live", file)))
                .jobs();
    }
}
