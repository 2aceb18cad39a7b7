package org.batchdeck.simulator.internal.life;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What can be edited in the demo. Each has a {@link Register}. */
public final class Schemas {
    private static final String ONE = "The demo has exactly one scheduler.";
    private static final String ONE_POLICY = "The demo has exactly one policy.";

    private static final List<Schema> EQUIPMENT = List.of(
            schema(
                    Equipment.NODE,
                    NodeSetting.values(),
                    Map.of(),
                    Property.like(NodeSetting.SPEED).usually("1"),
                    Property.like(NodeSetting.WEIGHT).usually("0"),
                    Property.like(NodeSetting.GPUS).usually("0")),
            schema(
                    Equipment.QUEUE,
                    Stream.concat(Stream.of(QueueSetting.values()), CredentialSchemas.usage().stream())
                            .toArray(Setting[]::new),
                    Map.of(),
                    Property.like(QueueSetting.STATE).usually("open"),
                    Property.like(QueueSetting.PRIORITY).usually("0")),
            schema(
                    Equipment.SCHEDULER,
                    SchedulerSetting.values(),
                    Map.of(EditAction.Verb.CREATE, ONE, EditAction.Verb.DELETE, ONE),
                    Property.like(SchedulerSetting.LOG_LEVEL)
                            .taking(ValueForm.CHOICE, "error", "warning", "info", "debug", "trace"),
                    Property.like(SchedulerSetting.LOG_FLAGS)
                            .taking(ValueForm.CHOICES, "backfill", "licences", "nodes", "priority", "reservations")),
            schema(
                    PolicyKind.POLICY,
                    PolicyModel.SETTINGS.toArray(Setting[]::new),
                    Map.of(EditAction.Verb.CREATE, ONE_POLICY, EditAction.Verb.DELETE, ONE_POLICY)));

    public static final List<Schema> ALL =
            Stream.concat(EQUIPMENT.stream(), CredentialSchemas.all().stream()).toList();

    private Schemas() {}

    /** @param adapted in place of the common ones of their names */
    private static Schema schema(
            EntityKind kind, Setting[] common, Map<EditAction.Verb, String> refusals, Setting... adapted) {
        List<Setting> settings = Stream.of(common)
                .map(one -> Stream.of(adapted)
                        .filter(own -> own.name().equals(one.name()))
                        .findFirst()
                        .orElse(one))
                .toList();
        return new Schema(kind, kind.id(), settings, Set.of(), Map.of(), refusals);
    }
}
