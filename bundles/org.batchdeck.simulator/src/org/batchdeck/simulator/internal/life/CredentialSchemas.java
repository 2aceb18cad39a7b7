package org.batchdeck.simulator.internal.life;

import static org.batchdeck.connector.model.CredentialSetting.ACCOUNT_LIST;
import static org.batchdeck.connector.model.CredentialSetting.COORDINATORS;
import static org.batchdeck.connector.model.CredentialSetting.DEFAULT_ACCOUNT;
import static org.batchdeck.connector.model.CredentialSetting.DEFAULT_QOS;
import static org.batchdeck.connector.model.CredentialSetting.DEFAULT_QUEUE;
import static org.batchdeck.connector.model.CredentialSetting.LEVEL;
import static org.batchdeck.connector.model.CredentialSetting.MAX_CORES;
import static org.batchdeck.connector.model.CredentialSetting.MAX_CORE_TIME;
import static org.batchdeck.connector.model.CredentialSetting.MAX_GPUS;
import static org.batchdeck.connector.model.CredentialSetting.MAX_JOBS;
import static org.batchdeck.connector.model.CredentialSetting.MAX_NODES_HELD;
import static org.batchdeck.connector.model.CredentialSetting.MEMBERS;
import static org.batchdeck.connector.model.CredentialSetting.PARENT;
import static org.batchdeck.connector.model.CredentialSetting.PARTITION_LIST;
import static org.batchdeck.connector.model.CredentialSetting.PRIORITY;
import static org.batchdeck.connector.model.CredentialSetting.QOS_LIST;
import static org.batchdeck.connector.model.CredentialSetting.QUEUE_LIST;
import static org.batchdeck.connector.model.CredentialSetting.RESERVATION;
import static org.batchdeck.connector.model.CredentialSetting.SHARE;
import static org.batchdeck.connector.model.CredentialSetting.SHARE_KIND;
import static org.batchdeck.connector.model.CredentialSetting.SOFT_CORES;
import static org.batchdeck.connector.model.CredentialSetting.SOFT_CORE_TIME;
import static org.batchdeck.connector.model.CredentialSetting.SOFT_GPUS;
import static org.batchdeck.connector.model.CredentialSetting.SOFT_JOBS;
import static org.batchdeck.connector.model.CredentialSetting.SOFT_NODES;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.simulator.internal.site.Organization;

/** What the demo holds of users, groups, accounts and QoS, and what a queue has in common with them. */
final class CredentialSchemas {
    private static final List<Setting> USAGE = List.of(
            Property.like(SHARE).usually("1"),
            Property.like(SHARE_KIND).usually("target"),
            MAX_JOBS,
            MAX_CORES,
            MAX_NODES_HELD,
            MAX_GPUS,
            MAX_CORE_TIME,
            SOFT_JOBS,
            SOFT_CORES,
            SOFT_NODES,
            SOFT_GPUS,
            SOFT_CORE_TIME);
    private static final Setting PARTITIONS = Property.like(PARTITION_LIST)
            .helping("Features, such as a100: its jobs get only nodes with one of these. Empty is all.");
    private static final Setting POINTS =
            Property.like(PRIORITY).helping("Counts in the priority of each of its jobs, by the policy's weight.");
    private static final List<Setting> OWNER =
            List.of(QOS_LIST, QUEUE_LIST, PARTITIONS, RESERVATION, DEFAULT_QOS, DEFAULT_QUEUE, POINTS);

    private CredentialSchemas() {}

    /** Fair share and limits. */
    static List<Setting> usage() {
        return USAGE;
    }

    static List<Schema> all() {
        return List.of(
                schema(
                        CredentialKind.USER,
                        "user",
                        List.of(ACCOUNT_LIST, DEFAULT_ACCOUNT),
                        OWNER,
                        List.of(Property.like(LEVEL).usually("none")),
                        Map.of()),
                schema(
                        CredentialKind.GROUP,
                        "group",
                        List.of(MEMBERS),
                        OWNER,
                        List.of(),
                        Map.of(ACCOUNT_LIST, "In the demo, each user has their own accounts.")),
                schema(
                        CredentialKind.ACCOUNT,
                        "account",
                        List.of(PARENT),
                        OWNER,
                        List.of(COORDINATORS),
                        Map.of(MEMBERS, "In the demo, a user joins an account through their own list of accounts.")),
                schema(
                        CredentialKind.QOS,
                        "QoS",
                        List.of(),
                        List.of(PARTITIONS, RESERVATION, POINTS),
                        Stream.concat(Stream.of(Organization.WALL_TIME), Stream.of(QosSetting.values()))
                                .toList(),
                        Map.of(QUEUE_LIST, "In the demo, each queue lists the QoS that may use it.")));
    }

    private static Schema schema(
            CredentialKind kind,
            String noun,
            List<Setting> first,
            List<Setting> access,
            List<? extends Setting> last,
            Map<Setting, String> lacking) {
        List<Setting> settings = new ArrayList<>(first);
        settings.addAll(access);
        settings.addAll(USAGE);
        settings.addAll(last);
        return new Schema(kind, noun, List.copyOf(settings), Set.of(), lacking, Map.of());
    }
}
