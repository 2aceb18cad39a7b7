package org.batchdeck.connector.edit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.NaturalOrder;

/** Which settings name credentials, queues or reservations, and which there are to name. */
public final class Mentions {
    private static final String RESERVATION = "reservation";
    private static final List<String> COMMON = List.of(
            Credential.USER, Credential.GROUP, Credential.ACCOUNT, Credential.QUEUE, Credential.QOS, RESERVATION);
    private static final Map<String, String> BY_ID = Map.of(
            CredentialSetting.PARENT.id(),
            Credential.ACCOUNT,
            CredentialSetting.MEMBERS.id(),
            Credential.USER,
            CredentialSetting.COORDINATORS.id(),
            Credential.USER);

    private Mentions() {}

    /**
     * The kind that a setting's values are of. Its id ends with that, as {@code default-qos}, {@code denied-accounts} and
     * {@code queue-list} do.
     *
     * @param own the scheduler's own kinds
     */
    public static Optional<String> kindOf(Setting setting, List<String> own) {
        ValueForm form = setting.description().form();
        if (form != ValueForm.NAME && form != ValueForm.NAMES) {
            return Optional.empty();
        }
        return Optional.ofNullable(BY_ID.get(setting.id()))
                .or(() -> Stream.concat(own.stream(), COMMON.stream())
                        .filter(kind -> setting.id().matches("(.*-)?" + Pattern.quote(kind) + "(s|-list)?"))
                        .findFirst());
    }

    /** Those that the cluster has of a kind; none if they cannot be read. It may wait for the scheduler. */
    public static List<String> namesOf(String kind, Cluster cluster) {
        Stream<String> names = switch (kind) {
            case RESERVATION -> read(cluster, Part.RESERVATIONS).map(Reservation::id);
            case Credential.QUEUE -> read(cluster, Part.QUEUES).map(Queue::name);
            default ->
                read(cluster, Part.CREDENTIALS)
                        .filter(one -> one.kind().equals(kind))
                        .map(Credential::name);
        };
        return names.sorted(NaturalOrder::compare).toList();
    }

    private static <T> Stream<T> read(Cluster cluster, Part<List<T>> part) {
        return cluster.snapshot(Set.of(part)).find(part).orElse(List.of()).stream();
    }
}
