package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.connector.change.JobVerb.CANCEL;
import static org.batchdeck.connector.change.JobVerb.HOLD;
import static org.batchdeck.connector.change.JobVerb.RELEASE;
import static org.batchdeck.connector.change.JobVerb.REQUEUE;
import static org.batchdeck.connector.change.JobVerb.RESUME;
import static org.batchdeck.connector.change.JobVerb.RUN_NEXT;
import static org.batchdeck.connector.change.JobVerb.SET_COMMENT;
import static org.batchdeck.connector.change.JobVerb.SET_LIMIT;
import static org.batchdeck.connector.change.JobVerb.SET_PRIORITY;
import static org.batchdeck.connector.change.JobVerb.SET_QOS;
import static org.batchdeck.connector.change.JobVerb.SET_QUEUE;
import static org.batchdeck.connector.change.JobVerb.SIGNAL;
import static org.batchdeck.connector.change.JobVerb.SUSPEND;
import static org.batchdeck.simulator.internal.demo.Visitor.START;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoControlTest {
    private static final Predicate<Job> RUNNING = job -> job.state() == JobState.RUNNING;
    private static final Predicate<Job> ELIGIBLE = job -> job.standing().eligibility() == Eligibility.ELIGIBLE;

    @TempDir
    Path home;

    private Visitor visitor;

    @BeforeEach
    void arrive() {
        visitor = new Visitor(home);
    }

    @Test
    void everyChangeAndItsUndoAreReadBackAtOnce() {
        Job waiting = first(job -> "Dependency".equals(job.standing().reason())
                && job.credentials().queue().equals("compute"));
        Job running = longRunning();
        Map<JobAction, Job> changes = Map.of(
                action(HOLD, "", waiting), waiting,
                action(SET_PRIORITY, "-7", waiting), waiting,
                action(SET_QOS, "debug", waiting), waiting,
                action(SET_QUEUE, "long", waiting), waiting,
                action(SET_LIMIT, "61", waiting), waiting,
                action(SET_COMMENT, "--to='a'\n$(b) é", running), running,
                action(SUSPEND, "", running), running);

        changes.forEach((action, job) -> {
            Snapshot before = visitor.snapshot(Part.JOBS);
            assertThat(visitor.order(action)).isEmpty();
            assertThat(action.reached(before, visitor.snapshot(Part.JOBS)))
                    .as(action.describe())
                    .contains(Set.of(job.id()));
            assertThat(now(job)).isNotEqualTo(job);
            action.undoing(before)
                    .forEach(undo -> assertThat(visitor.order(undo)).isEmpty());
            assertThat(now(job)).as(action.describe()).isEqualTo(job);
        });
    }

    @Test
    void theCommandsCanBeRead() {
        Plan plan = visitor.session().plan(new JobAction(SET_QUEUE, List.of("812_3", "813"), "gpu"), Snapshot.EMPTY);

        assertThat(plan.steps().getFirst().call().arguments())
                .containsExactly("demo", "set-queue", "--to=gpu", "812_3", "813");
    }

    @Test
    void aHoldOutlastsWhatTheJobWaitedForAndComesBackAsItsKind() {
        Job job = first(any -> "JobArrayTaskLimit".equals(any.standing().reason()));
        visitor.order(action(HOLD, "JobHeldUser", job));
        Snapshot held = visitor.after(Duration.ofDays(6)).snapshot(Part.JOBS);
        assertThat(now(job).standing().reason()).isEqualTo("JobHeldUser");

        JobAction release = action(RELEASE, "", job);
        visitor.order(release);
        assertThat(now(job).standing().eligibility()).isIn(Eligibility.ELIGIBLE, null);
        assertThat(release.undoing(held)).containsExactly(action(HOLD, "JobHeldUser", job));
    }

    @Test
    void aJobThatIsToRunNextTakesTheFirstRoom() {
        visitor.submit("queue=gpu cores=64 nodes=2 gpus=4 array=1-4");
        List<Job> line = visitor.jobs().stream()
                .filter(ELIGIBLE.and(job -> job.credentials().queue().equals("gpu")))
                .sorted(Comparator.comparing(job -> job.standing().priority()))
                .toList();
        // A smaller one might fit at once.
        int widest = line.stream().mapToInt(job -> job.resources().gpus()).max().orElseThrow();
        Job last = line.stream()
                .filter(job -> job.resources().gpus() == widest)
                .findFirst()
                .orElseThrow();
        assertThat(line).hasSizeGreaterThan(3);

        visitor.order(action(RUN_NEXT, "", last));

        assertThat(now(last).standing().reason()).isEqualTo("Resources");
        assertThat(now(last).standing().priority())
                .isGreaterThan(line.getLast().standing().priority());
        visitor.after(Duration.between(START, now(last).standing().expectedStart()));
        assertThat(attempts(last)).anyMatch(attempt -> attempt.times().start() != null);
    }

    @Test
    void aCancelledJobIsInTheHistoryWithItsUsageUpToThen() {
        Job cancelled = first(RUNNING);
        Job killed = longRunning();

        visitor.order(action(CANCEL, "", cancelled));
        visitor.order(action(SIGNAL, "USR1", killed));
        assertThat(now(killed)).isEqualTo(killed);
        visitor.order(action(SIGNAL, "KILL", killed));

        assertThat(visitor.jobs()).extracting(Job::id).doesNotContain(cancelled.id(), killed.id());
        visitor.after(Duration.ofHours(4));
        for (Job job : List.of(cancelled, killed)) {
            assertThat(attempts(job))
                    .extracting(
                            Attempt::state,
                            attempt -> attempt.times().end(),
                            attempt -> attempt.times().runSeconds())
                    .containsExactly(
                            tuple(JobState.CANCELLED, START, job.times().runSeconds()));
        }
    }

    @Test
    void aRequeuedJobLeavesAnAttemptAndKeepsItsSettings() {
        Job job = longRunning();
        visitor.order(action(SET_COMMENT, "again", job));
        visitor.order(action(SET_LIMIT, "100000", job));

        visitor.order(action(REQUEUE, "", job));

        Job again = now(job);
        assertThat(again.state()).isEqualTo(JobState.PENDING);
        assertThat(again.standing().restarts()).isEqualTo(job.standing().restarts() + 1);
        assertThat(again.times().limitSeconds()).isEqualTo(100_000);
        assertThat(again.extra()).containsEntry(Job.COMMENT, "again");
        assertThat(attempts(job))
                .extracting(Attempt::role, attempt -> attempt.times().runSeconds())
                .containsExactly(tuple(Attempt.Role.REQUEUED, job.times().runSeconds()));
    }

    @Test
    void aShorterLimitTimesAJobOut() {
        Job job = longRunning();

        visitor.order(action(SET_LIMIT, Long.toString(job.times().runSeconds() + 5), job));

        visitor.after(Duration.ofMinutes(1));
        assertThat(attempts(job))
                .extracting(Attempt::state, attempt -> attempt.times().end())
                .containsExactly(tuple(JobState.TIMEOUT, START.plusSeconds(5)));
    }

    @Test
    void whatIsRefusedIsExplainedAndChangesNothing() {
        Job job = first(ELIGIBLE.and(
                any -> any.credentials().queue().equals("gpu") && any.times().limitSeconds() > 3600));
        List<Object> before = visitor.state();

        assertThat(visitor.order(action(SET_QUEUE, "GPU", job)))
                .startsWith(job.id() + ": ")
                .contains("GPU", "compute");
        assertThat(visitor.order(action(SET_QUEUE, "bigmem", job))).contains("lacks the nodes");
        assertThat(visitor.order(action(SET_QUEUE, "short", job))).contains("Queue short allows a time limit of 1h");
        assertThat(visitor.order(action(SET_QOS, "gold", job))).contains("gold", "normal");
        assertThat(visitor.order(action(SET_LIMIT, "172801", job))).contains("Queue gpu allows");
        assertThat(visitor.order(action(SET_LIMIT, JobVerb.UNLIMITED, job))).contains("Queue gpu allows");
        assertThat(visitor.order(action(SET_PRIORITY, "high", job))).contains("not a whole number");
        assertThat(visitor.order(action(RESUME, "", job))).contains("It is pending.");
        assertThat(visitor.order(action(SIGNAL, "NOPE", first(RUNNING)))).contains("NOPE", "USR1");
        assertThat(visitor.order(new JobAction(HOLD, List.of("1"), ""))).isEqualTo("1: There is no such job.");

        assertThat(visitor.state()).isEqualTo(before);
    }

    private Job longRunning() {
        return first(RUNNING.and(
                job -> job.credentials().queue().equals("long") && job.times().runSeconds() < 86_400));
    }

    private Job first(Predicate<Job> which) {
        return visitor.jobs().stream().filter(which).findFirst().orElseThrow();
    }

    private Job now(Job job) {
        return first(any -> any.id().equals(job.id()));
    }

    private List<Attempt> attempts(Job job) {
        return visitor.history(START).stream()
                .filter(attempt -> attempt.id().equals(job.id()))
                .toList();
    }

    private static JobAction action(JobVerb verb, String argument, Job job) {
        return new JobAction(verb, List.of(job.id()), argument);
    }
}
