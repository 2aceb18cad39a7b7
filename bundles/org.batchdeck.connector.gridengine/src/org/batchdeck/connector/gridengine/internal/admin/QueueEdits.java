package org.batchdeck.connector.gridengine.internal.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.live.Gates;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.notation.Scoped;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.QueueSchema;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.Words;

/** Creates, modifies, opens, closes and deletes cluster queues. */
final class QueueEdits {
    /** What a new queue has in the attributes that are no settings, besides NONE and INFINITY. */
    private static final Map<String, String> TEMPLATE = Map.of(
            "nsuspend",
            "1",
            "suspend_interval",
            "00:05:00",
            "min_cpu_interval",
            "00:05:00",
            "processors",
            "UNDEFINED",
            "shell_start_mode",
            "posix_compliant",
            "notify",
            "00:00:60",
            "initial_state",
            "default");

    private final EditAction edit;
    private final Site site;
    private final Qconf qconf;
    private final Steps steps = new Steps();
    private final Switching switching;

    QueueEdits(EditAction edit, Site site, Qconf qconf) {
        this.edit = edit;
        this.site = site;
        this.qconf = qconf;
        switching = new Switching(site.gates(), qconf, steps);
    }

    Plan plan() {
        for (String queue : edit.items()) {
            if (edit.verb() == EditAction.Verb.DELETE) {
                delete(queue);
            } else {
                change(queue);
            }
        }
        return steps.plan();
    }

    private void change(String queue) {
        List<String> listed = Stanzas.items(site.attribute(queue, "hostlist").usual());
        List<String> wanted = hostlist(listed);
        Gates.Gate gate = state(
                queue,
                wanted.equals(listed)
                        ? site.gates().of(queue)
                        : switching.on(queue, site.groups().resolve(wanted)));
        if (edit.verb() == EditAction.Verb.MODIFY
                && !gate.closed()
                && edit.value(QueueSchema.STATE).isPresent()
                && site.gates().after(Map.of(queue, gate)).isStopped(queue)) {
            steps.refuse(queue, "All of its nodes are drained; resume one first.");
            return;
        }
        Map<String, String> lines = Attribute.lines(QueueSchema.ATTRIBUTES, edit);
        if (edit.verb() == EditAction.Verb.CREATE) {
            Map<String, String> all = Qconf.lines("qname", Qconf.checked(queue), "hostlist", Qconf.list(wanted));
            // The template has values where a setting that is not given means none.
            all.putAll(Qconf.lines("load_thresholds", "NONE", "pe_list", "NONE", "shell", "/bin/sh"));
            all.putAll(lines);
            steps.whole(Steps.Stage.CREATE, List.of(queue), qconf.load("-sq", "-Aq", "queue", all));
        } else {
            lines.forEach((key, value) -> {
                steps.attribute(Steps.Stage.CHANGE, queue, "-rattr", "queue", key, value, queue);
                steps.warn(
                        "These keep their own " + key + " in " + queue + ": %s.",
                        site.attribute(queue, key).overrides().keySet());
            });
            wanted.stream()
                    .filter(name -> !listed.contains(name))
                    .forEach(name -> steps.list(queue, true, name, queue));
            listed.stream()
                    .filter(name -> !wanted.contains(name))
                    .forEach(name -> steps.list(queue, false, name, queue));
        }
        if (!gate.equals(site.gates().of(queue))) {
            switching.queue(queue, gate);
        }
    }

    private List<String> hostlist(List<String> listed) {
        Optional<List<String>> hosts = edit.value(QueueSchema.HOSTS).map(HostList::expand);
        Optional<List<String>> groups =
                edit.value(QueueSchema.HOST_GROUPS).map(list -> site.groups().known(QueueSchema.HOST_GROUPS, list));
        // qconf would make an execution host of any name that resolves.
        List<String> unknown = hosts.orElse(List.of()).stream()
                .filter(host -> !site.definitions().hosts().containsKey(host))
                .toList();
        if (!unknown.isEmpty()) {
            throw QueueSchema.HOSTS.refusal("There is no node " + Words.some(unknown) + ".");
        }
        return Stream.of(
                        listed.stream()
                                .filter(name -> (name.startsWith("@") ? groups : hosts).isEmpty())
                                .toList(),
                        groups.orElse(List.of()),
                        hosts.orElse(List.<String>of()))
                .flatMap(List::stream)
                .toList();
    }

    private Gates.Gate state(String queue, Gates.Gate gate) {
        Gates gates = site.gates();
        Optional<Boolean> close = edit.value(QueueSchema.STATE).map(QueueSchema.STOPPED::equals);
        if (close.isEmpty() || close.get() == gates.isStopped(queue)) {
            return gate;
        }
        if (close.get()) {
            return new Gates.Gate(gate.hosts(), true, gate.held());
        }
        boolean doubtful = gates.isDoubtful(queue);
        Set<String> held = doubtful ? Set.of() : gate.held();
        steps.warn("These nodes stay disabled in " + queue + " until they are resumed: %s.", held);
        if (doubtful || !gates.hasMarker(queue)) {
            steps.warn(
                    "This puts %s back in service. Grid Engine does not tell whether they were drained besides, and undo only closes the queue.",
                    gate.hosts().stream()
                            .filter(host -> !held.contains(host)
                                    && gates.queuesOf(host).stream()
                                            .allMatch(other ->
                                                    gates.of(other).disabled().contains(host)))
                            .toList());
        }
        return new Gates.Gate(gate.hosts(), false, held);
    }

    private void delete(String queue) {
        Set<String> settings =
                QueueSchema.ATTRIBUTES.stream().map(Attribute::key).collect(Collectors.toSet());
        List<String> lost = new ArrayList<>();
        new TreeMap<>(site.config().queues().getOrDefault(queue, Map.of())).forEach((key, text) -> {
            Scoped value = site.attribute(queue, key);
            if (!value.overrides().isEmpty()) {
                lost.add(key + " for some nodes");
            }
            boolean kept = settings.contains(key)
                    ? !(key + text).equals("qtypeNONE")
                    : Set.of("qname", "hostlist").contains(key)
                            || value.usual().matches("NONE|INFINITY")
                            || value.usual().equals(TEMPLATE.get(key));
            if (!kept) {
                lost.add(key);
            }
        });
        steps.warn("Undo would create " + queue + " again without its %s.", lost);
        steps.whole(Steps.Stage.CHANGE, List.of(queue), Steps.call(List.of("qconf", "-dq", queue)));
        switching.queue(queue, new Gates.Gate(switching.on(queue, Set.of()).hosts(), false, Set.of()));
    }
}
