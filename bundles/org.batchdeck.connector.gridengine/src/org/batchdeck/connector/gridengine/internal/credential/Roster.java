package org.batchdeck.connector.gridengine.internal.credential;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** A directory as credentials. What Batchdeck made for a user or a project shows as that one's settings. */
final class Roster {
    private final Directory directory;
    private final Access access;
    private final List<Bound> bounds;
    private final Map<String, Setting> counted;
    private final Map<String, Entity.Inherited> ofEveryUser = new HashMap<>();
    private final Map<String, Entity.Inherited> withoutRecord = new HashMap<>();
    /** Most users inherit the same. */
    private final Map<Map<String, Entity.Inherited>, Map<String, Entity.Inherited>> shared = new HashMap<>();

    Roster(Directory directory) {
        this.directory = directory;
        access = new Access(directory);
        counted = directory.counted();
        bounds = Bound.of(directory, set -> directory.holder(set).isEmpty());
        Map.of("maxujobs", CredentialSetting.MAX_JOBS.id(), "max_u_jobs", CredentialSchemas.MAX_SUBMITTED.id())
                .forEach((key, id) -> {
                    if (directory.global.get(key) instanceof String value && !value.equals("0")) {
                        ofEveryUser.put(id, new Entity.Inherited(value, "the scheduler's " + key));
                    }
                });
        Map<String, String> automatic = attributes(directory.automatic());
        for (Attribute one : CredentialSchemas.ATTRIBUTES) {
            if (automatic.get(one.setting().id()) instanceof String value) {
                withoutRecord.put(
                        one.setting().id(), new Entity.Inherited(value, "the configuration's auto_user_" + one.key()));
            }
        }
        // A department may have a user by the primary group, which is not known.
        if (directory.has(Type.LIST, Directory.DEFAULT_DEPARTMENT)
                && directory.all(Type.LIST).keySet().stream()
                        .filter(list -> directory.kindOf(list).equals(CredentialSchemas.DEPARTMENT))
                        .flatMap(list -> directory.entries(list).stream())
                        .noneMatch(entry -> entry.startsWith("@"))) {
            ofEveryUser.put(
                    CredentialSchemas.IN_DEPARTMENT.id(),
                    new Entity.Inherited(Directory.DEFAULT_DEPARTMENT, "Grid Engine's default"));
        }
    }

    List<Credential> credentials() {
        List<Credential> all = new ArrayList<>();
        directory.all(Type.PROJECT).keySet().forEach(name -> all.add(project(name)));
        directory.all(Type.LIST).keySet().stream()
                .filter(name -> !directory.kindOf(name).isEmpty())
                .forEach(name -> all.add(list(name)));
        directory.members().forEach(name -> all.add(member(name)));
        directory.all(Type.QUOTA).keySet().stream()
                .filter(name -> directory.holder(name).isEmpty())
                .forEach(name -> all.add(quota(name)));
        return List.copyOf(all);
    }

    private Credential project(String name) {
        Map<String, String> settings = attributes(directory.get(Type.PROJECT, name));
        String own = Directory.own(Type.PROJECT, name);
        List<String> admitted = directory.named(name, "acl");
        put(settings, CredentialSchemas.MEMBERS, directory.entries(own));
        put(
                settings,
                CredentialSchemas.ADMITTED,
                admitted.stream().filter(list -> !list.equals(own)).toList());
        put(settings, CredentialSchemas.DENIED, directory.named(name, "xacl"));
        flag(settings, CredentialSchemas.OPEN, admitted.isEmpty());
        Map<String, Entity.Inherited> inherited = limits(Type.PROJECT, name, settings);
        return new Credential(
                Credential.ACCOUNT, name, List.of(), List.of(), Map.copyOf(settings), besides(settings, inherited));
    }

    private Credential list(String name) {
        Map<String, String> object = directory.get(Type.LIST, name);
        String kind = directory.kindOf(name);
        boolean department = kind.equals(CredentialSchemas.DEPARTMENT);
        Map<String, String> settings = attributes(department ? object : Map.of());
        put(settings, CredentialSchemas.MEMBERS, directory.entries(name));
        flag(
                settings,
                CredentialSchemas.ALSO_LIST,
                department && object.getOrDefault("type", "").contains("ACL"));
        return new Credential(kind, name, List.of(), List.copyOf(access.ofList(name)), Map.copyOf(settings), Map.of());
    }

    private Credential member(String entry) {
        boolean group = entry.startsWith("@");
        Map<String, String> settings = attributes(directory.get(Type.USER, entry));
        Set<String> parents = new TreeSet<>();
        Set<Credential.Ref> reaches = new LinkedHashSet<>();
        for (String list : directory.listsOf(entry)) {
            String kind = directory.kindOf(list);
            if (directory.projectOf(list) instanceof String project) {
                parents.add(project);
            } else if (!kind.isEmpty()) {
                reaches.add(new Credential.Ref(kind, list));
                if (kind.equals(CredentialSchemas.DEPARTMENT)) {
                    settings.putIfAbsent(CredentialSchemas.IN_DEPARTMENT.id(), list);
                } else {
                    settings.merge(CredentialSchemas.LISTS.id(), list, (first, next) -> first + "," + next);
                }
            }
        }
        put(settings, CredentialSchemas.PROJECTS, parents);
        parents.addAll(Stanzas.items(directory.get(Type.USER, entry).get("default_project")));
        parents.removeIf(project -> !directory.mayAdmit(project, entry));
        access.ofMember(entry).stream()
                .filter(ref -> !(ref.kind().equals(Credential.ACCOUNT) && parents.contains(ref.name())))
                .forEach(reaches::add);
        Map<String, Entity.Inherited> inherited = group ? Map.of() : user(entry, settings);
        return new Credential(
                group ? Credential.GROUP : Credential.USER,
                group ? entry.substring(1) : entry,
                List.copyOf(parents),
                List.copyOf(reaches),
                Map.copyOf(settings),
                inherited);
    }

    /** Adds the settings that a group lacks, and gives what is inherited. */
    private Map<String, Entity.Inherited> user(String name, Map<String, String> settings) {
        Map<String, Entity.Inherited> inherited = limits(Type.USER, name, settings);
        inherited.putAll(ofEveryUser);
        if (!directory.has(Type.USER, name)) {
            settings.put(CredentialSchemas.RECORD.id(), CredentialSchemas.NO_RECORD);
            inherited.putAll(withoutRecord);
        } else if (!directory
                .get(Type.USER, name)
                .getOrDefault("delete_time", "0")
                .equals("0")) {
            settings.put(CredentialSchemas.RECORD.id(), CredentialSchemas.AUTOMATIC);
        }
        if (directory.entries(Directory.MANAGERS).contains(name)) {
            settings.put(CredentialSchemas.LEVEL.id(), "administrator");
        } else if (directory.entries(Directory.OPERATORS).contains(name)) {
            settings.put(CredentialSchemas.LEVEL.id(), "operator");
        }
        return besides(settings, inherited);
    }

    private Credential quota(String name) {
        QuotaSet set = QuotaSet.of(directory.get(Type.QUOTA, name));
        Map<String, String> settings = new HashMap<>(Map.of(
                CredentialSchemas.RULES.id(),
                QuotaSet.text(set.rules()),
                CredentialSchemas.DESCRIPTION.id(),
                set.description()));
        settings.values().removeIf(String::isEmpty);
        flag(settings, CredentialSchemas.DISABLED, !set.enabled());
        return new Credential(CredentialSchemas.QUOTA, name, List.of(), Map.copyOf(settings));
    }

    /** Adds its own limits, and gives the lowest that the site's rules set on all of its jobs and no others. */
    private Map<String, Entity.Inherited> limits(Type type, String name, Map<String, String> settings) {
        Map<String, String> own = directory.limits(type, name);
        Map<String, Entity.Inherited> inherited = new HashMap<>();
        counted.forEach((resource, setting) -> {
            if (own.get(resource) instanceof String amount) {
                settings.put(setting.id(), amount);
            }
            for (Bound bound : bounds) {
                if (bound.rule().amounts().get(resource) instanceof String text
                        && bound.isAllOf(type == Type.USER ? Rule.USERS : Rule.PROJECTS, name)
                        && Amounts.whole(text) instanceof Long amount) {
                    inherited.merge(
                            setting.id(),
                            new Entity.Inherited(amount.toString(), "quota " + bound.label()),
                            (one, other) -> Long.parseLong(one.value()) <= amount ? one : other);
                }
            }
        });
        return inherited;
    }

    private Map<String, Entity.Inherited> besides(
            Map<String, String> settings, Map<String, Entity.Inherited> inherited) {
        inherited.keySet().removeAll(settings.keySet());
        return shared.computeIfAbsent(inherited, Map::copyOf);
    }

    private static Map<String, String> attributes(Map<String, String> object) {
        Map<String, String> settings = new HashMap<>();
        for (Attribute one : CredentialSchemas.ATTRIBUTES) {
            if (object.get(one.key()) instanceof String value && !value.equalsIgnoreCase(one.unset())) {
                settings.put(one.setting().id(), value);
            }
        }
        return settings;
    }

    private static void put(Map<String, String> settings, Setting setting, Collection<String> names) {
        if (!names.isEmpty()) {
            settings.put(setting.id(), String.join(",", names));
        }
    }

    private static void flag(Map<String, String> settings, Setting setting, boolean set) {
        if (set) {
            settings.put(setting.id(), ValueForm.YES);
        }
    }
}
