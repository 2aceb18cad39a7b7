package org.batchdeck.connector.edit;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;

/**
 * The settings that Batchdeck keeps for the entities of one kind, because the scheduler cannot hold them.
 *
 * @param byName each entity's values, by their settings' ids
 */
public record Notes(Map<String, Map<String, String>> byName) {
    public static Document<Notes> document(Documents documents, Cluster cluster, String kind) {
        return document(documents, cluster, kind, new Notes(Map.of()));
    }

    /** @param initial what it holds until it is first changed */
    public static Document<Notes> document(Documents documents, Cluster cluster, String kind, Notes initial) {
        return documents.open(cluster.name(), kind + "-notes", Notes.class, 1, initial);
    }

    public Map<String, String> of(String name) {
        return byName.getOrDefault(name, Map.of());
    }

    /** @param changes an empty value removes a note */
    public Notes with(Map<String, Map<String, String>> changes) {
        Map<String, Map<String, String>> all = new TreeMap<>(byName);
        changes.forEach((name, values) -> {
            Map<String, String> merged = new TreeMap<>(of(name));
            merged.putAll(values);
            merged.values().removeIf(String::isEmpty);
            all.put(name, merged);
        });
        all.values().removeIf(Map::isEmpty);
        return new Notes(all);
    }

    /** Its present values of what the changes touch. */
    public Map<String, Map<String, String>> touchedBy(Map<String, Map<String, String>> changes) {
        Map<String, Map<String, String>> present = new LinkedHashMap<>();
        changes.forEach((name, values) -> present.put(
                name,
                values.keySet().stream().collect(Collectors.toMap(id -> id, id -> of(name).getOrDefault(id, "")))));
        return present;
    }

    /** One entity's notes, where those are the settings of an enum. */
    public <K extends Enum<K> & Setting> Settings<K> settings(String name, Class<K> type) {
        Map<String, String> notes = of(name);
        return new Settings<K>(EnumSet.allOf(type).stream()
                .filter(setting -> notes.containsKey(setting.id()))
                .collect(Collectors.toMap(setting -> setting, setting -> notes.getOrDefault(setting.id(), ""))));
    }

    /** Settings as one entity's notes. */
    public static Map<String, String> valuesOf(Settings<?> settings) {
        Map<String, String> values = new TreeMap<>();
        settings.values().forEach((setting, value) -> values.put(setting.id(), value));
        return values;
    }
}
