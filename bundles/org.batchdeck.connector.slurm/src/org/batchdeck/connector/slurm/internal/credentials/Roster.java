package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;

/** The credentials of a snapshot, as what has been planned so far will leave them. Each has its settings, which are replaced, never changed. */
final class Roster {
    final Map<String, Map<String, String>> accounts = new HashMap<>();
    final Map<String, Map<String, String>> users = new HashMap<>();
    final Map<String, Map<String, String>> qos = new TreeMap<>();
    final Map<Association, Map<String, String>> associations = new HashMap<>();

    private final Map<String, Association> named = new HashMap<>();
    private final Map<String, List<Association>> ofUser = new HashMap<>();
    private final Map<String, List<Association>> ofAccount = new HashMap<>();

    Roster(List<Credential> credentials) {
        for (Credential one : credentials) {
            switch (one.kind()) {
                case Credential.ACCOUNT -> accounts.put(one.name(), one.settings());
                case Credential.USER -> users.put(one.name(), one.settings());
                case Credential.QOS -> qos.put(one.name(), one.settings());
                default -> add(Association.of(one), one.settings());
            }
        }
    }

    /** Settings after an edit, in which empty unsets. */
    static Map<String, String> merged(Map<String, String> old, Map<String, String> values) {
        Map<String, String> next = new HashMap<>(old);
        next.putAll(values);
        next.values().removeIf(String::isEmpty);
        return next;
    }

    Association named(String name) {
        return Objects.requireNonNullElseGet(named.get(name), () -> Association.parse(name));
    }

    boolean has(Schema schema, String name) {
        return switch (schema.kind().id()) {
            case Credential.ACCOUNT -> accounts.containsKey(name);
            case Credential.USER -> users.containsKey(name);
            case Credential.QOS -> qos.containsKey(name);
            default -> associations.containsKey(named(name));
        };
    }

    Map<String, String> account(String name) {
        return accounts.getOrDefault(name, Map.of());
    }

    Map<String, String> user(String name) {
        return users.getOrDefault(name, Map.of());
    }

    void add(Association one, Map<String, String> settings) {
        if (associations.put(one, settings) == null) {
            named.put(one.name(), one);
            ofUser.computeIfAbsent(one.user(), key -> new ArrayList<>()).add(one);
            ofAccount.computeIfAbsent(one.account(), key -> new ArrayList<>()).add(one);
            users.putIfAbsent(one.user(), Map.of(CredentialSetting.DEFAULT_ACCOUNT.id(), one.account()));
        }
    }

    List<Association> ofUser(String user) {
        return present(ofUser.getOrDefault(user, List.of()));
    }

    List<Association> ofAccount(String account) {
        return present(ofAccount.getOrDefault(account, List.of()));
    }

    /** The account, then each above it. */
    List<String> lineage(String account) {
        List<String> names = new ArrayList<>();
        for (String name = account;
                accounts.containsKey(name);
                name = Fields.of(account(name), CredentialSetting.PARENT)) {
            names.add(name);
        }
        return names;
    }

    /** The account and all below it, by name. */
    List<String> subtree(String account) {
        return accounts.keySet().stream()
                .filter(name -> lineage(name).contains(account))
                .sorted()
                .toList();
    }

    Heritage heritage(String account) {
        Heritage heritage = Heritage.NONE;
        for (String name : lineage(account).reversed()) {
            heritage = heritage.below("account " + name, account(name));
        }
        return heritage;
    }

    /** The cap that binds this very account through a QoS. */
    Optional<CapQos> cap(String account) {
        String name = CapQos.nameFor(account);
        return CapQos.of(name, qos.getOrDefault(name, Map.of())).filter(cap -> cap.binds(account(account)));
    }

    private List<Association> present(List<Association> some) {
        return some.stream().filter(associations::containsKey).distinct().toList();
    }
}
