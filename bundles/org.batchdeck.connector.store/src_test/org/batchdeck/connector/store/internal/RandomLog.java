package org.batchdeck.connector.store.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.batchdeck.connector.model.JobState;

/**
 * A seeded log around the turn of March, when Europe's clocks change, with requeues, lost nodes, suspensions, reused
 * ids and gaps.
 *
 * @param jobs the attempts that stand for a job, known from how they were made
 */
record RandomLog(List<Draft> attempts, Set<Draft> jobs) {
    static final Instant BEGIN = Draft.at("03-25T00:00");
    static final int DAY = 86_400;

    static RandomLog of(Random random, int size) {
        RandomLog log = new RandomLog(new ArrayList<>(), new HashSet<>());
        for (int job = 0; job < size; job++) {
            Instant submit =
                    BEGIN.plusSeconds(random.nextInt(10 * 24) * 3600L + random.nextInt(2) * random.nextInt(3600));
            log.addJob(random, Integer.toString(job), submit);
            if (random.nextInt(10) == 0) {
                log.addJob(random, Integer.toString(job), submit.plusSeconds(40L * DAY));
            }
        }
        return log;
    }

    private void addJob(Random random, String id, Instant submit) {
        String user = "u" + random.nextInt(12);
        Draft attempt = attempt(random, id, user, submit);
        for (int rerun = 0; rerun < 3 && attempt.start != null && random.nextInt(4) == 0; rerun++) {
            attempts.add(attempt.state(pick(random, JobState.REQUEUED, JobState.NODE_FAIL, JobState.PREEMPTED)));
            attempt = attempt(random, id, user, attempt.end.plusSeconds(1 + random.nextInt(2) * random.nextInt(DAY)));
        }
        attempts.add(attempt);
        jobs.add(attempt);
    }

    private static Draft attempt(Random random, String id, String user, Instant submit) {
        Draft draft = new Draft(id);
        draft.user = user;
        draft.account = pick(random, "phys", "chem", null);
        draft.queue = pick(random, "batch", "batch", "gpu", null);
        draft.qos = pick(random, "normal", "high", "low");
        draft.requestedQos = pick(random, "normal", "high", null);
        draft.template = pick(random, "mpi", "it's", null);
        draft.gpuUse = pick(random, random.nextDouble(), null);
        draft.submit = submit;
        draft.requested = 1 + random.nextInt(64);
        draft.limit = pick(random, 600L, 86_400L, null);
        Instant waited = submit.plusSeconds(pick(random, 0, 3600, random.nextInt(2 * DAY)));
        if (random.nextInt(10) == 0) {
            draft.end = waited;
            draft.run = 0L;
            return draft.state(JobState.CANCELLED).cores(0);
        }
        long length = pick(random, 0, 5, 7200, random.nextInt(3600), random.nextInt(3 * DAY));
        draft.eligible = pick(
                random,
                submit,
                waited,
                submit.plus(Duration.between(submit, waited).dividedBy(2)).truncatedTo(ChronoUnit.SECONDS),
                null);
        draft.start = waited;
        draft.end = waited.plusSeconds(length);
        draft.run = random.nextInt(5) == 0 ? random.nextLong(length + 1) : length;
        draft.nodes = 1 + random.nextInt(4);
        draft.gpus = pick(random, 0, 2, null);
        draft.memory = pick(random, 3L << 30, 1L << 42, null);
        draft.peak = pick(random, random.nextLong(1L << 31), null);
        draft.cpu = pick(random, random.nextDouble() * length, null);
        draft.backfilled = pick(random, true, false, null);
        return draft.cores(draft.requested + random.nextInt(2))
                .state(pick(random, JobState.COMPLETED, JobState.FAILED, JobState.NODE_FAIL));
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
