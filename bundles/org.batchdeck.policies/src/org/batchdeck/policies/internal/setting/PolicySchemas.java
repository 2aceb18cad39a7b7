package org.batchdeck.policies.internal.setting;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What a cluster's driver says of its policy. Nothing here waits. */
public final class PolicySchemas {
    private PolicySchemas() {}

    /** By their editors; none where there is no driver to describe them. */
    public static List<Setting> settings(Cluster cluster) {
        return Schema.of(cluster, PolicyKind.POLICY.id()).stream()
                .flatMap(schema -> schema.settings().stream())
                .sorted(Comparator.comparingInt(
                        setting -> PolicySections.ALL.indexOf(PolicySections.editorOf(setting))))
                .toList();
    }

    /** Those of the scheduler's own kinds of thing. */
    public static List<Schema> ownKinds(Cluster cluster) {
        return cluster.driver().stream()
                .flatMap(driver -> driver.schemas().stream())
                .filter(schema ->
                        schema.kind() instanceof PolicyKind && !schema.kind().equals(PolicyKind.POLICY))
                .toList();
    }

    /** @throws Fault listing the kinds that there are */
    public static Schema ownKind(Cluster cluster, String id) {
        List<Schema> kinds = ownKinds(cluster);
        if (kinds.isEmpty()) {
            throw Fault.badInput("The policy of " + cluster.name() + " has only settings, and no kinds of thing.");
        }
        if (id.isBlank()) {
            throw Fault.badInput("Name a kind: "
                    + kinds.stream().map(schema -> schema.kind().id()).collect(Collectors.joining(", ")) + ".");
        }
        return Words.choose("kind", id, kinds, schema -> schema.kind().id());
    }

    /** The driver's reasons for what one of {@link PolicySections} lacks, each once. */
    public static List<String> lacking(Cluster cluster, String editor) {
        return Schema.of(cluster, PolicyKind.POLICY.id()).stream()
                .flatMap(schema -> schema.lacking().entrySet().stream())
                .filter(entry -> PolicySections.editorOf(entry.getKey()).equals(editor))
                .map(Map.Entry::getValue)
                .distinct()
                .sorted()
                .toList();
    }

    /** Why that editor has nothing to edit; empty when it has. */
    public static Optional<String> whyNone(Cluster cluster, String editor) {
        List<Setting> all = settings(cluster);
        if (all.stream().anyMatch(setting -> PolicySections.editorOf(setting).equals(editor))) {
            return Optional.empty();
        }
        List<String> reasons = lacking(cluster, editor);
        return Optional.of(
                all.isEmpty()
                        ? "Batchdeck cannot edit the policy of " + cluster.name() + "."
                        : reasons.isEmpty()
                                ? "This scheduler has no settings for " + editor.toLowerCase(Locale.ROOT) + "."
                                : String.join(" ", reasons));
    }

    /**
     * What was typed into an editor, in the settings' forms.
     *
     * @throws Fault naming a setting whose value is wrong
     */
    public static Map<String, String> normal(Schema schema, Map<String, String> typed, ZonedDateTime now) {
        Map<String, String> values = new TreeMap<>(typed);
        values.replaceAll((id, text) -> schema.setting(id).orElseThrow().normal(text, now));
        return values;
    }

    /** Empty if that is nothing. */
    public static String usualOf(Setting setting) {
        String usual = setting.usual();
        return usual.isEmpty() && setting.description().form() == ValueForm.FLAG ? ValueForm.NO : usual;
    }

    /** What holds when it has this value, as someone would type it; null for nothing. */
    static @Nullable String inForce(Setting setting, String value, ZoneId zone) {
        String held = value.isEmpty() ? usualOf(setting) : value;
        return held.isEmpty() ? null : setting.description().form().typed(held, zone);
    }

    /** Stands for a setting that no driver describes, as in a saved snapshot. */
    static Setting undescribed(String id) {
        return Property.of(id.toUpperCase(Locale.ROOT).replace('-', '_'), "Other", id, ValueForm.LINE, "");
    }
}
