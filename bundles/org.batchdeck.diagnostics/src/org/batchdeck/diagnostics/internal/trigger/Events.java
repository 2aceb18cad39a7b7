package org.batchdeck.diagnostics.internal.trigger;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.diagnostics.internal.alert.AlertFields;
import org.batchdeck.diagnostics.internal.alert.Alerts;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Finds a trigger's events in the tables that people see, so that its filters and its data have their columns. */
@Component(service = Events.class)
public final class Events {
    private static final String FINISHED = "finished-jobs";
    private final Datasets datasets;
    private final Alerts alerts;

    @Activate
    public Events(@Reference Datasets datasets, @Reference Alerts alerts) {
        this.datasets = datasets;
        this.alerts = alerts;
    }

    /** Whether a trigger watches this row of the reservations. */
    public static boolean watches(Trigger trigger, Table reservation) {
        return trigger.on() == Trigger.On.RESERVATION
                && RowEvents.matching(trigger, reservation).size() > 0;
    }

    /**
     * Tries a trigger's filters, and says what to know of the result.
     *
     * @throws Fault as bad input, when one is wrong
     */
    Optional<String> check(Cluster cluster, Trigger trigger) {
        try {
            of(cluster, trigger, Instant.now(), new HashMap<>());
            return Optional.empty();
        } catch (Fault fault) {
            if (fault.isBadInput()) {
                throw fault;
            }
            return Optional.of("Its filters could not be tried. " + fault.sentence());
        }
    }

    /**
     * @param from what happened earlier need not be given
     * @param read the tables that other triggers have read in this round
     * @throws Fault when the present is not known
     */
    List<Event> of(Cluster cluster, Trigger trigger, Instant from, Map<Trigger.On, Table> read) {
        if (trigger.on() == Trigger.On.ALERT) {
            return RowEvents.of(trigger, Table.of(AlertFields.all(), alerts.history(cluster, new Period(from, null))));
        }
        List<Event> present = RowEvents.of(trigger, read.computeIfAbsent(trigger.on(), on -> switch (on) {
            case JOB -> fresh("jobs", cluster, Map.of());
            case NODE -> fresh("nodes", cluster, Map.of("active", "none"));
            case RESERVATION -> fresh("reservations", cluster, Map.of());
            default -> SchedulerRow.of(cluster);
        }));
        if (trigger.on() != Trigger.On.JOB
                || trigger.at() == Trigger.At.THRESHOLD
                || trigger.offset().isNegative()) {
            return present;
        }
        // A short job comes and goes between two looks, and Grid Engine lists none that has ended.
        Map<String, Event> byJob = new LinkedHashMap<>();
        Stream.concat(present.stream(), finished(cluster, trigger, from).stream())
                .forEach(event -> byJob.putIfAbsent(event.subject(), event));
        return List.copyOf(byJob.values());
    }

    private List<Event> finished(Cluster cluster, Trigger trigger, Instant from) {
        Table rows = datasets.read(
                FINISHED,
                new Request(List.of(cluster), new Period(from, null), ZoneOffset.UTC, Map.of("limit", "all")));
        try {
            return RowEvents.of(trigger, rows);
        } catch (Fault unknownColumn) {
            if (trigger.at() == Trigger.At.END || trigger.at() == Trigger.At.FAILURE) {
                throw unknownColumn;
            }
            // The filter names what only the queue knows, where these events show too.
            return List.of();
        }
    }

    private Table fresh(String id, Cluster cluster, Map<String, String> settings) {
        Table table = datasets.read(id, Request.of(cluster, ZoneOffset.UTC).with(settings));
        table.notices().stream()
                .filter(notice -> notice.kind() == Notice.Kind.STALE)
                .findFirst()
                .ifPresent(stale -> {
                    throw Fault.failed(stale.sentence());
                });
        return table;
    }
}
