package org.batchdeck.organization.internal.credential;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.edit.SettingField;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code credential}: what its editor shows. Each setting says where its value is from. */
@Component(service = Dataset.class)
public final class CredentialDataset implements Dataset {
    public static final String ID = "credential";

    private static final List<Preset> STANDING = List.of(
            Preset.of("Membership", "kind name listed parents reaches users"),
            Preset.of(
                    "Current use",
                    "running pending cores nodes gpus memory outstanding-core-hours fullness limit-state nearest-limit"));

    private final Editors editors;

    private record Sheet(CredentialRow row, List<Preset> cards) {}

    @Activate
    public CredentialDataset(@Reference Editors editors) {
        this.editors = editors;
    }

    static Subject subject(Credential.Ref ref) {
        String kind = ref.kind().equals(Credential.QOS)
                ? "QoS"
                : ref.kind().substring(0, 1).toUpperCase(Locale.ROOT)
                        + ref.kind().substring(1).replace('-', ' ');
        return new Subject(
                kind + " " + ref.name(),
                ID,
                Map.of(Pick.KIND.id(), ref.kind(), Pick.NAME.id(), ref.name()),
                CredentialsDataset.ID);
    }

    public static Credential.Ref refOf(Subject subject) {
        return new Credential.Ref(
                subject.settings().getOrDefault(Pick.KIND.id(), ""),
                subject.settings().getOrDefault(Pick.NAME.id(), ""));
    }

    /** The filter that picks a subject's jobs. It may wait for the scheduler. */
    public static Optional<String> jobFilter(Request request, Documents documents) {
        Pick pick = Pick.of(request, documents);
        return pick.directory().jobFilterOf(pick.credential());
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "All that is known of one credential, with where each value is from.";
    }

    @Override
    public List<Parameter> parameters() {
        return Pick.PARAMETERS;
    }

    @Override
    public Set<Part<?>> parts() {
        return Directory.PARTS;
    }

    @Override
    public List<Preset> cardsOf(Table row) {
        return ((Sheet) row.source(0)).cards();
    }

    @Override
    public Table read(Request request) {
        Pick pick = Pick.of(request, editors.documents());
        CredentialRow row = pick.directory().row(pick.credential());
        List<Field<Sheet>> fields = new ArrayList<>();
        CredentialFields.standing(CredentialFields.credential())
                .forEach(field -> fields.add(
                        new Field<>(field.column(), sheet -> field.getter().get(sheet.row()))));
        Set<String> taken = fields.stream().map(field -> field.column().id()).collect(Collectors.toSet());
        Map<String, List<String>> sections = new LinkedHashMap<>();
        STANDING.forEach(card -> sections.put(card.name(), new ArrayList<>(card.columns())));
        for (Setting setting : settingsOf(row, request.onlyCluster())) {
            String id = (taken.contains(setting.id()) ? "set-" : "") + setting.id();
            String value = valueOf(setting, row, request.zone());
            fields.add(Field.of(id, setting.description().label(), Unit.TEXT, sheet -> value));
            sections.computeIfAbsent(setting.description().section(), key -> new ArrayList<>())
                    .add(id);
        }
        List<Preset> cards = sections.entrySet().stream()
                .map(section -> new Preset(section.getKey(), section.getValue()))
                .toList();
        return Table.of(LiveDataset.inOwnWords(request.onlyCluster(), fields), List.of(new Sheet(row, cards)))
                .noting(pick.notices());
    }

    /** Null when it has none. A list, or limits on several resources, may be partly its own and partly inherited. */
    static @Nullable String valueOf(Setting setting, CredentialRow row, ZoneId zone) {
        BinaryOperator<String> told = (value, origin) -> {
            Field<String> field = SettingField.of(setting, text -> Map.of(setting.id(), text));
            Object shown = field.getter().get(value);
            Unit unit = field.column().unit();
            return (shown == null || unit == Unit.NUMBER
                            ? value
                            : unit == Unit.NAMES
                                    ? Words.some(Words.items(value))
                                    : unit == Unit.SECONDS
                                            ? ValueForm.DURATION.typed(value, zone)
                                            : unit.format(shown, zone))
                    + " (" + origin + ")";
        };
        List<String> parts = new ArrayList<>();
        if (row.credential().settings().get(setting.id()) instanceof String own) {
            parts.add(told.apply(own, "set here"));
        }
        if (row.credential().inherited().get(setting.id()) instanceof Entity.Inherited from) {
            parts.add(told.apply(from.value(), "inherited from " + from.from()));
        }
        if (parts.isEmpty() && row.kept().get(setting.id()) instanceof String kept) {
            parts.add(told.apply(kept, "kept by Batchdeck"));
        }
        if (parts.isEmpty()
                && row.listed()
                && setting instanceof Property property
                && !property.usual().isEmpty()) {
            parts.add(told.apply(property.usual(), "by default"));
        }
        return parts.isEmpty() ? null : String.join("; ", parts);
    }

    /** With those that it has though its driver describes none, as in a saved snapshot. */
    private Collection<Setting> settingsOf(CredentialRow row, Cluster cluster) {
        Map<String, Setting> byId = new LinkedHashMap<>();
        EntityKind kind = Kinds.of(row.credential().kind());
        editors.of(cluster, kind, CredentialKind.KEEPABLE)
                .settings(EditAction.Verb.CREATE)
                .forEach(setting -> byId.put(setting.id(), setting));
        Set<String> held = new TreeSet<>(row.credential().settings().keySet());
        held.addAll(row.credential().inherited().keySet());
        Stream.of(kind.common(), List.of(CredentialSetting.values()), List.of(QosSetting.values()))
                .<Setting>flatMap(List::stream)
                .filter(setting -> held.contains(setting.id()))
                .forEach(setting -> byId.putIfAbsent(setting.id(), setting));
        held.forEach(id -> byId.putIfAbsent(id, Property.of(id, "From the scheduler", id, ValueForm.LINE, "")));
        return byId.values();
    }
}
