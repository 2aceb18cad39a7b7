package org.batchdeck.organization.internal.credential;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.SettingField;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.jspecify.annotations.Nullable;

/** The columns and presets that the table, the tree and the editor share. */
final class CredentialFields {
    static final String KIND = "kind";
    static final String NAME = "name";

    static final List<Preset> PRESETS = List.of(
            Preset.of("Summary", "parents users running pending cores fullness limit-state nearest-limit"),
            Preset.of("Membership", "listed parents reaches users members coordinators level"),
            Preset.of("Defaults", "default-account default-qos default-queue inherited"),
            Preset.of("Current use", "running pending cores nodes gpus memory outstanding-core-hours fullness"),
            Preset.of("Hard limits", "max-jobs max-cores max-nodes-held max-gpus max-core-time fullness nearest-limit"),
            Preset.of("Soft limits", "soft-jobs soft-cores soft-nodes soft-gpus soft-core-time fullness limit-state"),
            Preset.of("Priority", "priority running pending inherited"),
            Preset.of("Fair share", "parents share share-kind cores"),
            Preset.of("Access", "account-list qos-list queue-list partition-list reservation members"),
            Preset.of("Credits", "credits budget balance balance-unit mail no-statistics"),
            Preset.of("Comments", "mail comment no-statistics"));

    /** A tree shows the accounts by itself. */
    static final List<Preset> TREE_PRESETS = PRESETS.stream()
            .map(preset -> new Preset(
                    preset.name(),
                    preset.columns().stream()
                            .filter(id -> !id.equals("parents"))
                            .toList()))
            .toList();

    private CredentialFields() {}

    /** What it is, and what it uses; none of its settings. */
    static List<Field<CredentialRow>> standing(Field<CredentialRow> first) {
        List<Field<CredentialRow>> fields = List.of(
                first,
                Field.of(KIND, "Kind", Unit.TEXT, row -> row.credential().kind()),
                Field.of(NAME, "Name", Unit.TEXT, row -> row.credential().name()),
                Field.of("listed", "Listed by the scheduler", Unit.FLAG, CredentialRow::listed),
                Field.<CredentialRow>of(
                                "parents",
                                "In accounts",
                                Unit.LIST,
                                row -> some(row.credential().parents()))
                        .leadingTo(CredentialsDataset.ID, NAME),
                Field.<CredentialRow>of(
                                "reaches",
                                "Is in or may use",
                                Unit.LIST,
                                row -> some(row.credential().reaches().stream()
                                        .map(Credential.Ref::words)
                                        .toList()))
                        .leadingTo(CredentialsDataset.ID, "credential"),
                Field.of("users", "Users", Unit.COUNT, CredentialRow::users),
                Field.of("running", "Running", Unit.COUNT, row -> row.use().running()),
                Field.of("pending", "Pending", Unit.COUNT, row -> row.use().pending()),
                Field.of("cores", "Cores", Unit.COUNT, row -> row.use().cores()),
                Field.of("nodes", "Nodes", Unit.COUNT, row -> row.use().nodes()),
                Field.of("gpus", "GPUs", Unit.COUNT, row -> row.use().gpus()),
                Field.of("memory", "Memory", Unit.BYTES, row -> row.use().memoryBytes()),
                Field.of(
                        "outstanding-core-hours",
                        "Outstanding core-hours",
                        Unit.HOURS,
                        row -> row.use().outstandingCoreSeconds() instanceof Long seconds ? seconds / 3600.0 : null),
                Field.of(
                        "fullness",
                        "Of nearest limit",
                        Unit.RATIO,
                        row -> row.nearest() == null ? null : row.nearest().fullness()),
                Field.of(
                        "limit-state",
                        "Limit state",
                        Unit.STATE,
                        row -> row.nearest() == null ? null : row.nearest().state()),
                Field.of(
                        "nearest-limit",
                        "Nearest limit",
                        Unit.TEXT,
                        row -> row.nearest() == null ? null : row.nearest().words()));
        // A job counts for its user, its account and those above.
        return fields.stream().map(Field::notAdditive).toList();
    }

    static List<Field<CredentialRow>> all(Field<CredentialRow> first) {
        List<Field<CredentialRow>> fields = new ArrayList<>(standing(first));
        for (CredentialSetting setting : CredentialSetting.values()) {
            Field<CredentialRow> field = SettingField.of(setting, CredentialRow::values);
            fields.add(
                    setting.description()
                                    .section()
                                    .equals(CredentialSetting.SOFT_JOBS
                                            .description()
                                            .section())
                            ? field.labelled(field.column().label() + ", soft")
                            : setting == CredentialSetting.MEMBERS ? field.labelled("Members") : field);
        }
        fields.add(Field.of(
                "inherited",
                "Inherited",
                Unit.LIST,
                row -> some(row.credential().inherited().entrySet().stream()
                        .filter(entry -> !row.credential().settings().containsKey(entry.getKey()))
                        .map(entry ->
                                entry.getKey() + " from " + entry.getValue().from())
                        .sorted()
                        .toList())));
        fields.add(Field.<CredentialRow>of(
                        "budget",
                        "Budget",
                        Unit.TEXT,
                        row -> row.balance() == null ? null : row.balance().budget())
                .leadingTo("budgets", NAME));
        fields.add(Field.of(
                "balance",
                "Balance",
                Unit.DECIMAL,
                row -> row.balance() == null ? null : row.balance().amount()));
        fields.add(Field.of(
                "balance-unit",
                "Balance in",
                Unit.TEXT,
                row -> row.balance() == null ? null : row.balance().unit()));
        Set<String> common =
                Stream.of(CredentialSetting.values()).map(Setting::id).collect(Collectors.toSet());
        fields.add(Field.extra(row -> row.values().entrySet().stream()
                .filter(entry -> !common.contains(entry.getKey()))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
        return fields;
    }

    static Field<CredentialRow> credential() {
        return Field.of("credential", "Credential", Unit.TEXT, CredentialRow::label);
    }

    private static @Nullable List<String> some(List<String> names) {
        return names.isEmpty() ? null : names;
    }
}
