package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells a drained host from a closed queue, though Grid Engine disables the same queue instances for both. A queue that
 * Batchdeck closes gets a host group, its marker, of the hosts that are to stay disabled when it opens. For a queue with
 * none, the other queues of its hosts are the evidence.
 */
public final class Gates {
    private static final String MARKER = "@batchdeck_closed.";

    /** @param held the hosts on which it is disabled for their own sake */
    public record Gate(Set<String> hosts, boolean closed, Set<String> held) {
        public Set<String> disabled() {
            return closed ? hosts : held;
        }

        public Gate holding(Collection<String> some, boolean hold) {
            Set<String> next = new TreeSet<>(held);
            some.stream().filter(hosts::contains).forEach(hold ? next::add : next::remove);
            return new Gate(hosts, closed, next);
        }
    }

    private final Map<String, Gate> gates = new TreeMap<>();
    private final Map<String, List<String>> queuesOf = new HashMap<>();
    private final HostGroups groups;

    /** @param instances by queue, whether each host's instance is disabled */
    public Gates(Map<String, Map<String, Boolean>> instances, HostGroups groups) {
        this.groups = groups;
        Set<String> serving = new HashSet<>();
        Set<String> shut = new HashSet<>();
        new TreeMap<>(instances)
                .forEach((queue, hosts) -> hosts.forEach((host, disabled) -> {
                    queuesOf.computeIfAbsent(host, name -> new ArrayList<>()).add(queue);
                    if (!disabled) {
                        serving.add(host);
                    }
                }));
        instances.forEach((queue, hosts) -> {
            if (!hosts.containsValue(false) && (hasMarker(queue) || !Collections.disjoint(serving, hosts.keySet()))) {
                shut.add(queue);
            }
        });
        instances.forEach((queue, hosts) -> {
            Predicate<String> held = !shut.contains(queue)
                    ? host -> hosts.getOrDefault(host, false)
                    : hasMarker(queue)
                            ? groups.lists().getOrDefault(marker(queue), Set.of())::contains
                            : host -> !serving.contains(host) && !shut.containsAll(queuesOf(host));
            gates.put(
                    queue,
                    new Gate(
                            new TreeSet<>(hosts.keySet()),
                            shut.contains(queue),
                            hosts.keySet().stream().filter(held).collect(Collectors.toCollection(TreeSet::new))));
        });
    }

    public static String marker(String queue) {
        return MARKER + queue;
    }

    public static boolean isMarker(String group) {
        return group.startsWith(MARKER);
    }

    /** It counts only while all of the queue's instances are disabled. */
    public boolean hasMarker(String queue) {
        return groups.lists().containsKey(marker(queue));
    }

    public Map<String, Gate> all() {
        return Collections.unmodifiableMap(gates);
    }

    public Gate of(String queue) {
        return gates.getOrDefault(queue, new Gate(Set.of(), false, Set.of()));
    }

    public List<String> queuesOf(String host) {
        return queuesOf.getOrDefault(host, List.of());
    }

    public boolean isDrained(String host) {
        return !queuesOf(host).isEmpty()
                && queuesOf(host).stream().allMatch(queue -> of(queue).held().contains(host));
    }

    /** Whether it is disabled everywhere, with nothing to tell if it was closed or all of its hosts were drained. */
    public boolean isDoubtful(String queue) {
        Gate gate = of(queue);
        return !gate.closed()
                && !gate.hosts().isEmpty()
                && gate.hosts().stream()
                        .allMatch(host -> isDrained(host)
                                && queuesOf(host).stream()
                                        .map(this::of)
                                        .allMatch(other -> other.closed()
                                                || other.held().size()
                                                        == other.hosts().size()));
    }

    public boolean isStopped(String queue) {
        return of(queue).closed() || isDoubtful(queue);
    }

    /** How things would be read once these queues are as given, each closed one with its marker. */
    public Gates after(Map<String, Gate> wanted) {
        Map<String, Set<String>> lists = new HashMap<>(groups.lists());
        wanted.forEach(
                (queue, gate) -> lists.compute(marker(queue), (name, old) -> gate.closed() ? gate.held() : null));
        Map<String, Gate> next = new HashMap<>(gates);
        next.putAll(wanted);
        Map<String, Map<String, Boolean>> instances = new HashMap<>();
        next.forEach((queue, gate) -> instances.put(
                queue, gate.hosts().stream().collect(Collectors.toMap(host -> host, gate.disabled()::contains))));
        return new Gates(instances, new HostGroups(lists));
    }
}
