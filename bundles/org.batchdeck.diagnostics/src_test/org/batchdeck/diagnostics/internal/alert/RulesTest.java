package org.batchdeck.diagnostics.internal.alert;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.agent.Collect;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.task.Run;
import org.batchdeck.connector.task.Runs;
import org.batchdeck.connector.transport.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesTest {
    @TempDir
    Path folder;

    @Test
    void eachTroubleRaisesItsOwnAlertAndThoseThatMustLastWait() throws IOException {
        try (Site site = new Site(folder)) {
            assertEquals(Set.of(), site.check());
            spoilNodes(site);
            spoilJobs(site);
            spoilTheRest(site);
            Set<String> atOnce = new TreeSet<>(Set.of(
                    "node-down a",
                    "node-unreachable b",
                    "node-disk g",
                    "node-failing-jobs r1n1",
                    "queue-alarm hot",
                    "queue-disabled shut",
                    "queue-suspended asleep",
                    "queue-error broken",
                    "job-error erring",
                    "job-dependency orphan",
                    "job-held holder",
                    "job-requeued again",
                    "job-impossible giant",
                    "job-over-limit long",
                    "job-at-limit many",
                    "job-starving patient",
                    "job-idle lazy",
                    "job-over-request greedy",
                    "license-exhausted matlab",
                    "reservation-unused course",
                    "accounting-behind accounting",
                    "collection-stopped collector",
                    "store-disk store"));
            assertEquals(atOnce, site.check());

            // As if four days had passed, in which every check saw the same.
            Ledger.of(site.documents, site.cluster).change(ledger -> {
                Map<String, Ledger.Entry> aged = new HashMap<>(ledger.rules());
                aged.replaceAll((rule, entry) -> new Ledger.Entry(
                        entry.kind(),
                        entry.read(),
                        null,
                        entry.seen().keySet().stream()
                                .collect(Collectors.toMap(
                                        key -> key, key -> Instant.now().minus(Duration.ofDays(4)))),
                        entry.partial()));
                return new Ledger(ledger.checked(), ledger.open(), ledger.cleared(), aged);
            });
            atOnce.addAll(Set.of(
                    "node-long-drained c",
                    "node-overloaded d",
                    "node-busy-no-job e",
                    "node-memory f",
                    "job-completing stuck",
                    "idle-cores side"));
            assertEquals(atOnce, site.check());

            site.state.put(Part.JOBS, List.of(running("lazy", null)));
            assertTrue(site.check().contains("job-idle lazy"), "a job that is not measured may still be idle");
            site.state.put(Part.JOBS, List.of(running("lazy", 8.0)));
            assertEquals(
                    List.of(),
                    site.check().stream()
                            .filter(alert -> alert.startsWith("job-"))
                            .toList());
        }
    }

    @Test
    void aJobBehindAFullQuotaLeavesNoCoresIdle() {
        try (Site site = new Site(folder)) {
            Rule rule = site.alerts.rule("idle-cores");
            Credential.Ref bob = new Credential.Ref(Credential.USER, "bob");
            site.state.put(Part.NODES, List.of(Site.node("r1n1", NodeState.IDLE, 0, 0, 10, 10, Set.of())));
            site.state.put(
                    Part.LIMITS,
                    List.of(new Limit(
                            bob, "", Limit.Measure.CORES, "", Limit.Scope.TOTAL, List.of(bob), null, 1.0, 1.0)));
            for (String user : List.of("bob", "ana")) {
                site.state.put(
                        Part.JOBS,
                        List.of(Site.job(
                                "1",
                                user,
                                "q",
                                JobState.PENDING,
                                Site.standing(Eligibility.ELIGIBLE, null),
                                1,
                                Duration.ZERO,
                                null)));
                Verdict verdict = Verdict.of(
                        rule,
                        new Tuning(false, Map.of("after", "0")),
                        site.cluster,
                        site.cluster.fresh(rule.parts()),
                        Map.of(),
                        Instant.now());
                assertEquals(user.equals("bob") ? 0 : 1, verdict.findings().size(), verdict.toString());
            }
        }
    }

    @Test
    void slowAnswersRaiseAnAlertThatStaysUntilQuickOnesAreSeen() {
        try (Site site = new Site(folder)) {
            Rule rule = site.alerts.rule("scheduler-slow");
            Function<String, Verdict> ask = limit -> Verdict.of(
                    rule,
                    new Tuning(false, Map.of("answer", limit)),
                    site.cluster,
                    site.cluster.snapshot(rule.parts()),
                    Map.of(),
                    Instant.now());
            Runnable requests = () -> IntStream.range(0, 3)
                    .forEach(at -> site.cluster.machine().orElseThrow().read(Call.of("ping"), output -> ""));
            requests.run();
            assertEquals(1, ask.apply("0").findings().size());
            assertEquals(Set.of("scheduler"), ask.apply("0").sightings().unsure());
            requests.run();
            Verdict quick = ask.apply("3600");
            assertTrue(quick.findings().isEmpty() && quick.sightings().unsure().isEmpty());
        }
    }

    private static void spoilNodes(Site site) {
        List<Node> nodes = new ArrayList<>(Site.nodes(2, 4, Map.of()));
        nodes.addAll(List.of(
                Site.node("a", NodeState.DOWN, 0, 0, 0, 0, Set.of(Mark.MARKED_DOWN)),
                Site.node("b", NodeState.DOWN, 0, 0, 0, 0, Set.of(Mark.NOT_RESPONDING)),
                Site.node("c", NodeState.DRAINED, 0, 0, 0, 0, Set.of(Mark.DRAIN)),
                Site.node("d", NodeState.ALLOCATED, 8, 13, 0, 0, Set.of()),
                Site.node("e", NodeState.IDLE, 0, 3, 0, 0, Set.of()),
                Site.node("f", NodeState.IDLE, 0, 0, 98, 0, Set.of()),
                Site.node("g", NodeState.IDLE, 0, 0, 0, 96, Set.of()),
                Site.node("serviced", NodeState.DOWN, 0, 0, 0, 0, Set.of(Mark.MAINTENANCE, Mark.NOT_RESPONDING))));
        Node hot = nodes.get(11);
        nodes.set(
                11,
                new Node(
                        "d",
                        hot.state(),
                        "",
                        null,
                        List.of("hot"),
                        List.of(),
                        hot.installed(),
                        hot.allocated(),
                        hot.readings(),
                        Map.of()));
        site.state.put(Part.NODES, nodes);
        site.attempts.add(attempt("r1n2", "ana", JobState.COMPLETED));
        for (int at = 0; at < 5; at++) {
            site.attempts.addAll(
                    List.of(attempt("r1n[1-2]", "u" + at, JobState.FAILED), attempt("r1n3", "ana", JobState.FAILED)));
        }
    }

    private static void spoilJobs(Site site) {
        site.state.put(
                Part.JOBS,
                List.of(
                        pending("erring", Eligibility.ERROR, "JobLaunchFailure", 1, 0),
                        pending("orphan", Eligibility.ERROR, "DependencyNeverSatisfied", 1, 0),
                        pending("orphan", Eligibility.ERROR, "DependencyNeverSatisfied", 1, 0),
                        pending("holder", Eligibility.HELD, "JobHeldUser", 1, 4),
                        pending("fresh", Eligibility.HELD, "JobHeldUser", 1, 2),
                        pending("giant", Eligibility.ELIGIBLE, null, 65, 1),
                        pending("large", Eligibility.ELIGIBLE, null, 64, 1),
                        pending("long", Eligibility.BLOCKED, "QOSMaxWallDurationPerJobLimit", 1, 0),
                        pending("many", Eligibility.BLOCKED, "QOSMaxJobsPerUserLimit", 1, 0),
                        pending("array", Eligibility.BLOCKED, "JobArrayTaskLimit", 1, 0),
                        pending("patient", Eligibility.ELIGIBLE, "Priority", 1, 3),
                        Site.job(
                                "1",
                                "small",
                                "side",
                                JobState.PENDING,
                                Site.standing(Eligibility.ELIGIBLE, "Priority"),
                                1,
                                Duration.ZERO,
                                null),
                        Site.job(
                                "2",
                                "again",
                                "q",
                                JobState.RUNNING,
                                new Standing(null, null, null, 3, null),
                                8,
                                Duration.ZERO,
                                8.0),
                        Site.job(
                                "3",
                                "stuck",
                                "q",
                                JobState.COMPLETING,
                                Site.standing(null, null),
                                8,
                                Duration.ZERO,
                                null),
                        running("lazy", 0.1),
                        running("greedy", 13.0),
                        running("good", 7.0)));
    }

    private void spoilTheRest(Site site) throws IOException {
        Instant earlier = Instant.now().minus(Duration.ofHours(2));
        site.state.put(
                Part.QUEUES,
                List.of(
                        Site.queue("q", QueueState.OPEN, null),
                        Site.queue("hot", QueueState.OPEN, null),
                        Site.queue("shut", QueueState.CLOSED, null),
                        Site.queue("side", QueueState.OPEN, new Queue.SlotCounts(56, 0, 0, 8, 0, 0, 8)),
                        Site.queue("asleep", QueueState.STOPPED, new Queue.SlotCounts(8, 0, 0, 0, 0, 8, 0)),
                        Site.queue("broken", QueueState.STOPPED, new Queue.SlotCounts(8, 0, 0, 0, 0, 0, 8))));
        site.state.put(
                Part.LICENSES,
                List.of(
                        new License("matlab", null, 4L, 4L, null, null),
                        new License("ansys", null, 4L, 3L, null, null),
                        new License("unknown", null, 4L, null, null, null)));
        BiFunction<String, String, Reservation> reservation = (id, maintenance) -> new Reservation(
                id,
                id,
                ReservationState.ACTIVE,
                earlier,
                null,
                null,
                new Resources(8, 1, null, null),
                new Settings<>(Map.of(ReservationSetting.MAINTENANCE, maintenance)),
                0L,
                Map.of());
        site.state.put(
                Part.RESERVATIONS, List.of(reservation.apply("course", "no"), reservation.apply("repair", "yes")));
        site.state.put(
                Part.CONTROL,
                new Control(
                        List.of(),
                        null,
                        Map.of(),
                        List.of(new Control.Service("accounting", "", null, false, List.of()))));
        Runs.of(site.documents, site.cluster)
                .change(none ->
                        new Runs(List.of(new Run(earlier, Collect.ID, "the agent on head", 1.0, 0L, "", null))));
        Files.createDirectories(folder.resolve("store/site"));
        ((KeptAction) site.handling().tuning("store-disk", Map.of("free", "900000T"))).keep();
    }

    private static Job pending(String user, Eligibility eligibility, String reason, int cores, int days) {
        return Site.job(
                user,
                user,
                "q",
                JobState.PENDING,
                Site.standing(eligibility, reason),
                cores,
                Duration.ofDays(days),
                null);
    }

    private static Job running(String user, Double busyCores) {
        return Site.job(user, user, "q", JobState.RUNNING, Site.standing(null, null), 8, Duration.ZERO, busyCores);
    }

    private static Attempt attempt(String hosts, String user, JobState state) {
        return new Attempt(
                "9",
                null,
                state,
                Attempt.Role.JOB,
                new Credentials(user, null, null, null, null),
                new Resources(1, 1, null, null),
                null,
                new JobTimes(null, null, null, null, null, null),
                Attempt.Outcome.UNKNOWN,
                hosts);
    }
}
