package org.batchdeck.connector.gridengine.internal.credential;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.setting.Setting;
import org.jspecify.annotations.Nullable;

/** Grid Engine's objects as qconf shows them. One that has been read is never changed; a {@link Draft} changes a copy. */
final class Directory {
    /** The managers and the operators are kept like lists, under names that no list can have. */
    static final String MANAGERS = ":managers";

    static final String OPERATORS = ":operators";
    static final String NONE = "NONE";
    static final String DEFAULT_DEPARTMENT = "defaultdepartment";
    static final String OWN = "batchdeck_";
    private static final String OWN_PROJECT = OWN + "project.";
    private static final String OWN_USER = OWN + "user.";

    final Config config;
    /** The lines of the global and the scheduler's configuration. */
    final Map<String, String> global;
    /** The names of the share tree's nodes. */
    final Set<String> shareTree;

    private final Map<Type, Map<String, Map<String, String>>> objects = new EnumMap<>(Type.class);
    private final Map<String, Set<String>> entries = new HashMap<>();
    private final Map<String, Set<String>> lists = new HashMap<>();

    Directory(Config config, Map<String, String> global, Set<String> shareTree) {
        this.config = config;
        this.global = global;
        this.shareTree = shareTree;
    }

    Directory copy() {
        Directory copy = new Directory(config, global, shareTree);
        objects.forEach((type, all) -> copy.all(type).putAll(all));
        entries.forEach((list, members) -> members.forEach(member -> copy.enrol(list, member, true)));
        return copy;
    }

    Map<String, Map<String, String>> all(Type type) {
        return objects.computeIfAbsent(type, key -> new LinkedHashMap<>());
    }

    boolean has(Type type, String name) {
        return all(type).containsKey(name);
    }

    /** Empty when there is none. */
    Map<String, String> get(Type type, String name) {
        return all(type).getOrDefault(name, Map.of());
    }

    /** @param object empty to remove it */
    void put(Type type, String name, Map<String, String> object) {
        if (object.isEmpty()) {
            all(type).remove(name);
        } else {
            all(type).put(name, object);
        }
    }

    /** Users, and Unix groups with their {@code @}. */
    Set<String> entries(String list) {
        return entries.getOrDefault(list, Set.of());
    }

    Set<String> listsOf(String member) {
        return lists.getOrDefault(member, Set.of());
    }

    /** Whether that changed anything. */
    boolean enrol(String list, String member, boolean in) {
        Set<String> members = entries.computeIfAbsent(list, key -> new LinkedHashSet<>());
        Set<String> of = lists.computeIfAbsent(member, key -> new TreeSet<>());
        return in ? members.add(member) && of.add(list) : members.remove(member) && of.remove(list);
    }

    /** Every user and Unix group that has a record, a level, a limit or a place in a list. */
    Set<String> members() {
        Set<String> all = new LinkedHashSet<>(all(Type.USER).keySet());
        all.addAll(new TreeSet<>(lists.keySet()));
        all(Type.QUOTA).keySet().stream()
                .filter(set -> set.startsWith(OWN_USER))
                .forEach(set -> holder(set).ifPresent(user -> all.add(user.name())));
        return all;
    }

    /** The name of the quota set for a user's or a project's limits, which is also that of the list of a project's users. */
    static String own(Type type, String name) {
        return (type == Type.USER ? OWN_USER : OWN_PROJECT) + name;
    }

    /** The project whose users a list holds; null for any other list. */
    @Nullable
    String projectOf(String list) {
        String project = list.startsWith(OWN_PROJECT) ? list.substring(OWN_PROJECT.length()) : null;
        return project != null && has(Type.PROJECT, project) ? project : null;
    }

    /** As a credential; empty for a list that is none. */
    String kindOf(String list) {
        return !has(Type.LIST, list) || projectOf(list) != null
                ? ""
                : get(Type.LIST, list).getOrDefault("type", "").contains("DEPT")
                        ? CredentialSchemas.DEPARTMENT
                        : CredentialSchemas.ACCESS_LIST;
    }

    /** Whose limits a quota set holds, if Batchdeck made it and nobody has reshaped it. */
    Optional<Credential.Ref> holder(String set) {
        boolean user = set.startsWith(OWN_USER);
        String name = user ? set.substring(OWN_USER.length()) : projectOf(set);
        QuotaSet quota = QuotaSet.of(get(Type.QUOTA, set));
        if (name == null || !quota.enabled() || quota.rules().size() != 1) {
            return Optional.empty();
        }
        Rule rule = quota.rules().getFirst();
        boolean plain = rule.filters().equals(Map.of(user ? Rule.USERS : Rule.PROJECTS, name))
                && rule.amounts().entrySet().stream()
                        .allMatch(one -> counted().containsKey(one.getKey())
                                && one.getValue().matches("\\d{1,10}"));
        return plain
                ? Optional.of(new Credential.Ref(user ? Credential.USER : Credential.ACCOUNT, name))
                : Optional.empty();
    }

    /** The amounts of a user's or a project's own quota set, by resource. */
    Map<String, String> limits(Type type, String name) {
        String set = own(type, name);
        return has(Type.QUOTA, set) && holder(set).isPresent()
                ? QuotaSet.of(get(Type.QUOTA, set)).rules().getFirst().amounts()
                : Map.of();
    }

    /** The common limits, by the resources that they count. */
    Map<String, Setting> counted() {
        return Map.of("slots", CredentialSchemas.MAX_CORES, config.complexes().gpu(), CredentialSchemas.MAX_GPUS);
    }

    /** The lists that an attribute of a project names. */
    List<String> named(String project, String key) {
        return Stanzas.items(get(Type.PROJECT, project).get(key));
    }

    /** False only where it is certain: the primary group of a user is not known. */
    boolean mayAdmit(String project, String user) {
        List<String> admitted = named(project, "acl");
        return Collections.disjoint(named(project, "xacl"), listsOf(user))
                && (admitted.isEmpty()
                        || !Collections.disjoint(admitted, listsOf(user))
                        || admitted.stream()
                                .flatMap(list -> entries(list).stream())
                                .anyMatch(entry -> entry.startsWith("@")));
    }

    /** What Grid Engine gives a user who submits without a record; empty if it makes none. */
    Map<String, String> automatic() {
        return global.getOrDefault("enforce_user", "").equalsIgnoreCase("auto")
                ? Map.of(
                        "fshare",
                        global.getOrDefault("auto_user_fshare", "0"),
                        "oticket",
                        global.getOrDefault("auto_user_oticket", "0"),
                        "default_project",
                        global.getOrDefault("auto_user_default_project", NONE))
                : Map.of();
    }
}
