package org.batchdeck.connector.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** What a form or a command needs in order to edit entities. */
@Component(service = Editors.class)
public final class Editors {
    private final Changes changes;
    private final Documents documents;
    private final List<Driver> drivers;

    @Activate
    public Editors(
            @Reference Changes changes,
            @Reference Documents documents,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Driver> drivers) {
        this.changes = changes;
        this.documents = documents;
        this.drivers = List.copyOf(drivers);
    }

    public Changes changes() {
        return changes;
    }

    public Documents documents() {
        return documents;
    }

    public Editing of(Cluster cluster, EntityKind kind, List<? extends Setting> keepable) {
        return new Editing(documents, cluster, kind, keepable);
    }

    /**
     * The options of a command, which is made before its cluster is known: each setting that any installed driver has or
     * says that it lacks, once, in words that hold for all of them.
     */
    public List<Setting> optionsOf(EntityKind kind, List<? extends Setting> keepable) {
        return optionsOf(other -> other.id().equals(kind.id()), kind.common(), keepable);
    }

    /** @param common gives the help of a setting that drivers describe differently */
    public List<Setting> optionsOf(
            Predicate<EntityKind> kinds, List<? extends Setting> common, List<? extends Setting> keepable) {
        Map<String, List<Setting>> byId = new LinkedHashMap<>();
        Map<String, List<String>> holders = new HashMap<>();
        List<Setting> others = new ArrayList<>(keepable);
        for (Driver driver :
                drivers.stream().sorted(Comparator.comparing(Driver::id)).toList()) {
            driver.schemas().stream()
                    .filter(schema -> kinds.test(schema.kind()))
                    .forEach(schema -> {
                        for (Setting setting : schema.settings()) {
                            byId.computeIfAbsent(setting.id(), id -> new ArrayList<>())
                                    .add(setting);
                            holders.computeIfAbsent(setting.id(), id -> new ArrayList<>())
                                    .add(driver.id());
                        }
                        schema.lacking().keySet().stream()
                                .sorted(Comparator.comparing(Setting::id))
                                .forEach(others::add);
                    });
        }
        others.forEach(setting -> byId.putIfAbsent(setting.id(), List.of(setting)));
        keepable.forEach(setting -> holders.remove(setting.id()));
        return byId.values().stream()
                .map(alike -> neutral(
                        common, alike, holders.getOrDefault(alike.getFirst().id(), List.of())))
                .toList();
    }

    /** @param holders the drivers that have it; none to leave that unsaid */
    private static Setting neutral(List<? extends Setting> commons, List<Setting> alike, List<String> holders) {
        Setting first = alike.getFirst();
        List<Setting.Description> all = alike.stream().map(Setting::description).toList();
        Setting.Description one = first.description();
        String help = all.stream().allMatch(it -> it.help().equals(one.help()))
                ? one.help()
                : commons.stream()
                        .filter(common -> common.id().equals(first.id()))
                        .map(common -> common.description().help())
                        .findFirst()
                        .orElse("Its meaning depends on the scheduler.");
        return new Property(
                first.name(),
                new Setting.Description(
                        one.section(),
                        one.label(),
                        all.stream().allMatch(it -> it.form() == one.form()) ? one.form() : ValueForm.LINE,
                        one.label()
                                + (holders.isEmpty()
                                        ? ""
                                        : " [" + String.join(", ", new LinkedHashSet<>(holders)) + "]")
                                + ". " + help,
                        all.stream()
                                .flatMap(it -> it.choices().stream())
                                .distinct()
                                .toList()),
                "",
                1);
    }
}
