package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Map;
import org.batchdeck.connector.model.Part;
import org.junit.jupiter.api.Test;

/** The processor time that a long queue's priorities take, apart from Slurm's own. */
class PrioritiesBenchmark {
    private static final int JOBS = 100_000;

    @Test
    void aHundredThousandJobs() {
        ScriptedSlurm slurm = new ScriptedSlurm();
        slurm.answers.put(
                "scontrol show config",
                "SLURM_VERSION = 22.05.8\nAccountingStorageType = slurmdbd\nPriorityWeightAge = 1000\nPriorityWeightQOS = 5000\n");
        StringBuilder sprio = new StringBuilder();
        for (int job = 1; job <= JOBS; job++) {
            slurm.rows.add(Map.of("JobArrayID", "" + job, "JobID", "" + job));
            sprio.append(String.format(
                    Locale.ROOT,
                    "%d|batch|%d|0.00000167509445|0|0|||%.7f|%d|0.0000000|0|0.0000000|0|0.0000000|0|0.0000000|0|1.0000000|5000\n",
                    job,
                    5000 + job / 100,
                    job / (double) JOBS,
                    job / 100));
        }
        slurm.answers.put("sprio", sprio.toString());
        for (int round = 0; round < 3; round++) {
            long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            assertThat(slurm.read(Part.PRIORITIES).value()).hasSize(JOBS);
            System.out.println(
                    (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 1_000_000 + " ms");
        }
    }
}
