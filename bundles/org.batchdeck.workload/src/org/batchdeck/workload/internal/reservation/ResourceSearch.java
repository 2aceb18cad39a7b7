package org.batchdeck.workload.internal.reservation;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Moments;
import org.batchdeck.connector.text.Words;
import org.batchdeck.workload.internal.vacancy.Need;
import org.batchdeck.workload.internal.vacancy.Vacancies;
import org.batchdeck.workload.internal.vacancy.Vacancy;

/** Looks for free resources for a reservation, and says what is in its way. */
public final class ResourceSearch {

    private static final int HOSTS_SHOWN = 120;

    private ResourceSearch() {}

    /**
     * @param wish perhaps incomplete
     * @param own the reservations that are being changed, and so are not in the way
     */
    public static List<String> sentences(Wish wish, Set<String> own, Snapshot cluster, ZonedDateTime now) {
        Settings<ReservationSetting> settings = wish.settings();
        if (settings.has(ReservationSetting.DURATION) == settings.is(ReservationSetting.ENDLESS)) {
            throw Fault.badInput("To find resources, give either a duration or no end.");
        }
        Instant from = settings.time(ReservationSetting.START)
                .filter(now.toInstant()::isBefore)
                .orElse(now.toInstant().truncatedTo(ChronoUnit.SECONDS));
        Wish named = wish.with(ReservationSetting.START, from.toString())
                .with(
                        ReservationSetting.NAME,
                        settings.text(ReservationSetting.NAME).orElse("(new)"));
        List<Settings<ReservationSetting>> bookings =
                wish.recurs() ? Series.of(named, now.getZone()).bookings(true, from) : List.of(named.settings());
        Instant start = ReservationSlot.of(bookings.getFirst()).start();
        Snapshot others = cluster.with(
                Part.RESERVATIONS,
                Reading.of(
                        cluster.get(Part.RESERVATIONS).stream()
                                .filter(one -> !own.contains(one.id()))
                                .toList(),
                        now.toInstant()));
        List<String> sentences = new ArrayList<>();
        sentences.add(
                switch (Vacancies.of(others, now).earliest(need(settings, cluster), start)) {
                    case Vacancy.Found found ->
                        (found.start().isAfter(start)
                                        ? "Not free at that time. The earliest start is "
                                                + Moments.exactly(found.start(), now.getZone()) + ", on "
                                        : "Free at that time: ")
                                + listed(found.hosts()) + ".";
                    case Vacancy.Unknown unknown -> "No free time was found. " + unknown.why();
                });
        List<String> collisions = bookings.stream()
                .flatMap(booking -> ReservationAction.create(booking).warnings(others).stream())
                .toList();
        sentences.addAll(
                collisions.isEmpty() ? List.of("It collides with no running job and no reservation.") : collisions);
        sentences.add("Running jobs are taken to last until their limits. Waiting jobs give way to a reservation.");
        return sentences;
    }

    private static Need need(Settings<ReservationSetting> settings, Snapshot cluster) {
        Need need = Need.lasting(settings.number(ReservationSetting.DURATION).orElse(null))
                .features(settings.list(ReservationSetting.FEATURES))
                .queues(settings.list(ReservationSetting.QUEUE))
                .hosts(HostList.expand(settings.text(ReservationSetting.HOSTS).orElse("")))
                .nodes(count(settings, ReservationSetting.NODES, 0));
        if (settings.has(ReservationSetting.TASKS)) {
            return need.tasks(
                    count(settings, ReservationSetting.TASKS, 0),
                    new Need.Task(
                            count(settings, ReservationSetting.TASK_CORES, 1),
                            settings.number(ReservationSetting.TASK_MEMORY).orElse(0L)));
        }
        if (need.nodes() > 0 || !need.hosts().isEmpty()) {
            return need.wholeNodes();
        }
        String queue = settings.text(ReservationSetting.QUEUE).orElseThrow(() -> Fault.badInput(Planner.NO_EXTENT));
        return need.wholeNodes().nodes((int) cluster.get(Part.NODES).stream()
                .filter(node -> node.queues().contains(queue))
                .count());
    }

    private static int count(Settings<ReservationSetting> settings, ReservationSetting setting, long fallback) {
        return settings.number(setting).orElse(fallback).intValue();
    }

    private static String listed(List<String> hosts) {
        String list = HostList.compress(hosts);
        return Words.count(hosts.size(), "node") + " (" + (list.length() > HOSTS_SHOWN ? Words.some(hosts) : list)
                + ")";
    }
}
