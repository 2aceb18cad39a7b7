package org.batchdeck.connector.gridengine.internal.admin;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.live.HostGroups;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.NodeSchema;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.text.Words;

/** Which host groups and queues some hosts are to be in. A queue has a host by naming it, or through a group. */
final class Membership {
    private final Site site;
    private final Optional<List<String>> groups;
    private final Optional<List<String>> queues;

    /** By queue, the hosts that its groups will give it. */
    private final Map<String, Set<String>> byGroups = new TreeMap<>();

    private final Map<String, Set<String>> named = new HashMap<>();

    Membership(EditAction edit, Site site) {
        this.site = site;
        Optional<List<String>> none = edit.verb() == EditAction.Verb.DELETE ? Optional.of(List.of()) : Optional.empty();
        groups = none.or(() ->
                edit.value(NodeSchema.HOST_GROUPS).map(list -> site.groups().known(NodeSchema.HOST_GROUPS, list)));
        queues = none.or(() -> edit.value(NodeSetting.QUEUES).map(Words::items));
        queues.orElse(List.of()).stream()
                .filter(queue -> !site.config().queues().containsKey(queue))
                .findFirst()
                .ifPresent(queue -> {
                    throw NodeSetting.QUEUES.refusal("There is no queue " + Words.quote(queue) + ".");
                });
        HostGroups after =
                groups.map(into -> site.groups().moving(edit.items(), into)).orElse(site.groups());
        for (String queue : site.config().queues().keySet()) {
            List<String> listed =
                    Stanzas.items(site.attribute(queue, "hostlist").usual());
            byGroups.put(
                    queue,
                    after.resolve(
                            listed.stream().filter(name -> name.startsWith("@")).toList()));
            named.put(queue, new HashSet<>(listed));
        }
    }

    Optional<String> whyNot(String host) {
        return byGroups.keySet().stream()
                .filter(queue -> hasByGroup(queue, host)
                        && queues.filter(wanted -> !wanted.contains(queue)).isPresent())
                .findFirst()
                .map(queue -> queue
                        + " has it through a host group; take it out of that group, or change the queue's groups.");
    }

    /** Those that it will be in. */
    List<String> queuesOf(String host) {
        return queues.orElseGet(() -> byGroups.keySet().stream()
                .filter(queue -> hasByGroup(queue, host) || names(queue, host))
                .toList());
    }

    void addTo(Steps steps, Switching switching, List<String> hosts) {
        if (groups.isEmpty() && queues.isEmpty()) {
            return;
        }
        Map<String, Set<String>> wanted = new TreeMap<>();
        for (String host : hosts) {
            List<String> earlier = site.groups().naming(host);
            List<String> next = groups.orElse(earlier);
            next.stream()
                    .filter(group -> !earlier.contains(group))
                    .forEach(group -> steps.list(host, true, host, group));
            earlier.stream()
                    .filter(group -> !next.contains(group))
                    .forEach(group -> steps.list(host, false, host, group));
            List<String> serves = queuesOf(host);
            for (String queue : byGroups.keySet()) {
                boolean in = serves.contains(queue);
                if (in != names(queue, host) && !(in && hasByGroup(queue, host))) {
                    steps.list(host, in, host, queue);
                }
                if (in != site.gates().of(queue).hosts().contains(host)) {
                    Set<String> members = wanted.computeIfAbsent(
                            queue, name -> new TreeSet<>(site.gates().of(name).hosts()));
                    if (in) {
                        members.add(host);
                    } else {
                        members.remove(host);
                    }
                }
            }
        }
        wanted.forEach((queue, members) -> switching.hosts(queue, switching.on(queue, members), hosts));
    }

    private boolean hasByGroup(String queue, String host) {
        return byGroups.getOrDefault(queue, Set.of()).contains(host);
    }

    private boolean names(String queue, String host) {
        return named.getOrDefault(queue, Set.of()).contains(host);
    }
}
