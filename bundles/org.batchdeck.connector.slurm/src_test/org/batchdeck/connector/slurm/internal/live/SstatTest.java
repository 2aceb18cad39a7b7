package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.Meter;
import org.junit.jupiter.api.Test;

class SstatTest {
    @Test
    void gpusAreReadAndAJobWithAStepThatDidNotAnswerIsLeftOut() {
        Map<String, Job> jobs = Map.of("12", job("10_2"), "13", job("13"), "14", job("14"));
        Output said = new Output(
                0,
                """
                12.extern|1|g1|cpu=213503982334-14:25:51,mem=0|
                12.0|4|g[1-2]|cpu=1-00:00:01,energy=0,fs/disk=7,gres/gpumem=2048M,gres/gpuutil=300,mem=4096,pages=0,vmem=9|energy=0,fs/disk=5
                13.batch|1|g1|cpu=00:00:01,mem=1|
                14.batch|1|g1|cpu=213503982334-14:25:51,mem=1|
                """,
                "sstat: error: problem getting step_layout for StepId=13.0: Socket timed out on send/recv operation\n");
        assertThat(Sstat.stepsIn(said, jobs))
                .isEqualTo(Map.of(
                        "10_2",
                        List.of(new Meter.Step(
                                "0",
                                null,
                                4,
                                Map.of(
                                        JobGauge.CPU,
                                        86_401.0,
                                        JobGauge.MEMORY,
                                        4096.0,
                                        JobGauge.READS,
                                        7.0,
                                        JobGauge.WRITES,
                                        5.0,
                                        JobGauge.GPU_USE,
                                        0.75,
                                        JobGauge.GPU_MEMORY,
                                        2048.0 * (1 << 20))))));
        assertThat(Sstat.stepsIn(new Output(0, "", "sstat: error: couldn't get steps for job 13"), jobs))
                .isEmpty();
        assertThatThrownBy(() -> Sstat.stepsIn(new Output(1, "", "sudo: a password is required"), jobs))
                .hasMessage("sstat failed: sudo: a password is required.");
    }

    private static Job job(String id) {
        return new Job(
                id,
                "x",
                JobState.RUNNING,
                "R",
                new Credentials(null, null, null, null, null),
                new Resources(4, 2, 4, null),
                new JobTimes(null, null, Instant.EPOCH, null, null, null),
                new Standing(null, null, null, null, null),
                "g[1-2]",
                Map.of());
    }
}
