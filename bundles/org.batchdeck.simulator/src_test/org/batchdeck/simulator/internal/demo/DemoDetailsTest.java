package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoDetailsTest {
    @TempDir
    Path home;

    private Visitor visitor;

    @BeforeEach
    void arrive() {
        visitor = new Visitor(home);
    }

    @Test
    void everyJobsDetailsAddUpToItsResourcesAndAgreeWithTheHistory() {
        Map<String, Attempt> open = visitor.history(Visitor.START).stream()
                .filter(attempt -> !attempt.state().ended())
                .collect(Collectors.toMap(Attempt::id, attempt -> attempt));
        assertThat(visitor.jobs()).allSatisfy(job -> {
            JobDetails.Asked asked = job.details().asked();
            JobDetails.Use use = job.details().use();
            assertThat(asked.tasks().least() * asked.perTask().cores())
                    .isEqualTo(job.resources().cores());
            assertThat(asked.nodes().least() * asked.perNode().memoryBytes())
                    .isEqualTo(job.resources().memoryBytes());
            if (job.state() == JobState.PENDING) {
                assertThat(use.cpuSeconds()).isNull();
            } else {
                assertThat(HostList.expand(job.hosts())).contains(use.master());
                assertThat(use.cpuSeconds())
                        .isEqualTo(open.get(job.id()).outcome().cpuSeconds());
                assertThat(use.peakMemoryBytes())
                        .isEqualTo(open.get(job.id()).outcome().peakMemoryBytes());
                assertThat(use.memoryByteSeconds())
                        .isLessThanOrEqualTo(
                                (use.peakMemoryBytes() + 1.0) * job.times().runSeconds());
            }
        });
        assertThat(visitor.jobs())
                .anyMatch(job -> job.details().asked().deadline() != null)
                .anyMatch(job ->
                        job.state() == JobState.SUSPENDED && job.details().use().suspendedSeconds() > 0)
                .filteredOn(job -> "Dependency".equals(job.standing().reason()))
                .isNotEmpty()
                .allSatisfy(job -> visitor.job(
                        job.details().asked().dependencies().getFirst().job()));
    }

    @Test
    void theOutputGrowsAndSaysThatItIsSimulated() {
        Job job = visitor.job(visitor.submit("queue=short name=it's start=+1m"));
        assertThat(visitor.session().inspect(job).output().failure()).isEqualTo("The job has not started.");
        assertThat(visitor.session().inspect(job).script().value()).contains("Simulated", "--queue=short");

        String early = visitor.after(Duration.ofMinutes(3))
                .session()
                .inspect(job)
                .output()
                .value();
        assertThat(early).contains("simulated step");
        assertThat(visitor.after(Duration.ofMinutes(4))
                        .session()
                        .inspect(job)
                        .output()
                        .value())
                .startsWith(early)
                .isNotEqualTo(early);
        assertThat(visitor.after(Duration.ofHours(2))
                        .session()
                        .inspect(job)
                        .script()
                        .failure())
                .contains("has ended");
    }

    @Test
    void eachSizeOfAResizedJobIsAccountedForItsOwnTime() {
        String id = visitor.submit("queue=short nodes=2 cores=4");
        String master = visitor.job(id).details().use().master();
        assertThat(resize(JobVerb.ADD_NODES, id, "1")).isEmpty();
        visitor.after(Duration.ofSeconds(100));
        assertThat(resize(JobVerb.ADD_NODES, id, "1")).isEmpty();
        assertThat(resize(JobVerb.ADD_NODES, id, "1")).isEmpty();
        visitor.after(Duration.ofSeconds(300));
        assertThat(resize(JobVerb.ADD_NODES, id, "2")).contains("does not have 2 more nodes");
        assertThat(resize(JobVerb.RELEASE_NODES, id, master)).contains("runs its script");
        assertThat(resize(JobVerb.RELEASE_NODES, id, "r01n01")).contains("does not run on r01n01");
        List<String> others = new ArrayList<>(HostList.expand(visitor.job(id).hosts()));
        others.remove(master);
        assertThat(resize(JobVerb.RELEASE_NODES, id, HostList.compress(others))).isEmpty();

        Job job = visitor.after(Duration.ofSeconds(1000)).job(id);
        List<Attempt> parts = visitor.history(Visitor.START).stream()
                .filter(part -> part.id().equals(id))
                .toList();
        assertThat(job.hosts()).isEqualTo(master);
        assertThat(job.times().runSeconds()).isEqualTo(1000);
        assertThat(parts)
                .map(part -> part.role() + " " + part.allocated().cores() + " x "
                        + part.times().runSeconds())
                .containsExactly("REQUEUED 6 x 100", "REQUEUED 10 x 200", "JOB 2 x 700");
        assertThat(parts.stream()
                        .mapToDouble(part -> part.outcome().cpuSeconds())
                        .sum())
                .isCloseTo(job.details().use().cpuSeconds(), within(2.0));

        visitor.order(new JobAction(JobVerb.REQUEUE, List.of(id), ""));
        assertThat(visitor.job(id).resources().nodes()).isEqualTo(2);
    }

    private String resize(JobVerb verb, String id, String argument) {
        return visitor.order(JobAction.of(verb, List.of(id), argument));
    }
}
