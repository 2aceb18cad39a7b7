package org.batchdeck.connector.gridengine.internal.control;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.live.Complexes;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.live.Environment;
import org.batchdeck.connector.gridengine.internal.live.Hosts;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;

/** A reservation's nodes or tasks as slots, which are all that Grid Engine reserves. */
record ReservationShape(Settings<ReservationSetting> settings, Snapshot before, Config config, Options options) {

    /** Adds its options, and gives the warnings. */
    List<String> add(Instant start, Instant end) {
        if (Stream.of(ReservationSetting.HOSTS, ReservationSetting.NODES, ReservationSetting.TASKS)
                        .filter(settings::has)
                        .count()
                != 1) {
            throw Fault.badInput("A reservation needs one of a node list, a number of nodes and a number of tasks.");
        }
        options.features(ReservationSetting.FEATURES, settings.list(ReservationSetting.FEATURES));
        if (settings.has(ReservationSetting.TASKS)) {
            tasks();
            return List.of();
        }
        Stream.of(ReservationSetting.TASK_CORES, ReservationSetting.TASK_MEMORY)
                .filter(settings::has)
                .forEach(setting -> {
                    throw setting.refusal("This applies only to a number of tasks.");
                });
        return whole(settings.has(ReservationSetting.HOSTS) ? named() : picked(start, end));
    }

    private void tasks() {
        int cores = settings.number(ReservationSetting.TASK_CORES).orElse(1L).intValue();
        long tasks = settings.number(ReservationSetting.TASKS).orElseThrow();
        int slots = Math.clamp(tasks * cores, 1, Integer.MAX_VALUE);
        List<String> queues = settings.list(ReservationSetting.QUEUE);
        queues.forEach(queue -> options.add("-q", queue));
        if (slots > 1) {
            // A task's cores must share a node.
            Environment environment = config.environments(queues, slots).stream()
                    .filter(it -> Optional.ofNullable(it.perHost(slots))
                            .map(each -> each % cores == 0 && slots % each == 0 && each <= config.mostSlots(queues, it))
                            .orElse(cores == 1))
                    .min(Comparator.comparing(it -> Objects.requireNonNullElse(it.perHost(slots), 0)))
                    .orElseThrow(() -> ReservationSetting.TASKS.refusal(config.noEnvironment(
                            "places " + Words.count(tasks, "task") + " of " + Words.count(cores, "core"))));
            options.add("-pe", environment.name(), Integer.toString(slots));
        }
        settings.number(ReservationSetting.TASK_MEMORY).ifPresent(bytes -> {
            String memory = config.complexes().memory();
            if (tasks == 1 && options.scope(ReservationSetting.TASK_MEMORY, memory) != Complexes.Scope.SLOT) {
                options.request(memory, Options.size(bytes));
            } else if (options.scope(ReservationSetting.TASK_MEMORY, memory) == Complexes.Scope.SLOT) {
                options.request(memory, Options.size(Math.ceilDiv(bytes, cores)));
            } else {
                throw ReservationSetting.TASK_MEMORY.refusal("This Grid Engine does not count " + memory
                        + " for each slot, so it cannot reserve it for each task.");
            }
        });
    }

    /** Every slot of every queue is asked for, since a queue that was left out could still start jobs there. */
    private List<String> whole(List<Node> nodes) {
        ReservationSetting setting =
                settings.has(ReservationSetting.HOSTS) ? ReservationSetting.HOSTS : ReservationSetting.NODES;
        ToIntFunction<Environment> reach =
                it -> nodes.stream().mapToInt(node -> slots(node, it)).sum();
        Environment environment = config.environments(List.of(), 1).stream()
                .filter(it -> it.slots() >= reach.applyAsInt(it) && fills(it, nodes, reach.applyAsInt(it)))
                .min(Comparator.comparingInt(reach).reversed().thenComparing(it -> !it.spreadsFreely()))
                .orElseThrow(() -> setting.refusal(config.noEnvironment("spreads over all slots of these nodes")));
        List<String> names = nodes.stream().map(Node::name).toList();
        options.add("-pe", environment.name(), Integer.toString(reach.applyAsInt(environment)));
        options.add("-q", names.stream().map(host -> "*@" + host).collect(Collectors.joining(",")));

        List<String> warnings = new ArrayList<>(JobPlans.about(
                nodes.stream()
                        .filter(node -> slots(node, environment) < Hosts.slots(node, queue -> true))
                        .flatMap(node ->
                                node.queues().stream().filter(queue -> !config.offers(queue, environment.name())))
                        .distinct()
                        .toList(),
                "Queues without the parallel environment " + environment.name()
                        + " cannot be reserved, and may still start jobs on these nodes"));
        if (setting == ReservationSetting.NODES) {
            warnings.addAll(JobPlans.about(names, "Grid Engine cannot pick whole nodes, so Batchdeck has picked"));
        }
        return warnings;
    }

    private boolean fills(Environment environment, List<Node> nodes, int total) {
        Integer each = environment.perHost(total);
        return nodes.stream()
                .mapToInt(node -> slots(node, environment))
                .allMatch(slots -> slots > 0 && (each == null || each == slots));
    }

    private int slots(Node node, Environment environment) {
        return Hosts.slots(node, queue -> config.offers(queue, environment.name()));
    }

    private List<Node> named() {
        Map<String, Node> known =
                candidates().collect(Collectors.toMap(Node::name, node -> node, (first, second) -> first));
        return HostList.expand(settings.text(ReservationSetting.HOSTS).orElseThrow()).stream()
                .map(name -> Optional.ofNullable(known.get(name))
                        .orElseThrow(() -> ReservationSetting.HOSTS.refusal(name + " is not a node of "
                                + settings.text(ReservationSetting.QUEUE).orElse("any queue") + ".")))
                .toList();
    }

    private List<Node> picked(Instant start, Instant end) {
        Set<String> taken = Stream.concat(
                        before.get(Part.RESERVATIONS).stream()
                                .filter(other -> other.start().isBefore(end)
                                        && start.isBefore(Objects.requireNonNullElse(other.end(), Instant.MAX)))
                                .flatMap(other -> Stream.ofNullable(other.hosts())),
                        before.get(Part.JOBS).stream()
                                .filter(job -> outlasts(job, start))
                                .flatMap(job -> Stream.ofNullable(job.hosts())))
                .distinct()
                .flatMap(hosts -> HostList.expand(hosts).stream())
                .collect(Collectors.toSet());
        List<String> architectures = settings.list(ReservationSetting.FEATURES).stream()
                .filter(feature -> !config.complexes().mayBeFlag(feature))
                .toList();
        if (architectures.size() < settings.list(ReservationSetting.FEATURES).size()) {
            throw ReservationSetting.FEATURES.refusal(
                    "Whole nodes are picked only by architecture; name the nodes, or ask for tasks.");
        }
        long wanted = settings.number(ReservationSetting.NODES).orElseThrow();
        List<Node> free = candidates()
                .filter(node -> Set.of(NodeState.IDLE, NodeState.MIXED, NodeState.ALLOCATED)
                        .contains(node.state()))
                .filter(node -> !taken.contains(node.name()) && node.features().containsAll(architectures))
                .limit(wanted)
                .toList();
        if (free.size() < wanted) {
            throw ReservationSetting.NODES.refusal(
                    "Only " + Words.count(free.size(), "node") + " will be wholly free then.");
        }
        return free;
    }

    private Stream<Node> candidates() {
        return before.get(Part.NODES).stream()
                .filter(node ->
                        !node.queues().isEmpty() && node.queues().containsAll(settings.list(ReservationSetting.QUEUE)));
    }

    private static boolean outlasts(Job job, Instant time) {
        Instant start = job.times().start();
        Long limit = job.times().limitSeconds();
        return start == null || limit == null || start.plusSeconds(limit).isAfter(time);
    }
}
