package org.batchdeck.simulator.trial;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;

/**
 * What a workload runs on: nodes, and the rules of who may have them.
 *
 * @param countsMemory whether jobs compete for memory, which they do not where a node's is unknown; likewise for GPUs
 * @param notices what was assumed
 * @param unmodelled the limits and reservations that a replay passes over
 */
public record Plant(
        List<Host> hosts,
        boolean countsMemory,
        boolean countsGpus,
        Rules rules,
        List<Notice> notices,
        List<String> unmodelled) {
    static final int MOST_NODES = 100_000;

    /**
     * Its speed is 1, since recorded run times already hold the speed of the nodes that the jobs had.
     *
     * @param queues none for a node that serves every queue
     * @param partition its type, or the queues that it serves
     */
    public record Host(String name, Amounts size, List<String> queues, long weight, String partition) {}

    /**
     * @param queues the settings of each, by its name
     * @param shares the fair-share tree, without its usage
     */
    public record Rules(
            Map<String, Map<String, String>> queues,
            List<Credential> credentials,
            List<Share> shares,
            List<Limit> limits,
            List<Closure> closures) {
        public static final Rules NONE = new Rules(Map.of(), List.of(), List.of(), List.of(), List.of());

        Rules with(Closure closure) {
            return new Rules(
                    queues,
                    credentials,
                    shares,
                    limits,
                    Stream.concat(closures.stream(), Stream.of(closure)).toList());
        }
    }

    /**
     * Nodes that are set aside over {@code [from, to)}, in epoch seconds.
     *
     * @param hosts none for all
     * @param admitted a job with any of these may run there
     */
    public record Closure(List<String> hosts, long from, long to, List<Credential.Ref> admitted) {}

    public Plant {
        requireFew(hosts.size());
        if (hosts.isEmpty()) {
            throw Fault.badInput("That leaves a machine with no nodes.");
        }
        if (hosts.stream().mapToLong(host -> host.size().cores()).sum() > 1_000_000_000) {
            throw Fault.badInput("A simulated machine has at most a billion cores.");
        }
    }

    public int cores() {
        return hosts.stream().mapToInt(host -> host.size().cores()).sum();
    }

    /** With the nodes added or removed, and the maintenance window, that the settings ask for. */
    public Plant changed(Settings<TrialSetting> settings) {
        List<Host> next = new ArrayList<>(hosts);
        settings.text(TrialSetting.REMOVE_NODES).ifPresent(which -> next.removeAll(new HashSet<>(removed(which))));
        long more = settings.number(TrialSetting.ADD_NODES).orElse(0L);
        requireFew(more);
        if (settings.has(TrialSetting.ADD_LIKE) && !settings.has(TrialSetting.ADD_NODES)) {
            throw TrialSetting.ADD_LIKE.refusal("Say how many, with add-nodes.");
        }
        if (more > 0) {
            Host model = settings.text(TrialSetting.ADD_LIKE)
                    .map(name -> named(TrialSetting.ADD_LIKE, name).getFirst())
                    .orElseGet(() -> commonest().getFirst());
            for (int i = 1; i <= more; i++) {
                next.add(new Host("added" + i, model.size(), model.queues(), model.weight(), model.partition()));
            }
        }
        return new Plant(
                List.copyOf(next),
                countsMemory,
                countsGpus,
                maintenance(settings).map(rules::with).orElse(rules),
                notices,
                unmodelled);
    }

    static void requireFew(long nodes) {
        if (nodes > MOST_NODES) {
            throw Fault.badInput("A simulated machine has at most " + Words.count(MOST_NODES, "node") + ".");
        }
    }

    private Optional<Closure> maintenance(Settings<TrialSetting> settings) {
        Optional<Long> start = settings.time(TrialSetting.MAINTENANCE_START).map(Instant::getEpochSecond);
        Optional<Long> length = settings.number(TrialSetting.MAINTENANCE_DURATION);
        Optional<String> where = settings.text(TrialSetting.MAINTENANCE_NODES);
        if (start.isEmpty() && length.isEmpty() && where.isEmpty()) {
            return Optional.empty();
        }
        if (start.isEmpty() || length.isEmpty()) {
            throw Fault.badInput("A maintenance window needs both maintenance-start and maintenance-duration.");
        }
        return Optional.of(new Closure(
                where.map(list -> named(TrialSetting.MAINTENANCE_NODES, list)).orElse(List.of()).stream()
                        .map(Host::name)
                        .toList(),
                start.get(),
                start.get() + length.get(),
                List.of()));
    }

    private List<Host> removed(String which) {
        if (!which.matches("\\d{1,9}")) {
            return named(TrialSetting.REMOVE_NODES, which);
        }
        List<Host> alike = commonest();
        int count = Integer.parseInt(which);
        if (count > alike.size()) {
            throw TrialSetting.REMOVE_NODES.refusal(
                    "The most common kind has only " + Words.count(alike.size(), "node") + "; name the nodes instead.");
        }
        return alike.subList(alike.size() - count, alike.size());
    }

    private List<Host> named(TrialSetting setting, String list) {
        Set<String> names = new LinkedHashSet<>(HostList.expand(list));
        List<Host> found =
                hosts.stream().filter(host -> names.contains(host.name())).toList();
        found.forEach(host -> names.remove(host.name()));
        if (!names.isEmpty()) {
            throw setting.refusal("The machine has no node " + Words.some(List.copyOf(names)) + ".");
        }
        return found;
    }

    private List<Host> commonest() {
        return Collections.max(
                hosts.stream()
                        .collect(Collectors.groupingBy(
                                host -> List.of(host.size(), host.queues()), LinkedHashMap::new, Collectors.toList()))
                        .values(),
                Comparator.comparingInt(List::size));
    }
}
