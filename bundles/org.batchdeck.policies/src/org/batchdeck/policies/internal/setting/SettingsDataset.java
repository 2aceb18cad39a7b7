package org.batchdeck.policies.internal.setting;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code policy-settings}. */
@Component(service = Dataset.class)
public final class SettingsDataset extends LiveDataset<SettingsDataset.Row> {
    public static final String ID = "policy-settings";
    public static final Parameter EDITOR =
            new Parameter("section", "Only one section, such as backfill or fair-share.", "", List.of());
    private static final Parameter ONLY =
            new Parameter("only", "Or just those that are not as usual.", "all", List.of("all", "unusual"));

    /** @param value in the setting's form; empty when it is not set */
    public record Row(Setting setting, String value, ZoneId zone) {
        boolean isUnusual() {
            return !value.isEmpty() && !setting.same(value, PolicySchemas.usualOf(setting));
        }
    }

    /** One of {@link PolicySections} as the parameter takes it. */
    public static String wordOf(String editor) {
        return editor.strip().toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The scheduler's policy: each setting's value, its usual value, and what it means.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(EDITOR, ONLY);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.POLICY);
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of("Summary", "value usual section help"), Preset.of("Values", "value usual section"));
    }

    @Override
    protected List<Field<Row>> fields() {
        return List.of(
                Field.of("id", "Option", Unit.TEXT, row -> row.setting.id()),
                Field.of(
                        "setting",
                        "Setting",
                        Unit.TEXT,
                        row -> row.setting.description().label()),
                Field.of("value", "Value", Unit.TEXT, row -> PolicySchemas.inForce(row.setting, row.value, row.zone)),
                Field.of("usual", "Usual", Unit.TEXT, row -> PolicySchemas.inForce(row.setting, "", row.zone)),
                Field.of("unusual", "Unusual", Unit.FLAG, Row::isUnusual),
                Field.of(
                        "section",
                        "Section",
                        Unit.TEXT,
                        row -> row.setting.description().section()),
                Field.of(
                        "choices",
                        "Choices",
                        Unit.LIST,
                        row -> row.setting.description().choices()),
                Field.of(
                        "help",
                        "Meaning",
                        Unit.TEXT,
                        row -> row.setting.description().help()));
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        String typed = wordOf(EDITOR.in(oneCluster));
        String editor =
                typed.isEmpty() ? "" : Words.choose("section", typed, PolicySections.ALL, SettingsDataset::wordOf);
        boolean all = ONLY.in(oneCluster).equals(ONLY.fallback());
        Map<String, String> values = snapshot.get(Part.POLICY).settings();
        List<Setting> described = PolicySchemas.settings(oneCluster.onlyCluster());
        return (described.isEmpty()
                        ? values.keySet().stream().sorted().map(PolicySchemas::undescribed)
                        : described.stream())
                .filter(setting ->
                        editor.isEmpty() || PolicySections.editorOf(setting).equals(editor))
                .map(setting -> new Row(setting, values.getOrDefault(setting.id(), ""), oneCluster.zone()))
                .filter(row -> all || row.isUnusual())
                .toList();
    }
}
