package org.batchdeck.simulator.priority;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.Share;
import org.jspecify.annotations.Nullable;

/**
 * Who shares a machine, as priority and fair share see them.
 *
 * @param queues their names, in the machine's order
 * @param settings of users, groups, accounts, QoS and queues, by the ids of {@link CredentialSetting} and {@link QosSetting}.
 *     A share there is Moab's target: a percentage, or core-hours if it is absolute.
 * @param tree the accounts, and the users' places in them
 * @param usage what has been used before the run begins
 */
public record Community(
        List<String> queues, Map<Ref, Map<String, String>> settings, List<Seat> tree, List<Share> usage) {
    /** The id of a queue's setting: with the multifactor priority, the jobs of a higher tier go first. */
    public static final String TIER = "priority-tier";

    /**
     * A place in the tree.
     *
     * @param account the one above it; empty at the top
     * @param shares against its siblings'; null if it uses its parent's
     * @param priority null if it has that of its user, or of the nearest account
     */
    public record Seat(
            Ref holder,
            String account,
            @Nullable Double shares,
            @Nullable Double priority) {
        boolean isUser() {
            return holder.kind().equals(Credential.USER);
        }
    }

    /** Nobody is known: each user and account gets one share once a job of theirs arrives. */
    public static Community strangers(List<String> queues) {
        return new Community(queues, Map.of(), List.of(), List.of());
    }

    /**
     * From a cluster's credentials, queues and shares, as far as the snapshot has them.
     *
     * @param queues their names, in the machine's order
     */
    public static Community of(Snapshot snapshot, List<String> queues) {
        Map<String, Map<String, String>> settings = new LinkedHashMap<>();
        snapshot.find(Part.QUEUES).orElse(List.of()).forEach(queue -> settings.put(queue.name(), queue.settings()));
        return of(
                snapshot.find(Part.CREDENTIALS).orElse(List.of()),
                settings,
                queues,
                snapshot.find(Part.SHARES).orElse(List.of()));
    }

    /** @param settings of each queue, by its name */
    public static Community of(
            List<Credential> credentials,
            Map<String, Map<String, String>> settings,
            List<String> queues,
            List<Share> shares) {
        List<Credential> all = new ArrayList<>(credentials);
        for (Map.Entry<String, Map<String, String>> queue : settings.entrySet()) {
            all.add(new Credential(Credential.QUEUE, queue.getKey(), List.of(), queue.getValue()));
        }
        return new Census(all, shares).community(queues);
    }

    /** For a run that begins with a clean slate. */
    public Community withoutUsage() {
        return new Community(queues, settings, tree, List.of());
    }

    /** Empty when it is not set. */
    String text(Ref holder, String id) {
        return settings.getOrDefault(holder, Map.of()).getOrDefault(id, "");
    }

    double number(Ref holder, String id, double unset) {
        String text = text(holder, id);
        return text.isEmpty() ? unset : Double.parseDouble(text);
    }

    /** The highest priority among those of a kind, and at least 0. */
    double highest(String kind) {
        double highest = 0;
        for (Ref holder : settings.keySet()) {
            if (holder.kind().equals(kind)) {
                highest = Math.max(highest, priority(holder));
            }
        }
        return highest;
    }

    double priority(Ref holder) {
        return number(holder, CredentialSetting.PRIORITY.id(), 0);
    }
}
