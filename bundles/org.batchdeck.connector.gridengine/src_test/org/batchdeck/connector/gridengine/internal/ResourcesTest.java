package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.gridengine.internal.schema.QueueSchema;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.setting.Setting;
import org.junit.jupiter.api.Test;

class ResourcesTest {
    private static final String HOST = "<host name='%s'><queue name='all.q'><queuevalue name='slots'>8</queuevalue>"
            + "<queuevalue name='slots_used'>0</queuevalue><queuevalue name='state_string'>%s</queuevalue></queue></host>";

    @Test
    void thousandsOfHostsTakeFewCommandsToReadAndToDrain() {
        List<String> hosts = HostList.expand("n[1-3000]");
        Scripted engine = cluster(hosts, "");
        Snapshot before = engine.read(Part.NODES);
        assertThat(engine.calls)
                .filteredOn(call -> call.startsWith("qconf -se"))
                .hasSize(2);
        engine.calls.clear();
        engine.read(Part.NODES);
        assertThat(engine.calls).hasSize(5);
        assertThat(engine.session
                        .plan(new NodeAction(NodeVerb.DRAIN, hosts, ""), before)
                        .steps())
                .hasSize(3);
    }

    @Test
    void whereEverythingWasDisabledByHandEitherWayBackSaysWhatElseItLifts() {
        Scripted engine = cluster(List.of("n1", "n2"), "d");
        Snapshot before = engine.read(Part.NODES, Part.QUEUES);
        assertThat(before.get(Part.NODES)).allMatch(node -> node.is(NodeDetails.Mark.DRAIN) && node.reason() == null);
        assertThat(before.get(Part.QUEUES).getFirst().settings()).containsEntry("state", "stopped");
        assertThat(engine.session
                        .plan(new NodeAction(NodeVerb.RESUME, List.of("n1"), ""), before)
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("This lets all.q start jobs again.");
        assertThat(engine.session
                        .plan(
                                new EditAction(
                                        QueueSchema.SCHEMA,
                                        EditAction.Verb.MODIFY,
                                        List.of("all.q"),
                                        Map.of("state", "open")),
                                before)
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("This puts n1, n2 back in service.");
    }

    @Test
    void eachCommonSettingIsHeldOrHasItsReason() {
        Map<EntityKind, Setting[]> common = Map.of(
                Equipment.NODE,
                NodeSetting.values(),
                Equipment.QUEUE,
                QueueSetting.values(),
                Equipment.SCHEDULER,
                SchedulerSetting.values());
        assertThat(new GridEngineDriver().schemas())
                .filteredOn(schema -> !(schema.kind() instanceof PolicyKind))
                .hasSize(10)
                .allSatisfy(schema -> assertThat(common.getOrDefault(schema.kind(), CredentialSetting.values()))
                        .filteredOn(setting -> !CredentialKind.KEEPABLE.contains(setting))
                        .allMatch(setting -> schema.setting(setting.id()).isPresent()
                                != schema.lacking().containsKey(setting)));
    }

    private static Scripted cluster(List<String> hosts, String state) {
        return new Scripted()
                .answer("qconf -sc", "")
                .answer("qconf -shgrpl", "")
                .answer("qconf -srqs", "")
                .answer("qconf -sq", "qname all.q\nhostlist " + String.join(" ", hosts))
                .answer("qconf -se", hosts.stream().map("hostname "::concat).collect(Collectors.joining("\n")))
                .answer(
                        "qhost",
                        hosts.stream()
                                .map(host -> HOST.formatted(host, state))
                                .collect(Collectors.joining("", "<qhost>", "</qhost>")));
    }
}
