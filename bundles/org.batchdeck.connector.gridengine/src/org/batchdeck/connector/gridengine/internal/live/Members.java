package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Credential;

/** Projects as accounts, departments and access lists as groups, and users, with their tickets and shares. */
public final class Members {
    private Members() {}

    public static List<Credential> read(Commands commands) {
        List<Credential> all = new ArrayList<>();
        commands.objects("-sprj", commands.names("-sprjl")).forEach(project -> all.add(of("account", project)));
        commands.objects("-su", commands.names("-sul")).forEach(list -> all.add(of("group", list)));
        List<String> users = commands.names("-suserl");
        commands.objects("-suser", users.isEmpty() ? users : List.of(String.join(",", users)))
                .forEach(user -> all.add(of("user", user)));
        return List.copyOf(all);
    }

    private static Credential of(String kind, Map<String, String> object) {
        Map<String, String> settings = new TreeMap<>(object);
        // A user who was added automatically gets a new delete_time with every job.
        settings.keySet().removeAll(Set.of("name", "delete_time"));
        settings.values().removeIf("NONE"::equals);
        return new Credential(
                kind, object.getOrDefault("name", ""), Stanzas.items(object.get("default_project")), settings);
    }
}
