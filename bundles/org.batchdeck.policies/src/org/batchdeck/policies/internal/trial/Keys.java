package org.batchdeck.policies.internal.trial;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.TrialSetting;

/**
 * What can be set in a trial: a {@link TrialSetting}, a setting of the scheduler's own policy, one of the simulator's, or
 * {@code KIND/NAME/SETTING} of a thing such as a share-tree node. Of equal ids, the first of these wins.
 *
 * @param schemas the driver's; none unless the trial starts from the cluster's policy
 */
record Keys(List<Schema> schemas, ZonedDateTime now) {
    /** Values in their normal forms, by what they belong to. */
    record Values(Settings<TrialSetting> trial, Map<String, String> own, Map<String, String> model) {
        /** What holds for both sides of a comparison. */
        Values unedited() {
            return new Values(trial.only(setting -> !setting.isChange()), Map.of(), Map.of());
        }

        Values without(String key) {
            Map<String, String> otherOwn = new TreeMap<>(own);
            Map<String, String> otherModel = new TreeMap<>(model);
            otherOwn.remove(key);
            otherModel.remove(key);
            return new Values(trial, otherOwn, otherModel);
        }

        /** @throws Fault when a thing that they name is not there */
        Policy edit(Policy policy) {
            Map<String, String> settings = new HashMap<>();
            Map<String, List<Entity>> things = new HashMap<>(policy.things());
            own.forEach((key, value) -> {
                if (key.contains("/")) {
                    editThing(things, key, value);
                } else {
                    settings.put(key, value);
                }
            });
            return new Policy(policy.with(settings).settings(), things);
        }

        private static void editThing(Map<String, List<Entity>> things, String key, String value) {
            String kind = key.substring(0, key.indexOf('/'));
            List<Entity> all = new ArrayList<>(things.getOrDefault(kind, List.of()));
            Entity thing =
                    Words.choose(kind, key.substring(kind.length() + 1, key.lastIndexOf('/')), all, Entity::name);
            Map<String, String> edited = new Policy(thing.values(), Map.of())
                    .with(Map.of(key.substring(key.lastIndexOf('/') + 1), value))
                    .settings();
            all.set(all.indexOf(thing), new Entity(thing.name(), edited, thing.inherited()));
            things.put(kind, all);
        }
    }

    List<Setting> all() {
        Map<String, Setting> byId = new LinkedHashMap<>();
        Stream.<List<? extends Setting>>of(
                        List.of(TrialSetting.values()), ownOf(PolicyKind.POLICY.id()), PolicyModel.SETTINGS)
                .flatMap(List::stream)
                .forEach(setting -> byId.putIfAbsent(setting.id(), setting));
        return List.copyOf(byId.values());
    }

    /** @throws Fault naming keys that are like it, when there is no such key */
    Setting setting(String key) {
        boolean ofThing = key.indexOf('/') < key.lastIndexOf('/');
        List<Setting> known = ofThing ? ownOf(key.substring(0, key.indexOf('/'))) : all();
        String id = Words.id(ofThing ? key.substring(key.lastIndexOf('/') + 1).strip() : key.strip());
        return known.stream()
                .filter(setting -> setting.id().equals(id))
                .findFirst()
                .orElseThrow(() -> {
                    String stem = id.substring(0, Math.min(4, id.length()));
                    List<String> like = known.stream()
                            .map(Setting::id)
                            .filter(other -> !stem.isEmpty() && other.contains(stem))
                            .sorted(Comparator.comparing(other -> !other.startsWith(stem)))
                            .toList();
                    return Fault.badInput("There is no setting " + Words.quote(key)
                            + (like.isEmpty() ? "" : " (like it: " + Words.some(like) + ")")
                            + "; \"batchdeck simulate --show settings\" lists them, with "
                            + "--current those of the cluster's scheduler too.");
                });
    }

    /** @throws Fault for the first key or value that is wrong */
    Values read(Map<String, String> typed) {
        Map<TrialSetting, String> trial = new EnumMap<>(TrialSetting.class);
        Map<String, String> own = new TreeMap<>();
        Map<String, String> model = new TreeMap<>();
        typed.forEach((key, text) -> {
            Setting setting = setting(key);
            String value = setting.normal(text, now);
            if (setting instanceof TrialSetting it) {
                trial.put(it, value);
            } else if (key.contains("/")) {
                own.put(key.substring(0, key.lastIndexOf('/') + 1) + setting.id(), value);
            } else {
                (ownOf(PolicyKind.POLICY.id()).contains(setting) ? own : model).put(setting.id(), value);
            }
        });
        return new Values(new Settings<>(trial), own, model);
    }

    boolean isOwn(String key) {
        return key.contains("/") || ownOf(PolicyKind.POLICY.id()).contains(setting(key));
    }

    /** Of one of the scheduler's own keys; empty if it is not set. */
    static String valueIn(Policy policy, String key, Setting setting) {
        if (!key.contains("/")) {
            return policy.settings().getOrDefault(setting.id(), "");
        }
        String kind = key.substring(0, key.indexOf('/'));
        return Words.choose(
                        kind,
                        key.substring(kind.length() + 1, key.lastIndexOf('/')),
                        policy.things().getOrDefault(kind, List.of()),
                        Entity::name)
                .value(setting);
    }

    private List<Setting> ownOf(String kind) {
        return schemas.stream()
                .filter(schema -> schema.kind().equals(new PolicyKind(kind)))
                .flatMap(schema -> schema.settings().stream())
                .toList();
    }
}
