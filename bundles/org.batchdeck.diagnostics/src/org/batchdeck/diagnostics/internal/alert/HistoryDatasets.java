package org.batchdeck.diagnostics.internal.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The alerts of a period: one by one, as events, and counted. They show what checks have found, and check nothing. */
public final class HistoryDatasets {
    private static final Parameter LEAST = new Parameter(
            "severity",
            "The least that counts.",
            "notice",
            Stream.of(Severity.values()).map(Severity::word).toList());
    private static final Parameter BY = new Parameter("by", "What a row is.", "rule", List.of("rule", "total"));

    private HistoryDatasets() {}

    /** The dataset {@code alert-history}. */
    @Component(service = Dataset.class)
    public static final class Past implements Dataset {
        public static final String ID = "alert-history";

        private final Alerts alerts;

        @Activate
        public Past(@Reference Alerts alerts) {
            this.alerts = alerts;
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "The alerts that were open at any time of a period, latest first.";
        }

        @Override
        public List<Preset> presets() {
            return List.of(
                    Preset.of("Summary", "id severity state summary first duration"),
                    Preset.of("Evidence", "id first subject evidence"),
                    Preset.of("Times", "id rule subject first last cleared duration ending"),
                    Preset.of("Handling", "id summary acknowledged by ticket note"));
        }

        @Override
        public Table read(Request request) {
            return Table.of(AlertFields.all(), alerts.history(request.onlyCluster(), request.period()))
                    .noting(request.onlyCluster().notices());
        }
    }

    /** The dataset {@code alert-timeline}. */
    @Component(service = Dataset.class)
    public static final class Timeline implements Dataset {
        public static final String ID = "alert-timeline";

        private final Alerts alerts;

        @Activate
        public Timeline(@Reference Alerts alerts) {
            this.alerts = alerts;
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "Each rise, acknowledgement and clearing of an alert in a period, oldest first.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(LEAST);
        }

        @Override
        public Table read(Request request) {
            return Table.of(
                            List.<Field<AlertEvent>>of(
                                    Field.of("id", "Id", Unit.TEXT, AlertEvent::id),
                                    Field.of("time", "Time", Unit.TIME, AlertEvent::time),
                                    Field.of(
                                            "event",
                                            "Event",
                                            Unit.TEXT,
                                            event -> Words.id((event.kind() == AlertEvent.Kind.CLEARED
                                                            ? Objects.requireNonNull(event.alert()
                                                                    .ending())
                                                            : event.kind())
                                                    .name())),
                                    Field.of(
                                            "severity",
                                            "Severity",
                                            Unit.STATE,
                                            event -> event.alert().worst()),
                                    Field.of(
                                            "summary",
                                            "Alert",
                                            Unit.TEXT,
                                            event -> event.alert().summary()),
                                    Field.of("detail", "Detail", Unit.TEXT, Timeline::detail)),
                            AlertEvent.of(severe(alerts, request), request.period()))
                    .noting(request.onlyCluster().notices());
        }

        private static String detail(AlertEvent event) {
            Alert alert = event.alert();
            return switch (event.kind()) {
                case ROSE -> alert.evidence();
                case CLEARED ->
                    "After "
                            + Durations.format(Duration.between(alert.first(), event.time())
                                    .toSeconds()) + ".";
                case ACKNOWLEDGED ->
                    Stream.ofNullable(alert.acknowledgement())
                            .flatMap(taken -> Stream.of(taken.by(), taken.ticket(), taken.note()))
                            .filter(words -> !words.isEmpty())
                            .collect(Collectors.joining("; "));
            };
        }
    }

    /** The dataset {@code alert-counts}. */
    @Component(service = Dataset.class)
    public static final class Counts implements Dataset {
        public static final String ID = "alert-counts";

        private final Alerts alerts;

        @Activate
        public Counts(@Reference Alerts alerts) {
            this.alerts = alerts;
        }

        @Override
        public String id() {
            return ID;
        }

        @Override
        public String description() {
            return "How many alerts were open in a period, and how long they took to acknowledge and to clear.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(BY, LEAST);
        }

        @Override
        public Table read(Request request) {
            List<Alert> all = severe(alerts, request);
            Map<String, List<Alert>> groups = BY.in(request).equals("total")
                    ? Map.of("All", all)
                    : all.stream().collect(Collectors.groupingBy(Alert::title, TreeMap::new, Collectors.toList()));
            return Table.of(
                            List.<Field<Map.Entry<String, List<Alert>>>>of(
                                    Field.of("rule", "Rule", Unit.TEXT, Map.Entry::getKey),
                                    Field.of(
                                            "alerts",
                                            "Alerts",
                                            Unit.COUNT,
                                            group -> group.getValue().size()),
                                    Field.of(
                                            "serious",
                                            "Serious or worse",
                                            Unit.COUNT,
                                            group -> group.getValue().stream()
                                                    .filter(alert ->
                                                            alert.worst().isAtLeast(Severity.SERIOUS))
                                                    .count()),
                                    Field.of(
                                            "open",
                                            "Still open",
                                            Unit.COUNT,
                                            group -> group.getValue().stream()
                                                    .filter(alert -> alert.cleared() == null)
                                                    .count()),
                                    Field.of(
                                            "to-acknowledge",
                                            "Mean to acknowledge",
                                            Unit.SECONDS,
                                            group -> mean(
                                                    group.getValue(),
                                                    alert -> Optional.ofNullable(alert.acknowledgement())
                                                            .map(Acknowledgement::time))),
                                    Field.of(
                                            "to-recover",
                                            "Mean to recover",
                                            Unit.SECONDS,
                                            group -> mean(
                                                    group.getValue(),
                                                    alert -> Optional.ofNullable(alert.cleared())
                                                            .filter(time ->
                                                                    alert.ending() == Alert.Ending.RECOVERED)))),
                            groups.entrySet().stream()
                                    .sorted(Comparator.comparingInt(
                                            group -> -group.getValue().size()))
                                    .toList())
                    .noting(request.onlyCluster().notices());
        }

        private static @Nullable Double mean(List<Alert> some, Function<Alert, Optional<Instant>> until) {
            List<Long> seconds = some.stream()
                    .flatMap(alert ->
                            until
                                    .apply(alert)
                                    .map(time -> Duration.between(alert.first(), time)
                                            .toSeconds())
                                    .stream())
                    .toList();
            return seconds.isEmpty() ? null : seconds.stream().collect(Collectors.averagingLong(one -> one));
        }
    }

    private static List<Alert> severe(Alerts alerts, Request request) {
        Severity least = Words.choose("severity", LEAST.in(request), Severity.class);
        return alerts.history(request.onlyCluster(), request.period()).stream()
                .filter(alert -> alert.worst().isAtLeast(least))
                .toList();
    }
}
