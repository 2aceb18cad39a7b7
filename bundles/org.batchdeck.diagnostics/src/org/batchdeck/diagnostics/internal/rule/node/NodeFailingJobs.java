package org.batchdeck.diagnostics.internal.rule.node;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A black hole: a node that stays in service and fails each job that it gets. */
@Component(service = Rule.class)
public final class NodeFailingJobs extends NodeRule {
    private static final Property JOBS =
            threshold("JOBS", "Jobs", ValueForm.COUNT, "5", "How many must fail in a row.");
    private static final Property USERS = threshold(
            "USERS",
            "Users",
            ValueForm.COUNT,
            "2",
            "Of at least so many users, since one user's jobs may all share a mistake.");
    private static final Property WITHIN = threshold(
                    "WITHIN", "Within", ValueForm.DURATION, "1h", "The time in which they count.")
            .within(60, 86_400);

    private static final int MOST_ATTEMPTS = 20_000;

    private final Store store;

    @Activate
    public NodeFailingJobs(@Reference Store store) {
        super("node-failing-jobs", "Node failing job after job", JOBS, USERS, WITHIN);
        this.store = store;
    }

    /** It reads only what has been collected, and starts no collection. */
    @Override
    public Optional<List<Finding>> check(Look look) {
        return !look.cluster().can(Capability.SAVED)
                        && store.coverage(look.cluster().name()).collectedUntil() instanceof Instant until
                        && look.secondsSince(until) < look.number(WITHIN)
                ? super.check(look)
                : Optional.empty();
    }

    @Override
    Judge judge(Look look) {
        double jobs = look.number(JOBS);
        double users = look.number(USERS);
        Map<String, List<Attempt>> streaks = streaks(store.attempts(
                look.cluster().name(),
                new AttemptSearch(
                        look.now().minusSeconds((long) look.number(WITHIN)),
                        null,
                        null,
                        List.of(),
                        Map.of(),
                        some -> some.stream()
                                .filter(one -> one.state() == JobState.COMPLETED || hasFailed(one))
                                .toList(),
                        MOST_ATTEMPTS)));
        return node -> {
            List<Attempt> failed = streaks.getOrDefault(node.name(), List.of());
            long owners = failed.size() < jobs
                    ? 0
                    : failed.stream()
                            .map(one -> one.credentials().user())
                            .distinct()
                            .count();
            return owners < users || node.is(Mark.DRAIN) || node.state() == NodeState.DOWN
                    ? null
                    : finding(
                            node,
                            Severity.SERIOUS,
                            "fails job after job",
                            "Its last " + failed.size() + " jobs, of " + Words.count(owners, "user") + ", failed: "
                                    + Words.some(
                                            failed.stream().map(Attempt::id).toList()) + ".",
                            "Drain it before it empties the queue, and then check its mounts, disk and prolog.",
                            draining(node));
        };
    }

    /** By node, the failures since its latest success. A node's failure kills jobs on its neighbours too, and so is none of theirs. */
    private static Map<String, List<Attempt>> streaks(List<Attempt> latestFirst) {
        Map<String, List<Attempt>> streaks = new HashMap<>();
        Set<String> proven = new HashSet<>();
        for (Attempt attempt : latestFirst) {
            for (String node : HostList.expand(Objects.requireNonNullElse(attempt.hosts(), ""))) {
                if (!hasFailed(attempt)) {
                    proven.add(node);
                } else if (!proven.contains(node)) {
                    streaks.computeIfAbsent(node, key -> new ArrayList<>()).add(attempt);
                }
            }
        }
        return streaks;
    }

    private static boolean hasFailed(Attempt attempt) {
        return attempt.state() == JobState.FAILED
                || (attempt.state() == JobState.NODE_FAIL
                        && Objects.equals(attempt.allocated().nodes(), 1));
    }
}
