package org.batchdeck.connector.gridengine.internal.live;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** @param lists the hosts and further groups that each group names, by the groups' names */
public record HostGroups(Map<String, Set<String>> lists) {
    static final HostGroups NONE = new HostGroups(Map.of());

    public static HostGroups read(Commands commands) {
        Map<String, Set<String>> lists = new TreeMap<>();
        commands.objects("-shgrp", commands.names("-shgrpl"))
                .forEach(group -> lists.put(
                        group.getOrDefault("group_name", ""),
                        new LinkedHashSet<>(Stanzas.items(group.get("hostlist")))));
        return new HostGroups(lists);
    }

    /** The groups that name a host themselves, without Batchdeck's own. */
    public List<String> naming(String host) {
        return lists.entrySet().stream()
                .filter(group ->
                        !Gates.isMarker(group.getKey()) && group.getValue().contains(host))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The hosts of a list of hosts and groups. qconf allows no cycle. */
    public Set<String> resolve(Collection<String> names) {
        Set<String> hosts = new TreeSet<>();
        names.forEach(name ->
                hosts.addAll(name.startsWith("@") ? resolve(lists.getOrDefault(name, Set.of())) : List.of(name)));
        return hosts;
    }

    /** @throws Fault as bad input, when one of a setting's groups does not exist */
    public List<String> known(Setting setting, String list) {
        List<String> names = Words.items(list);
        for (String name : names) {
            if (!lists.containsKey(name) || Gates.isMarker(name)) {
                throw setting.refusal("There is no host group " + Words.quote(name)
                        + (name.startsWith("@") ? "." : "; their names start with @."));
            }
        }
        return names;
    }

    /** With these hosts named by just those groups. */
    public HostGroups moving(Collection<String> hosts, Collection<String> into) {
        Map<String, Set<String>> next = new TreeMap<>();
        lists.forEach((group, list) -> {
            Set<String> members = new LinkedHashSet<>(list);
            hosts.forEach(into.contains(group) ? members::add : members::remove);
            next.put(group, members);
        });
        return new HostGroups(next);
    }
}
