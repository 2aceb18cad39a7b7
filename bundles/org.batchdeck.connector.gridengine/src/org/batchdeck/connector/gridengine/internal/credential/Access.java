package org.batchdeck.connector.gridengine.internal.credential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.batchdeck.connector.gridengine.internal.notation.Scoped;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Credential;

/** Which lists and members the projects and queues admit by name. One that is open to everyone names nobody. */
final class Access {
    private final Directory directory;
    private final Map<String, List<Credential.Ref>> byList = new HashMap<>();
    private final Map<String, List<Credential.Ref>> byMember = new HashMap<>();

    Access(Directory directory) {
        this.directory = directory;
        directory
                .all(Type.PROJECT)
                .keySet()
                .forEach(project -> admit(
                        new Credential.Ref(Credential.ACCOUNT, project),
                        directory.named(project, "acl"),
                        directory.named(project, "xacl")));
        new TreeMap<>(directory.config.queues())
                .forEach((name, queue) -> admit(
                        new Credential.Ref(Credential.QUEUE, name),
                        lists(queue, "user_lists"),
                        lists(queue, "xuser_lists")));
    }

    List<Credential.Ref> ofList(String list) {
        return byList.getOrDefault(list, List.of());
    }

    List<Credential.Ref> ofMember(String member) {
        return byMember.getOrDefault(member, List.of());
    }

    private static List<String> lists(Map<String, String> queue, String key) {
        return Stanzas.items(
                Scoped.parse(queue.getOrDefault(key, Directory.NONE)).usual());
    }

    /** A list with a denied member does not lead there; its other members do, each by itself. */
    private void admit(Credential.Ref target, List<String> admitted, List<String> denied) {
        Set<String> barred = new HashSet<>(denied);
        barred.addAll(Stanzas.items(directory.global.get("xuser_lists")));
        Predicate<String> welcome =
                member -> barred.isEmpty() || Collections.disjoint(barred, directory.listsOf(member));
        for (String list : admitted) {
            Set<String> members = directory.entries(list);
            if (!directory.kindOf(list).isEmpty()
                    && !barred.contains(list)
                    && (barred.isEmpty() || members.stream().allMatch(welcome))) {
                byList.computeIfAbsent(list, key -> new ArrayList<>()).add(target);
            } else {
                members.stream()
                        .filter(welcome)
                        .forEach(member -> byMember.computeIfAbsent(member, key -> new ArrayList<>())
                                .add(target));
            }
        }
    }
}
