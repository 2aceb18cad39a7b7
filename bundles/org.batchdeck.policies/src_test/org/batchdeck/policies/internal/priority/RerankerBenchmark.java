package org.batchdeck.policies.internal.priority;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.batchdeck.connector.policy.JobPriority;
import org.junit.jupiter.api.Test;

/** Prints the CPU time of laying out a large queue, and of each key stroke after that. */
class RerankerBenchmark {
    @Test
    void aHundredThousandJobsOfTenTerms() {
        Random random = new Random(1);
        JobPriority[] jobs = IntStream.range(0, 100_000)
                .mapToObj(id -> {
                    List<JobPriority.Term> terms = IntStream.range(0, 10)
                            .mapToObj(at -> RerankerTest.term("t" + at, random.nextDouble(), 0))
                            .toList();
                    return new JobPriority(Integer.toString(id), null, random.nextInt(10_000), terms);
                })
                .toArray(JobPriority[]::new);
        long start = millis();
        Reranker queue = RerankerTest.reranker(Map.of(), jobs);
        System.out.println("Laid out in " + (millis() - start) + " ms");
        for (int weight = 1000; weight < 1005; weight++) {
            start = millis();
            Reranking after = queue.under(Map.of("t3", Integer.toString(weight)));
            assertEquals(jobs.length, after.table().size());
            System.out.println(after.sentences(id -> id) + " in " + (millis() - start) + " ms");
        }
    }

    private static long millis() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000;
    }
}
