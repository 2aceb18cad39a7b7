package org.batchdeck.connector.slurm.internal.credentials;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;

/** What can be edited of each kind, and why the rest of what schedulers commonly have cannot. */
public final class Schemas {
    private static final List<Setting> OF_ASSOCIATION = Stream.<Setting>concat(
                    Stream.of(
                            Fields.QOS_LIST,
                            Fields.QOS_ADDED,
                            Fields.QOS_REMOVED,
                            CredentialSetting.DEFAULT_QOS,
                            Fields.SHARE,
                            Fields.PARENTS_SHARE),
                    Fields.OF_ASSOCIATION.stream().map(Field::setting))
            .toList();

    static final Schema USER = schema(
            CredentialKind.USER,
            "user",
            List.of(CredentialSetting.ACCOUNT_LIST, CredentialSetting.DEFAULT_ACCOUNT, Fields.LEVEL),
            List.of(),
            List.of());
    static final Schema ACCOUNT = schema(
            CredentialKind.ACCOUNT,
            "account",
            List.of(CredentialSetting.PARENT, CredentialSetting.MEMBERS),
            OF_ASSOCIATION,
            List.of(CredentialSetting.COORDINATORS, Fields.DESCRIPTION, Fields.ORGANIZATION));
    static final Schema ASSOCIATION = schema(
            new Associations(new CredentialKind(Association.KIND)),
            Association.KIND,
            List.of(),
            OF_ASSOCIATION,
            List.of());
    static final Schema QOS = schema(
            CredentialKind.QOS,
            "QoS",
            List.of(),
            Fields.OF_QOS.stream().map(Field::setting).toList(),
            List.of(Fields.PREEMPT_MODE, Fields.FLAGS, Fields.DESCRIPTION));

    public static final List<Schema> ALL = List.of(USER, ACCOUNT, ASSOCIATION, QOS);

    private Schemas() {}

    /** A deletion's jobs are found by the plan, which knows whose they are. */
    private record Associations(CredentialKind plain) implements EntityKind {
        @Override
        public String id() {
            return plain.id();
        }

        @Override
        public Set<Part<?>> parts() {
            return plain.parts();
        }

        @Override
        public List<Entity> entities(Snapshot snapshot) {
            return plain.entities(snapshot);
        }

        @Override
        public Optional<String> placeOf(String user, String account) {
            return Optional.of(new Association(user, account, "").name());
        }

        @Override
        public String namesHelp() {
            return "Such as alice@physics, or alice@physics/gpu for one partition.";
        }

        @Override
        public String checkedName(String name) {
            return Association.parse(name.strip()).name();
        }
    }

    private static Schema schema(
            EntityKind kind, String noun, List<Setting> first, List<Setting> middle, List<Setting> last) {
        List<Setting> settings =
                Stream.of(first, middle, last).flatMap(List::stream).toList();
        Map<Setting, String> lacking = new HashMap<>();
        for (CredentialSetting common : CredentialSetting.values()) {
            if (!CredentialKind.KEEPABLE.contains(common)) {
                lacking.put(common, why(common, kind.id()));
            }
        }
        if (kind.id().equals(Credential.QOS)) {
            Stream.of(QosSetting.values()).forEach(common -> lacking.put(common, why(common)));
        }
        lacking.keySet()
                .removeIf(common ->
                        settings.stream().anyMatch(setting -> setting.id().equals(common.id())));
        return new Schema(kind, noun, settings, Set.of(), Map.copyOf(lacking), Map.of());
    }

    private static String why(CredentialSetting common, String kind) {
        return switch (common) {
            case SOFT_JOBS, SOFT_CORES, SOFT_NODES, SOFT_GPUS, SOFT_CORE_TIME ->
                "Slurm has only hard limits; a QoS that can be preempted lets jobs use what is idle.";
            case SHARE_KIND -> "Slurm's shares are always targets, relative to those of their siblings.";
            case QUEUE_LIST ->
                "In Slurm a partition lists the accounts and QoS that it admits, and an association such as alice@physics/gpu holds for one partition.";
            case PARTITION_LIST -> "Slurm's partitions are its queues; it has no other named sets of nodes.";
            case DEFAULT_QUEUE -> "Slurm has one default partition for everyone.";
            case RESERVATION ->
                "Slurm ties nobody to one reservation; a QoS with the flag requires-reservation needs any.";
            case PARENT -> "In Slurm only an account has a parent.";
            case MEMBERS, COORDINATORS -> "In Slurm only an account has these.";
            case ACCOUNT_LIST, DEFAULT_ACCOUNT, LEVEL -> "In Slurm only a user has this.";
            default ->
                kind.equals(Credential.USER)
                        ? "Slurm holds this for each of a user's associations, such as alice@physics."
                        : "In Slurm only accounts and associations have this.";
        };
    }

    private static String why(QosSetting common) {
        return switch (common) {
            case WAIT_WEIGHT, WAIT_TARGET ->
                "Slurm weighs the wait alike for all jobs, by PriorityWeightAge and PriorityMaxAge.";
            case EXPANSION_WEIGHT, EXPANSION_TARGET, PREEMPT_AT_EXPANSION, RESERVE_AT_EXPANSION, ENTER_AT_EXPANSION ->
                "Slurm does not schedule by expansion factor.";
            case PREEMPT_AFTER -> "A Slurm job preempts at once; the other QoS's exempt time delays that.";
            case RESERVE_AFTER ->
                "Slurm sets nodes aside from a priority on, or for all jobs after bf_min_age_reserve.";
            case ENTER_AFTER -> "A Slurm reservation admits a job however long it has waited.";
            default -> "Slurm counts only what is allocated.";
        };
    }
}
