package org.batchdeck.connector.gridengine.internal.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.NodeSchema;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.jspecify.annotations.Nullable;

/** Creates, modifies and deletes execution hosts, with what their queues and quotas say of them alone. */
final class NodeEdits {
    private final EditAction edit;
    private final Site site;
    private final Qconf qconf;
    private final Steps steps = new Steps();
    private final Membership membership;

    NodeEdits(EditAction edit, Site site, Qconf qconf) {
        this.edit = edit;
        this.site = site;
        this.qconf = qconf;
        membership = new Membership(edit, site);
    }

    Plan plan(Snapshot before) {
        HostResources resources = new HostResources(edit, site);
        Set<String> busy = before.get(Part.NODES).stream()
                .filter(node -> !Objects.equals(node.allocated().cores(), 0))
                .map(Node::name)
                .collect(Collectors.toSet());
        List<String> hosts = new ArrayList<>();
        for (String host : edit.items()) {
            whyNot(host, busy).ifPresentOrElse(why -> steps.refuse(host, why), () -> hosts.add(host));
        }
        membership.addTo(steps, new Switching(site.gates(), qconf, steps), hosts);
        for (String host : hosts) {
            if (edit.verb() == EditAction.Verb.DELETE) {
                delete(host);
                continue;
            }
            if (edit.verb() == EditAction.Verb.CREATE) {
                create(host);
            }
            Attribute.lines(NodeSchema.ATTRIBUTES, edit)
                    .forEach((key, value) ->
                            steps.attribute(Steps.Stage.CHANGE, host, "-rattr", "exechost", key, value, host));
            resources.addTo(steps, qconf, host);
            Site.overridden().forEach(setting -> override(host, setting));
            edit.value(NodeSchema.SLOTS_PER_USER).ifPresent(slots -> quota(host, slots));
        }
        return steps.plan();
    }

    private Optional<String> whyNot(String host, Set<String> busy) {
        if (edit.verb() == EditAction.Verb.DELETE && busy.contains(host)) {
            return Optional.of("Grid Engine deletes no node that has jobs; drain it first.");
        }
        return membership
                .whyNot(host)
                .or(() -> Site.overridden().stream()
                        .filter(setting -> !edit.value(setting).orElse("").isEmpty()
                                && membership.queuesOf(host).isEmpty())
                        .findFirst()
                        .map(setting -> setting.description().label()
                                + ": Grid Engine holds it in a node's queues, and this one is in none."));
    }

    private void create(String host) {
        Map<String, String> lines =
                Qconf.lines("hostname", Qconf.checked(host), "complex_values", "NONE", "report_variables", "NONE");
        NodeSchema.ATTRIBUTES.forEach(attribute -> lines.put(attribute.key(), attribute.unset()));
        steps.whole(Steps.Stage.CREATE, List.of(host), qconf.load("", "-Ae", "host", lines));
    }

    /** A queue that the host joins gets the value that its other queues have, and one that it leaves loses it. */
    private void override(String host, Setting setting) {
        Set<String> present = site.overrides(host, setting);
        Optional<String> given = edit.value(setting);
        if (given.isPresent() && present.size() > 1) {
            steps.warn(
                    setting.description().label()
                            + " differs between the queues of %s, which undo would not bring back.",
                    List.of(host));
        }
        String value = given.orElse(present.size() == 1 ? present.iterator().next() : "");
        String key = Site.keyOf(setting);
        List<String> serves = membership.queuesOf(host);
        site.gates().queuesOf(host).stream()
                .filter(queue ->
                        !serves.contains(queue) && present.size() == 1 && !present.contains("") && !serves.isEmpty())
                .forEach(queue -> purge(host, queue, key));
        for (String queue : serves) {
            if (given.isEmpty()
                    && (value.isEmpty() || site.gates().queuesOf(host).contains(queue))) {
                continue;
            }
            String own = site.attribute(queue, key).overrides().get(host);
            String next =
                    setting == NodeSetting.MAX_LOAD ? thresholds(site.inherited(queue, key, host), own, value) : value;
            if (!next.isEmpty()) {
                steps.attribute(Steps.Stage.OVERRIDE, host, "-rattr", "queue", key, next, queue + "@" + host);
            } else if (own != null) {
                purge(host, queue, key);
            }
        }
    }

    /** A host's own thresholds replace all of its queue's, so those are carried over. Empty when it needs none. */
    private static String thresholds(String inherited, @Nullable String own, String load) {
        Map<String, String> usual = Stanzas.pairs(inherited);
        Map<String, String> thresholds = Stanzas.pairs(own == null ? inherited : own);
        thresholds.compute("load_avg", (name, old) -> load.isEmpty() ? usual.get(name) : load);
        return load.isEmpty() && thresholds.equals(usual)
                ? ""
                : thresholds.isEmpty() ? "NONE" : Stanzas.joined(thresholds, ",");
    }

    private void quota(String host, String slots) {
        String name = Site.quota(host);
        boolean exists = site.definitions().quotas().containsKey(host);
        if (!slots.isEmpty()) {
            steps.whole(
                    Steps.Stage.OVERRIDE,
                    List.of(host),
                    exists
                            ? Steps.call(List.of(
                                    "qconf", "-mattr", "resource_quota", "limit", "slots=" + slots, name + "/1"))
                            : qconf.load(
                                    "",
                                    "-Arqs",
                                    "quota",
                                    Qconf.lines(
                                            "{",
                                            "",
                                            "name",
                                            name,
                                            "enabled",
                                            "TRUE",
                                            "limit",
                                            "users {*} hosts " + host + " to slots=" + slots,
                                            "}",
                                            "")));
        } else if (exists) {
            steps.entry(Steps.Stage.OVERRIDE, host, List.of("qconf", "-drqs"), name);
        }
    }

    private void delete(String host) {
        Set<String> restored = Site.overridden().stream()
                .filter(setting -> site.overrides(host, setting).size() == 1
                        && !site.overrides(host, setting).contains(""))
                .map(Site::keyOf)
                .collect(Collectors.toSet());
        new TreeMap<>(site.config().queues()).forEach((queue, object) -> {
            List<String> own = object.keySet().stream()
                    .filter(key -> site.attribute(queue, key).overrides().containsKey(host))
                    .sorted()
                    .toList();
            own.forEach(key -> purge(host, queue, key));
            steps.warn(
                    "Undo would not bring back %s.",
                    own.stream()
                            .filter(key -> !restored.contains(key))
                            .map(key -> key + " of " + queue + "@" + host)
                            .toList());
        });
        if (!site.definitions()
                .hosts()
                .getOrDefault(host, Map.of())
                .getOrDefault("report_variables", "NONE")
                .equals("NONE")) {
            steps.warn("Undo would not bring back %s.", List.of("report_variables of " + host));
        }
        quota(host, "");
        steps.entry(Steps.Stage.DELETE, host, List.of("qconf", "-de"), host);
    }

    /** qconf purges one queue instance in a call, and ignores any further one. */
    private void purge(String host, String queue, String key) {
        steps.entry(Steps.Stage.OVERRIDE, host, List.of("qconf", "-purge", "queue"), key, queue + "@" + host);
    }
}
