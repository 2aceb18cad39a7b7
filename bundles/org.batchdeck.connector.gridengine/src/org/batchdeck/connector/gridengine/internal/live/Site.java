package org.batchdeck.connector.gridengine.internal.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.notation.Scoped;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.NodeSchema;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.setting.Setting;

/** The hosts and queues as qconf defines them, which gives nodes their settings and edits their starting point. */
public final class Site {
    private static final String QUOTA = "batchdeck_user_slots.";
    private static final Pattern QUOTA_RULE =
            Pattern.compile("name\\s+" + Pattern.quote(QUOTA) + "(\\S+)\\s[^}]*users \\{\\*}[^}]*slots=(\\d+)");

    /** Keeps a command far below the 128 KiB that it may have over SSH. */
    private static final int HOSTS_PER_COMMAND = 1500;

    private final Config config;
    private final HostGroups groups;
    private final Gates gates;
    private final Definitions definitions;
    private final Map<String, Scoped> attributes = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> members = new ConcurrentHashMap<>();

    /**
     * What costs the qmaster a request for each host.
     *
     * @param quotas the slots for each user, by host
     */
    public record Definitions(Map<String, Map<String, String>> hosts, Map<String, String> quotas) {
        static final Definitions NONE = new Definitions(Map.of(), Map.of());

        static Definitions read(Commands commands, List<String> names) {
            Map<String, Map<String, String>> hosts = new HashMap<>();
            for (int from = 0; from < names.size(); from += HOSTS_PER_COMMAND) {
                for (Map<String, String> host : commands.objects(
                        "-se", names.subList(from, Math.min(names.size(), from + HOSTS_PER_COMMAND)))) {
                    host.keySet().removeAll(Set.of("load_values", "processors"));
                    hosts.put(host.getOrDefault("hostname", ""), host);
                }
            }
            Map<String, String> quotas = new HashMap<>();
            QUOTA_RULE
                    .matcher(Stanzas.unwrapped(commands.listing("-srqs")))
                    .results()
                    .forEach(rule -> quotas.put(rule.group(1), rule.group(2)));
            return new Definitions(hosts, quotas);
        }
    }

    Site(Config config, HostGroups groups, Gates gates, Definitions definitions) {
        this.config = config;
        this.groups = groups;
        this.gates = gates;
        this.definitions = definitions;
    }

    /** The name of the resource quota set that limits each user on a host. */
    public static String quota(String host) {
        return QUOTA + host;
    }

    public Config config() {
        return config;
    }

    public HostGroups groups() {
        return groups;
    }

    public Gates gates() {
        return gates;
    }

    public Definitions definitions() {
        return definitions;
    }

    public Scoped attribute(String queue, String key) {
        return attributes.computeIfAbsent(
                queue + " " + key,
                both -> Scoped.parse(
                        config.queues().getOrDefault(queue, Map.of()).getOrDefault(key, "NONE")));
    }

    /** What a queue's attribute would be on a host without an override of its own. */
    public String inherited(String queue, String key, String host) {
        return attribute(queue, key)
                .inherited(group -> members.computeIfAbsent(group, name -> groups.resolve(List.of(name)))
                        .contains(host));
    }

    public Map<String, String> complexValues(String host) {
        return Stanzas.pairs(definitions.hosts().getOrDefault(host, Map.of()).get("complex_values"));
    }

    /** The setting that one of a host's complex_values belongs to. */
    public Setting settingOf(String resource, String value) {
        Complexes complexes = config.complexes();
        if (resource.equals("slots")) {
            return NodeSchema.CORES;
        }
        if (complexes.consumed(resource)) {
            return resource.equals(complexes.memory())
                    ? NodeSchema.MEMORY
                    : resource.equals(complexes.gpu()) ? NodeSetting.GPUS : NodeSchema.RESOURCES;
        }
        return complexes.mayBeFlag(resource) && value.matches("(?i)true|1")
                ? NodeSchema.FEATURES
                : NodeSchema.RESOURCES;
    }

    /** A host's own value of a setting in each of its queues; empty text where it has none. */
    public Set<String> overrides(String host, Setting setting) {
        return gates.queuesOf(host).stream()
                .map(queue -> {
                    String own = attribute(queue, keyOf(setting)).overrides().get(host);
                    return NodeSchema.read(
                            setting,
                            setting == NodeSetting.MAX_LOAD ? Stanzas.pairs(own).get("load_avg") : own);
                })
                .collect(Collectors.toSet());
    }

    /** The node's settings that are overrides in its queues. */
    public static List<Setting> overridden() {
        return List.of(NodeSchema.WEIGHT, NodeSetting.MAX_LOAD, NodeSchema.SLOTS_PER_QUEUE);
    }

    /** The queue's attribute for one of {@link #overridden}. */
    public static String keyOf(Setting setting) {
        return setting == NodeSetting.MAX_LOAD
                ? "load_thresholds"
                : setting.equals(NodeSchema.WEIGHT) ? "seq_no" : "slots";
    }

    public Map<String, String> settings(String host) {
        Map<String, String> settings =
                Attribute.settings(NodeSchema.ATTRIBUTES, definitions.hosts().getOrDefault(host, Map.of()));
        complexValues(host).forEach((name, value) -> {
            Setting setting = settingOf(name, value);
            settings.merge(
                    setting.id(),
                    setting.equals(NodeSchema.FEATURES)
                            ? name
                            : setting.equals(NodeSchema.RESOURCES)
                                    ? name + "=" + value
                                    : NodeSchema.read(setting, value),
                    (first, next) -> first + "," + next);
        });
        for (Setting setting : overridden()) {
            Set<String> values = overrides(host, setting);
            settings.put(setting.id(), values.size() == 1 ? values.iterator().next() : "");
        }
        settings.put(NodeSetting.QUEUES.id(), String.join(",", gates.queuesOf(host)));
        settings.put(NodeSchema.HOST_GROUPS.id(), String.join(",", groups.naming(host)));
        settings.put(NodeSchema.SLOTS_PER_USER.id(), definitions.quotas().getOrDefault(host, ""));
        settings.values().removeIf(String::isEmpty);
        return Map.copyOf(settings);
    }
}
