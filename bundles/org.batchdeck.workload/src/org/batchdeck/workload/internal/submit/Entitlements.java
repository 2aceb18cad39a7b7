package org.batchdeck.workload.internal.submit;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/** What one user may choose for a job. */
public final class Entitlements {
    /** The settings that it has choices for. */
    public static final Set<JobSetting> SETTINGS =
            Set.of(JobSetting.QUEUE, JobSetting.RESERVATION, JobSetting.GROUP, JobSetting.ACCOUNT, JobSetting.QOS);

    private Entitlements() {}

    /**
     * Asks the scheduler. Where it cannot tell, nothing is offered, but for the queues that are open.
     *
     * @param user empty for the one who is logged in
     */
    public static Map<JobSetting, List<String>> of(Cluster cluster, String user) {
        Snapshot snapshot = cluster.snapshot(Set.of(Part.IDENTITY, Part.QUEUES, Part.RESERVATIONS));
        return of(
                user.isEmpty() ? snapshot.get(Part.IDENTITY) : cluster.session().identityOf(user), snapshot);
    }

    static Map<JobSetting, List<String>> of(Identity who, Snapshot snapshot) {
        List<String> queues = snapshot.find(Part.QUEUES).orElse(List.of()).stream()
                .filter(queue -> queue.state() != QueueState.DRAINING && queue.state() != QueueState.CLOSED)
                .map(Queue::name)
                .filter(name -> who.queues() == null || who.queues().contains(name))
                .toList();
        List<String> reservations = snapshot.find(Part.RESERVATIONS).orElse(List.of()).stream()
                .filter(reservation ->
                        reservation.state() != ReservationState.ENDED && admits(reservation.settings(), who))
                .map(Reservation::id)
                .toList();
        return Map.of(
                JobSetting.QUEUE,
                queues,
                JobSetting.RESERVATION,
                reservations,
                JobSetting.GROUP,
                known(who.groups()),
                JobSetting.ACCOUNT,
                known(who.accounts()),
                JobSetting.QOS,
                known(who.qos()));
    }

    /** Users and groups together name people; a job must be on that list and on each other that is given. */
    private static boolean admits(Settings<ReservationSetting> access, Identity who) {
        boolean person = access.list(ReservationSetting.USERS).contains(who.user())
                || (access.has(ReservationSetting.GROUPS)
                        ? allows(access.list(ReservationSetting.GROUPS), who.groups())
                        : !access.has(ReservationSetting.USERS));
        return person
                && allows(access.list(ReservationSetting.ACCOUNTS), who.accounts())
                && allows(access.list(ReservationSetting.QOS), who.qos())
                && allows(access.list(ReservationSetting.QUEUES), who.queues());
    }

    private static boolean allows(List<String> listed, @Nullable List<String> held) {
        return listed.isEmpty() || !Collections.disjoint(listed, known(held));
    }

    private static List<String> known(@Nullable List<String> names) {
        return Objects.requireNonNullElse(names, List.of());
    }
}
