package org.batchdeck.simulator.internal.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The credentials' settings, and what a queue has of those. A setting may name one that has been deleted, and then matches nothing: so
 * no access list opens up by a deletion, and creating it again undoes that.
 */
public final class Organization {
    public static final Property WALL_TIME = Property.of(
            "MAX_WALL_TIME",
            "Limits",
            "Time limit",
            ValueForm.DURATION,
            "The longest that a job may ask for when it is submitted. Empty is unlimited.");
    /** A user has these from their account, and an account from its parent. */
    private static final List<CredentialSetting> HERITABLE = List.of(
            CredentialSetting.QOS_LIST,
            CredentialSetting.QUEUE_LIST,
            CredentialSetting.PARTITION_LIST,
            CredentialSetting.RESERVATION,
            CredentialSetting.DEFAULT_QOS,
            CredentialSetting.DEFAULT_QUEUE,
            CredentialSetting.PRIORITY);
    /** Of those who are in no other. */
    private static final String COMMON_GROUP = "users";

    private final Map<String, Map<String, Map<String, String>>> byKind = new TreeMap<>();
    private final Set<Ref> deleted = new HashSet<>();
    private @Nullable List<Credential> credentials;

    /** Of one in which nothing has been deleted. */
    Organization copy() {
        Organization copy = new Organization();
        for (String kind : byKind.keySet()) {
            copy.of(kind).putAll(of(kind));
        }
        copy.credentials = credentials();
        return copy;
    }

    public boolean has(String kind, String name) {
        return of(kind).containsKey(name);
    }

    public boolean hasDeleted(String kind, String name) {
        return deleted.contains(new Ref(kind, name));
    }

    /** In alphabetical order. */
    public List<String> names(String kind) {
        return List.copyOf(of(kind).keySet());
    }

    /** Those that are set on it, by their ids. */
    public Map<String, String> settings(Ref holder) {
        return of(holder.kind()).getOrDefault(holder.name(), Map.of());
    }

    /** Empty when it is not set there. */
    public String value(Ref holder, Setting setting) {
        return settings(holder).getOrDefault(setting.id(), "");
    }

    /** Changes these of its settings, or creates it with them. An empty one unsets. */
    public void put(String kind, String name, Map<String, String> values) {
        Map<String, String> all = new TreeMap<>(settings(new Ref(kind, name)));
        all.putAll(values);
        all.values().removeAll(List.of(""));
        of(kind).put(name, Collections.unmodifiableMap(all));
        credentials = null;
    }

    public void delete(String kind, String name) {
        of(kind).remove(name);
        deleted.add(new Ref(kind, name));
        credentials = null;
    }

    /** The account and those above it, nearest first; none if it does not exist. */
    public List<Ref> lineage(String account) {
        List<Ref> line = new ArrayList<>();
        for (String name = account;
                has(Credential.ACCOUNT, name);
                name = value(line.getLast(), CredentialSetting.PARENT)) {
            line.add(new Ref(Credential.ACCOUNT, name));
        }
        return line;
    }

    /** Those that the user may charge, the default first. */
    public List<String> accountsOf(String login) {
        Ref user = new Ref(Credential.USER, login);
        List<String> accounts = existing(Credential.ACCOUNT, value(user, CredentialSetting.ACCOUNT_LIST));
        String usual = value(user, CredentialSetting.DEFAULT_ACCOUNT);
        if (accounts.remove(usual)) {
            accounts.addFirst(usual);
        }
        return accounts;
    }

    /** At least one. */
    public List<String> groupsOf(String login) {
        List<String> groups = new ArrayList<>();
        for (String group : of(Credential.GROUP).keySet()) {
            if (("," + value(new Ref(Credential.GROUP, group), CredentialSetting.MEMBERS) + ",")
                    .contains("," + login + ",")) {
                groups.add(group);
            }
        }
        return groups.isEmpty() ? List.of(COMMON_GROUP) : groups;
    }

    /** Where the settings of a user's job are looked for, in order. */
    public List<Ref> chain(String login, String group, String account) {
        List<Ref> chain = lineage(account);
        chain.addFirst(new Ref(Credential.USER, login));
        chain.add(new Ref(Credential.GROUP, group));
        return chain;
    }

    public List<Ref> chain(User user) {
        return chain(user.login(), user.group(), user.account());
    }

    /** The value of the first of them that has one; else empty. */
    public String nearest(List<Ref> chain, Setting setting) {
        return inherited(chain, setting) instanceof Entity.Inherited found ? found.value() : "";
    }

    /** Those that a job may have. Where nothing lists any, that is the normal one. */
    public List<String> qosOf(List<Ref> chain) {
        String listed = nearest(chain, CredentialSetting.QOS_LIST);
        return existing(Credential.QOS, listed.isEmpty() ? Qos.NORMAL.word() : listed);
    }

    public boolean mayUse(List<Ref> chain, DemoQueue queue) {
        String listed = nearest(chain, CredentialSetting.QUEUE_LIST);
        return listed.isEmpty() || Words.items(listed).contains(queue.word());
    }

    public List<String> flags(String qos) {
        return List.of(value(new Ref(Credential.QOS, qos), QosSetting.FLAGS).split(","));
    }

    public long wallTime(String qos) {
        String limit = value(new Ref(Credential.QOS, qos), WALL_TIME);
        return limit.isEmpty() ? Terms.LONGEST : Long.parseLong(limit);
    }

    /** All but the queues. */
    public List<Credential> credentials() {
        if (credentials == null) {
            List<Credential> all = new ArrayList<>();
            for (String kind : List.of(Credential.ACCOUNT, Credential.GROUP, Credential.USER, Credential.QOS)) {
                for (String name : of(kind).keySet()) {
                    all.add(credential(new Ref(kind, name)));
                }
            }
            credentials = List.copyOf(all);
        }
        return credentials;
    }

    private Credential credential(Ref it) {
        List<String> parents = existing(Credential.ACCOUNT, value(it, CredentialSetting.PARENT));
        List<Ref> chain = List.of(it);
        List<Ref> reaches = new ArrayList<>();
        List<String> qos = existing(Credential.QOS, value(it, CredentialSetting.QOS_LIST));
        if (it.kind().equals(Credential.USER)) {
            parents = accountsOf(it.name());
            List<String> groups = groupsOf(it.name());
            chain = chain(it.name(), groups.getFirst(), parents.isEmpty() ? "" : parents.getFirst());
            for (String group : existing(Credential.GROUP, String.join(",", groups))) {
                reaches.add(new Ref(Credential.GROUP, group));
            }
        } else if (it.kind().equals(Credential.ACCOUNT)) {
            chain = lineage(it.name());
            qos = qosOf(chain);
        }
        for (String name : qos) {
            reaches.add(new Ref(Credential.QOS, name));
        }
        Map<String, Entity.Inherited> inherited = new TreeMap<>();
        for (Setting setting : HERITABLE) {
            if (value(it, setting).isEmpty() && inherited(chain, setting) instanceof Entity.Inherited found) {
                inherited.put(setting.id(), found);
            }
        }
        return new Credential(
                it.kind(),
                it.name(),
                List.copyOf(parents),
                List.copyOf(reaches),
                settings(it),
                Collections.unmodifiableMap(inherited));
    }

    private Entity.@Nullable Inherited inherited(List<Ref> chain, Setting setting) {
        String id = setting.id();
        for (Ref holder : chain) {
            if (settings(holder).get(id) instanceof String value) {
                return new Entity.Inherited(value, holder.words());
            }
        }
        return null;
    }

    private List<String> existing(String kind, String names) {
        List<String> found = new ArrayList<>(Arrays.asList(names.split(",")));
        found.retainAll(of(kind).keySet());
        return found;
    }

    private Map<String, Map<String, String>> of(String kind) {
        return byKind.computeIfAbsent(kind, key -> new TreeMap<>());
    }
}
