package org.batchdeck.diagnostics.internal.explain;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.explain.Line.Topic;
import org.jspecify.annotations.Nullable;

/** Sorts the nodes of a job's queues by what keeps it off each. */
final class Fit {
    /** A node has the first that applies. */
    enum Verdict {
        NOT_ASKED("not among those that it asks for"),
        FEATURES("without the features that it asks for"),
        CORES("with too few cores"),
        MEMORY("with too little memory"),
        GPUS("with too few GPUs"),
        OUT("down or drained"),
        RESERVED("reserved during its run"),
        BUSY("busy"),
        SHARED("in use, with room for it unless it needs whole nodes"),
        FREE("with room for it now");

        private final String words;

        Verdict(String words) {
            this.words = words;
        }
    }

    /** Names, joined by "and" and "or". The rest of a scheduler's notation is not followed. */
    private static final String PLAIN_FEATURES = "[\\w.&,|-]*";

    private final Job job;
    private final JobDetails.Asked asked;
    private final JobDetails.Share need;
    private final String features;
    private final Set<String> allowed = new HashSet<>();
    private final Set<String> excluded;
    private final Map<String, String> reserved = new HashMap<>();
    private final Map<Verdict, List<Node>> sorted = new EnumMap<>(Verdict.class);

    Fit(Job job, List<Node> nodes, List<Reservation> reservations, Instant now) {
        this.job = job;
        asked = job.details().asked();
        need = need();
        features = Objects.toString(asked.features(), "");
        excluded = Set.copyOf(hosts(asked.excludedHosts()));
        // Fewer than it needs are only a part of what it will get.
        if (hosts(asked.requiredHosts()).size() >= nodesNeeded()) {
            allowed.addAll(hosts(asked.requiredHosts()));
        }
        Map<String, Node> byName =
                nodes.stream().collect(Collectors.toMap(Node::name, node -> node, (first, again) -> first));
        reservations.forEach(one -> note(one, byName, now));
        List<String> queues = job.queues();
        boolean any = queues.isEmpty() || queues.stream().anyMatch(queue -> queue.contains("*"));
        nodes.stream()
                .filter(node -> any || !Collections.disjoint(queues, node.queues()))
                .forEach(node -> sorted.computeIfAbsent(judge(node), key -> new ArrayList<>())
                        .add(node));
    }

    /** Whether the nodes that get as far as this verdict are enough for the job. */
    boolean suffices(Verdict least) {
        List<Node> nodes = from(least);
        Long cores = Totals.sum(nodes, node -> node.installed().cores());
        return nodes.size() >= nodesNeeded()
                && (cores == null
                        || cores >= Objects.requireNonNullElse(job.resources().cores(), 0));
    }

    List<Node> nodes(Verdict verdict) {
        return sorted.getOrDefault(verdict, List.of());
    }

    List<Line> lines() {
        List<String> amounts = new ArrayList<>();
        Optional.ofNullable(need.cores()).ifPresent(cores -> amounts.add(Words.count(cores, "core")));
        Optional.ofNullable(need.memoryBytes())
                .filter(bytes -> bytes > 0)
                .ifPresent(bytes -> amounts.add(Sizes.format(bytes) + " of memory"));
        Optional.ofNullable(need.gpus())
                .filter(gpus -> gpus > 0)
                .ifPresent(gpus -> amounts.add(Words.count(gpus, "GPU")));
        if (!features.isEmpty()) {
            amounts.add("the features " + features + (features.matches(PLAIN_FEATURES) ? "" : " (not checked here)"));
        }
        List<Line> lines = new ArrayList<>();
        lines.add(Line.of(
                Topic.NODES,
                "It needs " + Words.count(nodesNeeded(), "node")
                        + (amounts.isEmpty() ? "" : " with at least " + String.join(", ", amounts)) + ". Of the "
                        + Words.count(from(Verdict.NOT_ASKED).size(), "node") + " in its queues, "
                        + from(Verdict.OUT).size() + " could fit it."));
        for (Verdict verdict : List.of(Verdict.values()).reversed()) {
            List<String> names = nodes(verdict).stream().map(Node::name).toList();
            if (!names.isEmpty()) {
                String list = HostList.compress(names);
                lines.add(Line.of(
                                Topic.NODES,
                                Words.count(names.size(), "node") + " " + verdict.words + ": "
                                        + (list.length() > 80 ? Words.some(names) : list) + notes(verdict) + ".")
                        .leadingTo("nodes", Filter.term("name", list)));
            }
        }
        return lines;
    }

    private String notes(Verdict verdict) {
        List<String> notes = nodes(verdict).stream()
                .map(node -> verdict == Verdict.OUT
                        ? node.reason()
                        : verdict == Verdict.RESERVED ? reserved.get(node.name()) : null)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return notes.isEmpty() ? "" : " (" + Words.some(notes) + ")";
    }

    private List<Node> from(Verdict least) {
        return Stream.of(Verdict.values())
                .skip(least.ordinal())
                .flatMap(verdict -> nodes(verdict).stream())
                .toList();
    }

    private int nodesNeeded() {
        return Math.max(
                1,
                Objects.requireNonNullElse(
                        asked.nodes().least(),
                        Objects.requireNonNullElse(job.resources().nodes(), 1)));
    }

    /** A job that may spread over any number of nodes needs room for just one task on each. */
    private JobDetails.Share need() {
        Resources whole =
                Objects.equals(asked.nodes().most(), 1) ? job.resources() : new Resources(null, null, null, null);
        return new JobDetails.Share(
                first(asked.perNode().cores(), whole.cores(), asked.perTask().cores()),
                first(asked.perNode().gpus(), whole.gpus(), asked.perTask().gpus()),
                first(
                        asked.perNode().memoryBytes(),
                        whole.memoryBytes(),
                        asked.perTask().memoryBytes()));
    }

    /** One that holds only some cores of its nodes keeps nobody off them. */
    private void note(Reservation one, Map<String, Node> nodes, Instant now) {
        List<String> hosts = hosts(one.hosts());
        Long limit = job.times().limitSeconds();
        Long cores = Totals.sum(
                hosts,
                host -> nodes.get(host) instanceof Node node ? node.installed().cores() : null);
        if (one.id().equals(asked.reservation())) {
            if (allowed.isEmpty()) {
                allowed.addAll(hosts);
            }
        } else if ((one.end() == null || one.end().isAfter(now))
                && (limit == null || one.start().isBefore(now.plusSeconds(limit)))
                && !exceeds(cores, one.resources().cores(), 0)) {
            hosts.forEach(host -> reserved.put(host, one.name()));
        }
    }

    private Verdict judge(Node node) {
        Resources has = node.installed();
        Resources taken = node.allocated();
        Integer cores = Objects.requireNonNullElse(need.cores(), 1);
        if (excluded.contains(node.name()) || (!allowed.isEmpty() && !allowed.contains(node.name()))) {
            return Verdict.NOT_ASKED;
        }
        if (!hasFeatures(node)) {
            return Verdict.FEATURES;
        }
        if (exceeds(cores, has.cores(), 0)) {
            return Verdict.CORES;
        }
        if (exceeds(need.memoryBytes(), has.memoryBytes(), 0)) {
            return Verdict.MEMORY;
        }
        if (exceeds(need.gpus(), has.gpus(), 0)) {
            return Verdict.GPUS;
        }
        if (!EnumSet.of(NodeState.IDLE, NodeState.MIXED, NodeState.ALLOCATED, NodeState.ASLEEP)
                .contains(node.state())) {
            return Verdict.OUT;
        }
        if (reserved.containsKey(node.name())) {
            return Verdict.RESERVED;
        }
        return node.state() == NodeState.ALLOCATED
                        || exceeds(cores, has.cores(), taken.cores())
                        || exceeds(need.memoryBytes(), has.memoryBytes(), taken.memoryBytes())
                        || exceeds(need.gpus(), has.gpus(), taken.gpus())
                ? Verdict.BUSY
                : node.state() == NodeState.MIXED ? Verdict.SHARED : Verdict.FREE;
    }

    private boolean hasFeatures(Node node) {
        List<String> has = new ArrayList<>(node.features());
        Optional.ofNullable(node.details().hardware().architecture()).ifPresent(has::add);
        return !features.matches(PLAIN_FEATURES)
                || Stream.of(features.split("\\|"))
                        .anyMatch(choice -> has.containsAll(Words.items(choice.replace('&', ','))));
    }

    /** False where that is unknown. */
    private static boolean exceeds(@Nullable Number wanted, @Nullable Number total, @Nullable Number taken) {
        return wanted != null
                && total != null
                && wanted.longValue() > total.longValue() - (taken == null ? 0 : taken.longValue());
    }

    private static List<String> hosts(@Nullable String list) {
        return list == null ? List.of() : HostList.expand(list);
    }

    private static <T> @Nullable T first(@Nullable T best, @Nullable T next, @Nullable T last) {
        return best != null ? best : next != null ? next : last;
    }
}
