package org.batchdeck.policies.internal.setting;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.edit.SettingField;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code policy-things}: those of one of a scheduler's own kinds, with a column for each setting. */
@Component(service = Dataset.class)
public final class ThingsDataset extends LiveDataset<ThingsDataset.Row> {
    public static final String ID = "policy-things";
    public static final Parameter KIND =
            new Parameter("kind", "Such as complex. With none, all are listed with their settings.", "", List.of());

    /** One thing. */
    public record Row(Schema schema, Entity entity) {}

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The things of a scheduler's own kinds, such as complexes and parallel environments.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(KIND);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.POLICY);
    }

    @Override
    protected List<Field<Row>> fields() {
        return List.of(
                Field.of("thing", "Thing", Unit.TEXT, row -> row.schema.noun() + " " + row.entity.name()),
                Field.of(
                        "settings",
                        "Settings",
                        Unit.LIST,
                        row -> row.schema.settings().stream()
                                .filter(setting -> !row.entity.value(setting).isEmpty())
                                .map(setting -> setting.id() + "="
                                        + PolicySchemas.inForce(setting, row.entity.value(setting), ZoneOffset.UTC))
                                .toList()));
    }

    @Override
    protected List<Field<Row>> fields(List<Row> rows, Request request) {
        String kind = KIND.in(request);
        if (kind.isEmpty()) {
            return fields();
        }
        return Stream.concat(
                        Stream.of(Field.<Row>of("name", "Name", Unit.TEXT, row -> row.entity.name())),
                        PolicySchemas.ownKind(request.onlyCluster(), kind).settings().stream()
                                .map(setting -> SettingField.<Row>of(
                                        setting,
                                        row -> row.entity.value(setting).isEmpty()
                                                ? Map.of(setting.id(), PolicySchemas.usualOf(setting))
                                                : row.entity.values())))
                .toList();
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        Cluster cluster = oneCluster.onlyCluster();
        String kind = KIND.in(oneCluster);
        return (kind.isEmpty() ? PolicySchemas.ownKinds(cluster) : List.of(PolicySchemas.ownKind(cluster, kind)))
                .stream()
                        .flatMap(schema ->
                                schema.kind().entities(snapshot).stream().map(entity -> new Row(schema, entity)))
                        .toList();
    }
}
