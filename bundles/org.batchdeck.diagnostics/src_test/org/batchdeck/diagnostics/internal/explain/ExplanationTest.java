package org.batchdeck.diagnostics.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
    private static final Credential.Ref SCIENCE = new Credential.Ref("account", "science");

    private static Job job(String id, String user, String queue, int cores, long priority, boolean running) {
        return new Job(
                id,
                "run",
                running ? JobState.RUNNING : JobState.PENDING,
                "",
                new Credentials(user, null, "physics", queue, null),
                new Resources(cores, 1, 0, null),
                new JobTimes(NOW, NOW, null, null, 0L, 3600L),
                new Standing(running ? null : Eligibility.ELIGIBLE, null, priority, 0, null),
                running ? "n1" : null,
                new JobDetails(
                        new JobDetails.Asked(
                                new JobDetails.Range(1, 1),
                                JobDetails.Range.UNKNOWN,
                                JobDetails.Share.UNKNOWN,
                                JobDetails.Share.UNKNOWN,
                                null,
                                null,
                                null,
                                null,
                                null,
                                List.of()),
                        JobDetails.Program.UNKNOWN,
                        JobDetails.Use.UNKNOWN),
                Map.of());
    }

    private static Node node(String name, NodeState state, int cores, int taken) {
        return new Node(
                name,
                state,
                "",
                state == NodeState.DOWN ? "fan" : null,
                List.of("batch"),
                List.of(),
                new Resources(cores, 1, 0, null),
                new Resources(taken, 1, 0, null),
                Node.Readings.UNKNOWN,
                Map.of());
    }

    private static String told(int cores, Cause cause, double most, Limit.Scope scope) {
        Job job = job("9", "ana", "batch", cores, 50, false);
        Snapshot snapshot = Snapshot.EMPTY
                .with(
                        Part.JOBS,
                        Reading.of(
                                List.of(
                                        job,
                                        job("1", "bo", "batch", 6, 1, true),
                                        job("2", "ana", "batch", 2, 1, true),
                                        job("3", "cy", "batch", 4, 90, false),
                                        job("4", "cy", "other", 4, 90, false),
                                        job("5", "cy", "batch", 4, 10, false)),
                                NOW))
                .with(
                        Part.NODES,
                        Reading.of(
                                List.of(
                                        node("n1", NodeState.ALLOCATED, 8, 8),
                                        node("n2", NodeState.DOWN, 16, 0),
                                        node("n3", NodeState.IDLE, 4, 0)),
                                NOW))
                .with(
                        Part.CREDENTIALS,
                        Reading.of(List.of(new Credential("account", "physics", List.of("science"), Map.of())), NOW))
                .with(
                        Part.LIMITS,
                        Reading.of(
                                List.of(new Limit(
                                        SCIENCE,
                                        "max-cores",
                                        Limit.Measure.CORES,
                                        "",
                                        scope,
                                        List.of(SCIENCE),
                                        null,
                                        most,
                                        null)),
                                NOW));
        return text(new Waiting(job, snapshot, NOW, ZoneOffset.UTC)
                .lines(List.of(cause), () -> Optional.of(NOW.plusSeconds(7200))));
    }

    private static String text(List<Line> lines) {
        return lines.stream().map(Line::text).collect(Collectors.joining("\n"));
    }

    @Test
    void aLimitAboveTheJobsAccountIsToldWithItsUsers() {
        assertThat(told(4, Cause.limit(limit -> true), 10, Limit.Scope.TOTAL))
                .contains(
                        "The limit of account science on cores is 10 (the setting max-cores). In use: 8. This job needs 4. It is being used by bo (6 in job 1), ana (2 in job 2).",
                        "to at least 12.",
                        "1 eligible job in its queues is ahead of it, asking for 4 cores: 3 (cy).",
                        "simulation has it start at 2026-03-01 14:00:00");
        assertThat(told(4, Cause.limit(limit -> true), 3, Limit.Scope.PER_USER))
                .contains("In use: 2.", "Waiting will not help")
                .doesNotContain("bo (");
        assertThat(told(4, Cause.of(Cause.Kind.UNSAID), 10, Limit.Scope.TOTAL))
                .startsWith("A limit holds it back.")
                .contains("by Batchdeck's count");
        assertThat(told(4, Cause.of(Cause.Kind.PRIORITY), 12, Limit.Scope.TOTAL))
                .startsWith("Jobs with a higher priority")
                .doesNotContain("limit of");
    }

    @Test
    void anEndIsToldInWords() {
        Function<String, String> failed = code -> ended(JobState.FAILED, code);
        assertThat(failed.apply("0:11")).contains("signal 11 (SIGSEGV");
        assertThat(failed.apply("137")).contains("status 137 usually means signal 9", "try more memory");
        assertThat(failed.apply("3:0")).contains("exit status 3.");
        assertThat(ended(JobState.TIMEOUT, "0:15")).contains("time limit of 1h", "longer time limit");
        assertThat(ended(JobState.OUT_OF_MEMORY, "0:125")).contains("more memory than", "It was given 1.0 GiB");
    }

    private static String ended(JobState state, String code) {
        Attempt attempt = new Attempt(
                "9",
                "run",
                state,
                Attempt.Role.JOB,
                new Credentials("ana", null, null, null, null),
                new Resources(1, 1, 0, 1L << 30),
                1,
                new JobTimes(NOW, NOW, NOW, NOW.plusSeconds(3600), 3600L, 3600L),
                new Attempt.Outcome(null, 1L << 30, code, null),
                "n1");
        return text(new Ending(attempt, ZoneOffset.UTC).lines(List.of(attempt)));
    }

    @Test
    void theNodesShowWhatAVagueReasonHides() {
        assertThat(wanting(8))
                .startsWith("It waits for running jobs")
                .contains("1 node busy: n1.", "1 node down or drained: n2 (fan).", "1 node with too few cores: n3.");
        assertThat(wanting(16)).startsWith("Nodes that it needs are down");
        assertThat(wanting(32)).startsWith("It asks for what").contains("will not start until someone acts");
    }

    private static String wanting(int cores) {
        return told(cores, Cause.of(Cause.Kind.RESOURCES), 99, Limit.Scope.TOTAL);
    }

    @Test
    void aNodeInUseIsNotCalledFree() {
        Fit fit = new Fit(
                job("9", "ana", "batch", 2, 50, false),
                List.of(node("n1", NodeState.MIXED, 8, 1), node("n2", NodeState.IDLE, 8, 0)),
                List.of(),
                NOW);
        assertThat(text(fit.lines())).contains("1 node with room for it now: n2.", "unless it needs whole nodes: n1.");
    }
}
