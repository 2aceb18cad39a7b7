package org.batchdeck.diagnostics.internal.rule.queue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.rule.Throttle;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.rule.Fleet;
import org.batchdeck.diagnostics.internal.rule.Obstacle;
import org.osgi.service.component.annotations.Component;

/** Whole nodes stand idle while jobs that would fit on them wait. Backfill keeps some for a large job, so it takes many, for long. */
@Component(service = Rule.class)
public final class IdleCores extends QueueRule {
    private static final Property PERCENT = percent("25", "The share of its cores on idle nodes.");
    private static final Property AFTER = lasting("30m", "For how long it must be so.");

    public IdleCores() {
        super(
                "idle-cores",
                "Idle cores while jobs wait",
                Set.of(Part.QUEUES, Part.NODES, Part.JOBS, Part.RESERVATIONS),
                PERCENT,
                AFTER);
    }

    @Override
    Judge judge(Look look) {
        Set<String> reserved = look.snapshot().get(Part.RESERVATIONS).stream()
                .filter(one -> one.state() != ReservationState.ENDED
                        && one.start().isBefore(look.now().plus(Duration.ofDays(1))))
                .flatMap(one -> HostList.expand(Objects.requireNonNullElse(one.hosts(), "")).stream())
                .collect(Collectors.toSet());
        Predicate<Node> vacant = node -> node.state() == NodeState.IDLE && !reserved.contains(node.name());
        Map<String, Long> all = cores(look, node -> true);
        Map<String, Long> idle = cores(look, vacant);
        double percent = look.number(PERCENT);
        idle.entrySet().removeIf(queue -> queue.getValue() * 100 < percent * all.getOrDefault(queue.getKey(), 0L));
        Fleet fleet = new Fleet(
                look.snapshot().get(Part.NODES).stream().filter(vacant).toList());
        Function<Job, Obstacle> cause = Obstacle.reader(look);
        Set<String> throttled = idle.isEmpty()
                ? Set.of()
                : Throttle.in(look).stream().flatMap(one -> one.jobs().stream()).collect(Collectors.toSet());
        Map<String, List<String>> waiting = new HashMap<>();
        for (Job job : idle.isEmpty() ? List.<Job>of() : look.snapshot().get(Part.JOBS)) {
            if (job.standing().eligibility() == Eligibility.ELIGIBLE
                    && cause.apply(job) != Obstacle.LICENSE
                    && job.details().asked().reservation() == null
                    && !throttled.contains(job.id())
                    && fleet.holds(job)) {
                (job.queues().isEmpty() ? idle.keySet() : job.queues())
                        .forEach(queue -> waiting.computeIfAbsent(queue, key -> new ArrayList<>())
                                .add(job.id()));
            }
        }
        return queue -> queue.state() == QueueState.OPEN
                        && idle.get(queue.name()) instanceof Long cores
                        && waiting.get(queue.name()) instanceof List<String> jobs
                        && look.lasted(queue.name()) >= look.number(AFTER)
                ? finding(
                                queue,
                                Severity.WARNING,
                                "has idle cores while jobs wait",
                                share(cores, all.getOrDefault(queue.name(), 0L), "core")
                                        + " are on idle nodes, with room for any of "
                                        + Words.count(jobs.size(), "eligible job") + ", such as " + jobs.getFirst()
                                        + ".",
                                "See that scheduling is not paused, and ask \"job explain\". Nodes may be kept for a large job, or a quota or a feature may stand in the way.",
                                null)
                        .about(jobs)
                : null;
    }
}
