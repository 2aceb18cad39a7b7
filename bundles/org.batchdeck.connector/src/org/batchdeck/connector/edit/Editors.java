package org.batchdeck.connector.edit;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.setting.Setting;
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

    /** What any installed driver has of a kind, and then what they say that they lack. An id may come more than once. */
    public Stream<Setting> settingsOf(String kind) {
        List<Schema> schemas = drivers.stream()
                .sorted(Comparator.comparing(Driver::id))
                .flatMap(driver -> driver.schemas().stream())
                .filter(schema -> schema.kind().id().equals(kind))
                .toList();
        return Stream.concat(
                schemas.stream().flatMap(schema -> schema.settings().stream()),
                schemas.stream()
                        .flatMap(schema -> schema.lacking().keySet().stream())
                        .sorted(Comparator.comparing(Setting::id)));
    }
}
