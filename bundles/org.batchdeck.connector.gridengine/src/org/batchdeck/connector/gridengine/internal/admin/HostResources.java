package org.batchdeck.connector.gridengine.internal.admin;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.live.Complexes;
import org.batchdeck.connector.gridengine.internal.live.Site;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.NodeSchema;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/** The settings of a node that are entries of its complex_values. Each entry is changed by itself. */
final class HostResources {
    private final EditAction edit;
    private final Site site;
    private final Map<String, String> wanted = new LinkedHashMap<>();

    /** @throws Fault as bad input, for what the site's resources have no place for */
    HostResources(EditAction edit, Site site) {
        this.edit = edit;
        this.site = site;
        Complexes complexes = site.config().complexes();
        for (String feature : Words.items(edit.value(NodeSchema.FEATURES).orElse(""))) {
            if (!feature.matches("[A-Za-z][\\w.-]*")
                    || (complexes.isDefined(feature)
                            && !site.settingOf(feature, "true").equals(NodeSchema.FEATURES))) {
                throw NodeSchema.FEATURES.refusal(
                        Words.quote(feature) + " is not a boolean resource, and cannot become one.");
            }
            complexes.shortenedTo(feature).ifPresent(full -> {
                throw NodeSchema.FEATURES.refusal(
                        Words.quote(feature) + " is the shortcut of the resource " + full + ".");
            });
            wanted.put(feature, "true");
        }
        given(NodeSchema.CORES).ifPresent(count -> wanted.put("slots", count));
        given(NodeSchema.MEMORY)
                .ifPresent(bytes -> wanted.put(
                        consumable(NodeSchema.MEMORY, complexes.memory()), Attribute.size(Long.parseLong(bytes))));
        given(NodeSetting.GPUS).ifPresent(count -> wanted.put(consumable(NodeSetting.GPUS, complexes.gpu()), count));
        Stanzas.pairs(given(NodeSchema.RESOURCES).orElse(null)).forEach((name, value) -> {
            Setting proper = site.settingOf(name, value);
            if (!complexes.isDefined(name) || !proper.equals(NodeSchema.RESOURCES)) {
                throw NodeSchema.RESOURCES.refusal(
                        complexes.isDefined(name)
                                ? name + " is set under " + proper.description().label() + "."
                                : "No resource has the full name " + Words.quote(name) + ".");
            }
            wanted.put(name, value);
        });
    }

    void addTo(Steps steps, Qconf qconf, String host) {
        Map<String, String> definitions = new TreeMap<>();
        wanted.keySet().stream()
                .filter(name -> !site.config().complexes().isDefined(name))
                .forEach(name -> definitions.put(name, name + " BOOL == YES NO 0 0"));
        if (!definitions.isEmpty()) {
            steps.whole(Steps.Stage.DEFINE, List.of(host), qconf.load("-sc", "-Mc", "complexes", definitions));
            steps.warn(
                    "This defines %s as a boolean resource of the cluster. Undo leaves the definition.",
                    definitions.keySet());
        }
        Map<String, String> present = site.complexValues(host);
        present.forEach((name, value) -> {
            if (!wanted.containsKey(name)
                    && edit.value(site.settingOf(name, value)).isPresent()) {
                steps.attribute(Steps.Stage.CHANGE, host, "-dattr", "exechost", "complex_values", name, host);
            }
        });
        Map<String, String> changed = new LinkedHashMap<>(wanted);
        changed.entrySet().removeAll(present.entrySet());
        if (!changed.isEmpty()) {
            steps.attribute(
                    Steps.Stage.CHANGE,
                    host,
                    "-mattr",
                    "exechost",
                    "complex_values",
                    Stanzas.joined(changed, ","),
                    host);
        }
    }

    private Optional<String> given(Setting setting) {
        return edit.value(setting).filter(value -> !value.isEmpty());
    }

    private String consumable(Setting setting, String name) {
        if (!site.config().complexes().consumed(name)) {
            throw setting.refusal(
                    "This cluster does not count it; make " + name + " a consumable with qconf -mc first.");
        }
        return name;
    }
}
