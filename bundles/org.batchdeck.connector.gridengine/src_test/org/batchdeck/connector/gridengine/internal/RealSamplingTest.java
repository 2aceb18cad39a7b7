package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.Meter;
import org.batchdeck.connector.usage.Trails;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealSamplingTest extends OnTheBed {
    @Test
    void aJobAndATaskAreSampledInOneCall() {
        List<String> ids = List.of(Bed.ALICE.submit(), Bed.ALICE.submit("-t", "4") + ".4");
        ids.forEach(id -> Bed.await(id, "r"));
        Cluster cluster = cluster(Bed.BOB);
        List<Job> jobs = cluster.fresh(Set.of(Part.JOBS)).get(Part.JOBS);
        Meter meter = cluster.session().meter().orElseThrow();
        assertThat(meter.refresh()).hasSeconds(1);
        Bed.await(
                "their usage",
                () -> meter.read(jobs).values().stream()
                                .filter(steps -> !steps.isEmpty())
                                .count()
                        == 2);
        Trails trails = new Trails();
        Instant now = Instant.now();
        trails.read(meter, jobs, InstantSource.fixed(now));
        List<JobSample> samples = trails.read(meter, jobs, InstantSource.fixed(now.plusSeconds(20)));
        assertThat(samples)
                .filteredOn(one ->
                        one.origin().label().equals("virtual") && one.values().get(JobGauge.MEMORY) > 100_000)
                .map(JobSample::job)
                .containsExactlyInAnyOrderElementsOf(ids);
        assertThat(samples)
                .filteredOn(one -> one.origin().label().isEmpty())
                .hasSize(2)
                .allSatisfy(one -> {
                    assertThat(one.values()).containsOnlyKeys(JobGauge.CPU, JobGauge.IO);
                    assertThat(one.values().get(JobGauge.CPU)).isLessThan(0.1);
                });
    }
}
