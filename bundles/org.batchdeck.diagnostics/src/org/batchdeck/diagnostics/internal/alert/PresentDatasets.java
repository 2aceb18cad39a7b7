package org.batchdeck.diagnostics.internal.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.rule.Finding.Severity;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The silences, and the tables of the daily digest. */
public final class PresentDatasets {
    private static final Duration DAY = Duration.ofDays(1);

    private PresentDatasets() {}

    /** The dataset {@code alert-silences}. */
    @Component(service = Dataset.class)
    public static final class Silences implements Dataset {
        public static final String ID = "alert-silences";

        private final Alerts alerts;

        @Activate
        public Silences(@Reference Alerts alerts) {
            this.alerts = alerts;
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "The silences that hold now or are to come.";
        }

        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.SCHEDULER);
        }

        @Override
        public Table read(Request request) {
            Instant now = Instant.now();
            return Table.of(
                            List.<Field<Silence>>of(
                                    Field.of("id", "Silence", Unit.TEXT, Silence::id),
                                    Field.of("covers", "Covers", Unit.TEXT, Silence::covers),
                                    Field.of("from", "From", Unit.TIME, Silence::from),
                                    Field.of("until", "Until", Unit.TIME, Silence::until),
                                    Field.of(
                                            "window",
                                            "Maintenance",
                                            Unit.TEXT,
                                            one -> one.window().isEmpty() ? null : one.window()),
                                    Field.of("by", "By", Unit.TEXT, Silence::by),
                                    Field.of(
                                            "note",
                                            "Note",
                                            Unit.TEXT,
                                            one -> one.note().isEmpty() ? null : one.note())),
                            alerts.decisions(request.onlyCluster()).read().silences().values().stream()
                                    .filter(one -> one.until().isAfter(now))
                                    .sorted(Comparator.comparing(Silence::from))
                                    .toList())
                    .noting(request.onlyCluster().notices());
        }
    }

    /** The dataset {@code alerts-cleared}. */
    @Component(service = Dataset.class)
    public static final class Cleared implements Dataset {
        public static final String ID = "alerts-cleared";

        private final Alerts alerts;

        @Activate
        public Cleared(@Reference Alerts alerts) {
            this.alerts = alerts;
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "The alerts that have cleared in the last 24 hours.";
        }

        @Override
        public Set<Part<?>> parts() {
            return alerts.parts();
        }

        @Override
        public Table read(Request request) {
            return Table.of(
                            AlertFields.all(),
                            lastDay(alerts, request.onlyCluster(), AlertEvent.Kind.CLEARED)
                                    .reversed())
                    .noting(request.onlyCluster().notices());
        }
    }

    /** The dataset {@code alert-digest}. */
    @Component(service = Dataset.class)
    public static final class Digest implements Dataset {
        public static final String ID = "alert-digest";

        private final Alerts alerts;

        @Activate
        public Digest(@Reference Alerts alerts) {
            this.alerts = alerts;
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "One row: the alerts that are open now, and how many rose and cleared in the last 24 hours.";
        }

        @Override
        public Set<Part<?>> parts() {
            return alerts.parts();
        }

        @Override
        public Table read(Request request) {
            Cluster cluster = request.onlyCluster();
            List<Alert> open = alerts.openIn(alerts.check(cluster), cluster);
            return Table.ofValues(
                            List.of(
                                    new Column("alerts", "Alerts now", Unit.COUNT),
                                    new Column("serious", "Serious or worse", Unit.COUNT),
                                    new Column("unhandled", "Not taken on", Unit.COUNT),
                                    new Column("rose", "New in 24 h", Unit.COUNT),
                                    new Column("cleared", "Cleared in 24 h", Unit.COUNT)),
                            List.of(List.<@Nullable Object>of(
                                    open.size(),
                                    open.stream()
                                            .filter(alert -> alert.severity().isAtLeast(Severity.SERIOUS))
                                            .count(),
                                    open.stream()
                                            .filter(alert -> alert.state() == Alert.State.OPEN)
                                            .count(),
                                    lastDay(alerts, cluster, AlertEvent.Kind.ROSE)
                                            .size(),
                                    lastDay(alerts, cluster, AlertEvent.Kind.CLEARED)
                                            .size())))
                    .noting(cluster.notices());
        }
    }

    private static List<Alert> lastDay(Alerts alerts, Cluster cluster, AlertEvent.Kind kind) {
        Optional<Instant> past = Frozen.timeOf(cluster);
        return alerts.events(cluster, new Period(past.orElseGet(Instant::now).minus(DAY), past.orElse(null))).stream()
                .filter(event -> event.kind() == kind)
                .map(AlertEvent::alert)
                .toList();
    }
}
