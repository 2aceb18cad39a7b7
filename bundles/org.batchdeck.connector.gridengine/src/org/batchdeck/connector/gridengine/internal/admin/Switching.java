package org.batchdeck.connector.gridengine.internal.admin;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.live.Gates;

/** Disables and enables queue instances, and keeps the markers of closed queues, until the {@link Gates} are as wanted. */
record Switching(Gates gates, Qconf qconf, Steps steps) {
    /** For a change whose item is the queue. */
    void queue(String queue, Gates.Gate wanted) {
        change(queue, wanted, host -> queue, List.of(queue));
    }

    /** For a change whose items are hosts. */
    void hosts(String queue, Gates.Gate wanted, Collection<String> items) {
        Gates.Gate was = gates.of(queue);
        change(
                queue,
                wanted,
                host -> host,
                items.stream()
                        .filter(host ->
                                was.hosts().contains(host) || wanted.hosts().contains(host))
                        .toList());
    }

    /** For a change whose items are host groups. */
    void groups(String queue, Gates.Gate wanted, List<String> items) {
        change(queue, wanted, host -> items.getFirst(), items);
    }

    /** A queue on other hosts than now: it stays closed if it is, and a drained host stays drained. */
    Gates.Gate on(String queue, Set<String> hosts) {
        Gates.Gate was = gates.of(queue);
        Set<String> held = hosts.stream()
                .filter(host -> was.held().contains(host) || gates.isDrained(host))
                .collect(Collectors.toCollection(TreeSet::new));
        if (gates.isDoubtful(queue) && !held.containsAll(hosts)) {
            steps.warn(
                    "Though it is disabled on all of its present nodes, this takes jobs on its new ones: %s.",
                    List.of(queue));
        }
        steps.warn(
                "Undo would bring these disabled queue instances back enabled, unless their node is still drained: %s.",
                was.held().stream()
                        .filter(host -> !hosts.contains(host))
                        .map(host -> queue + "@" + host)
                        .toList());
        return new Gates.Gate(hosts, was.closed(), held);
    }

    private void change(String queue, Gates.Gate wanted, UnaryOperator<String> itemOf, List<String> items) {
        Gates.Gate was = gates.of(queue);
        String marker = Gates.marker(queue);
        if (wanted.closed() && !(was.closed() && was.held().equals(wanted.held()))) {
            steps.whole(
                    Steps.Stage.SWITCH,
                    items,
                    qconf.load(
                            "",
                            gates.hasMarker(queue) ? "-Mhgrp" : "-Ahgrp",
                            "group",
                            Qconf.lines("group_name", marker, "hostlist", Qconf.list(wanted.held()))));
        }
        for (String host : wanted.hosts()) {
            boolean disable = wanted.disabled().contains(host);
            if (disable != was.disabled().contains(host)) {
                boolean whole = itemOf.apply(host).equals(queue)
                        && wanted.disabled().size() == (disable ? wanted.hosts().size() : 0);
                steps.bulk(
                        Steps.Stage.SWITCH,
                        itemOf.apply(host),
                        List.of("qmod", disable ? "-d" : "-e"),
                        whole ? queue : queue + "@" + host);
            }
        }
        if (!wanted.closed() && gates.hasMarker(queue)) {
            steps.whole(Steps.Stage.DELETE, items, Steps.call(List.of("qconf", "-dhgrp", marker)));
        }
    }
}
