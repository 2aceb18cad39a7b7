package org.batchdeck.connector.gridengine.internal.admin;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.gridengine.internal.live.Gates;
import org.batchdeck.connector.gridengine.internal.live.HostGroups;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.Words;

/** Edits host groups. The queues that name one follow it, so a closed queue must be kept closed on the nodes that it gains. */
public record HostGroupEdits(Site site, Qconf qconf, Steps steps) {
    /** Without Batchdeck's own. Each comes after those in it, which is the order for undo to create them in. */
    public static List<Entity> entities(HostGroups groups) {
        return groups.lists().entrySet().stream()
                .filter(group -> !Gates.isMarker(group.getKey()))
                .sorted(Comparator.comparing(
                        group -> within(groups, group.getKey()).size()))
                .map(group -> {
                    Map<String, String> values = new HashMap<>(Map.of(
                            ThingSchemas.HOSTS.id(),
                            HostList.compress(some(group.getValue(), false)),
                            ThingSchemas.GROUPS.id(),
                            String.join(",", some(group.getValue(), true))));
                    values.values().removeIf(String::isEmpty);
                    return new Entity(group.getKey(), values);
                })
                .toList();
    }

    /** @param earlier the edits of host groups that run before it */
    public void plan(EditAction edit, List<EditAction> earlier) {
        HostGroups was = site.groups();
        for (EditAction one : earlier) {
            was = after(was, one);
        }
        if (edit.verb() == EditAction.Verb.DELETE) {
            HostGroups present = was;
            // One that another names goes after that one.
            edit.items().stream()
                    .sorted(Comparator.comparing(name -> -within(present, name).size()))
                    .forEach(name -> steps.whole(
                            Steps.Stage.DELETE, List.of(name), Steps.call(List.of("qconf", "-dhgrp", name))));
            return;
        }
        HostGroups next = after(was, edit);
        was.known(ThingSchemas.GROUPS, edit.value(ThingSchemas.GROUPS).orElse(""));
        for (String name : edit.items()) {
            if (!name.startsWith("@") || Gates.isMarker(name)) {
                throw Fault.badInput(
                        Gates.isMarker(name)
                                ? "That name is Batchdeck's own."
                                : "A host group's name starts with @, as in @" + name + ".");
            }
            if (within(next, name).contains(name)) {
                throw ThingSchemas.GROUPS.refusal(name + " would be in itself.");
            }
            boolean creates = edit.verb() == EditAction.Verb.CREATE;
            steps.whole(
                    Steps.Stage.CHANGE,
                    List.of(name),
                    qconf.load(
                            "",
                            creates ? "-Ahgrp" : "-Mhgrp",
                            "group",
                            Qconf.lines(
                                    "group_name",
                                    creates ? "@" + Qconf.checked(name.substring(1)) : name,
                                    "hostlist",
                                    Qconf.list(next.lists().getOrDefault(name, Set.of())))));
        }
        followQueues(was, next, edit.items());
    }

    private void followQueues(HostGroups was, HostGroups next, List<String> items) {
        Switching switching = new Switching(site.gates(), qconf, steps);
        for (String queue : new TreeSet<>(site.config().queues().keySet())) {
            List<String> listed =
                    Stanzas.items(site.attribute(queue, "hostlist").usual());
            Set<String> before = was.resolve(listed);
            Set<String> after = next.resolve(listed);
            if (!before.equals(after)) {
                steps.warn(
                        "These queue instances are deleted, each once its jobs have ended: %s.",
                        before.stream()
                                .filter(host -> !after.contains(host))
                                .map(host -> queue + "@" + host)
                                .toList());
                switching.groups(queue, switching.on(queue, after), items);
            }
        }
    }

    private static HostGroups after(HostGroups groups, EditAction edit) {
        Map<String, Set<String>> lists = new TreeMap<>(groups.lists());
        for (String name : edit.items()) {
            Set<String> old = lists.getOrDefault(name, Set.of());
            Set<String> members = new LinkedHashSet<>(
                    edit.value(ThingSchemas.HOSTS).map(HostList::expand).orElse(some(old, false)));
            if (edit.value(ThingSchemas.HOSTS).isPresent()
                    && members.stream().anyMatch(host -> host.startsWith("@") || host.equalsIgnoreCase("none"))) {
                throw ThingSchemas.HOSTS.refusal("Give only nodes here; host groups have a setting of their own.");
            }
            members.addAll(edit.value(ThingSchemas.GROUPS).map(Words::items).orElse(some(old, true)));
            lists.compute(name, (key, list) -> edit.verb() == EditAction.Verb.DELETE ? null : members);
        }
        return new HostGroups(lists);
    }

    /** The groups in one, at any depth. */
    private static Set<String> within(HostGroups groups, String name) {
        Set<String> found = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(name));
        while (!open.isEmpty()) {
            some(groups.lists().getOrDefault(open.pop(), Set.of()), true).stream()
                    .filter(found::add)
                    .forEach(open::add);
        }
        return found;
    }

    private static List<String> some(Set<String> members, boolean groups) {
        return members.stream().filter(name -> name.startsWith("@") == groups).toList();
    }
}
