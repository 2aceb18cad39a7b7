package org.batchdeck.resources.internal.inventory;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code downtime}. */
@Component
public final class DowntimeDataset implements Dataset {
    private static final Parameter BY = new Parameter(
            "by",
            "What a row stands for; with day, one cause on one day.",
            "cause",
            List.of("cause", "reason", "node", "outage", "day", "total"));
    private static final Parameter LIMIT =
            new Parameter("limit", "How many of the largest rows.", "all", List.of("all", "10", "25", "100"));

    private final Recordings recordings;
    private final Collector collector;
    private final History history;

    /** @param key tells the rows apart */
    record Row(String key, List<Downtime.Outage> outages, double observedNodeHours) {
        double hours() {
            return outages.stream().mapToDouble(Downtime.Outage::hours).sum();
        }

        Stream<Period> times() {
            return outages.stream().flatMap(outage -> outage.observed().stream());
        }

        List<String> distinct(Function<Downtime.Outage, @Nullable String> of) {
            return outages.stream()
                    .flatMap(outage -> Stream.ofNullable(of.apply(outage)))
                    .distinct()
                    .sorted(NaturalOrder::compare)
                    .toList();
        }
    }

    record Point(Instant day, Downtime.Cause cause, double hours) {}

    @Activate
    public DowntimeDataset(
            @Reference Recordings recordings, @Reference Collector collector, @Reference History history) {
        this.history = history;
        this.recordings = recordings;
        this.collector = collector;
    }

    @Override
    public String id() {
        return "downtime";
    }

    @Override
    public String description() {
        return "The time that nodes were out of service, from their drain or failure to their return.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(BY, LIMIT);
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        String by = BY.in(request);
        collector.catchUp(cluster);
        Optional<Period> asked = recordings
                .extent(cluster.name())
                .flatMap(extent -> new Period(
                                request.period().from() == null ? extent.first() : Instant.EPOCH, Instant.now())
                        .overlap(request.period()));
        List<Period> known = asked.map(time -> recordings.known(
                        cluster.name(),
                        Part.NODES.name(),
                        Objects.requireNonNull(time.from()),
                        Objects.requireNonNull(time.to())))
                .orElse(List.of());
        Function<Part<?>, List<Recordings.Change>> changes = part -> recordings.changes(
                cluster.name(),
                part.name(),
                List.of(),
                new Period(null, request.period().to()),
                Integer.MAX_VALUE);
        Downtime downtime = Downtime.of(changes.apply(Part.NODES), changes.apply(Part.RESERVATIONS), known);
        double unseen = asked.map(time -> 1 - Downtime.hoursIn(known) / Downtime.hoursIn(List.of(time)))
                .orElse(1.0);
        Table table = (by.equals("day") ? byDay(downtime, request.zone()) : grouped(downtime, by, request))
                .noting(cluster.notices());
        if (request.period().from() == null && !known.isEmpty()) {
            table = table.noting(List.of(new Notice(
                    Notice.Kind.PARTIAL,
                    "The nodes are recorded since "
                            + Unit.TIME.format(known.getFirst().from(), request.zone()) + ".")));
        }
        return unseen < 0.001
                ? table
                : table.noting(List.of(new Notice(
                        Notice.Kind.PARTIAL,
                        "The nodes were not recorded for " + Unit.RATIO.format(unseen, request.zone())
                                + " of the period, which counts neither as up nor as down.")));
    }

    private Table grouped(Downtime downtime, String by, Request request) {
        String limit = LIMIT.in(request);
        Map<String, List<Downtime.Outage>> groups = new HashMap<>(
                by.equals("total") && !downtime.known().isEmpty() ? Map.of("All", new ArrayList<>()) : Map.of());
        for (Downtime.Outage outage : downtime.outages()) {
            String key = switch (by) {
                case "cause" -> outage.cause().word();
                case "reason" -> Objects.requireNonNullElse(outage.reason(), "(none given)");
                case "node" -> outage.node();
                case "outage" ->
                    outage.node() + " " + outage.observed().getFirst().from();
                default -> "All";
            };
            groups.computeIfAbsent(key, any -> new ArrayList<>()).add(outage);
        }
        List<Row> rows = groups.entrySet().stream()
                .map(entry -> new Row(entry.getKey(), entry.getValue(), downtime.nodeHours()))
                .sorted(Comparator.comparingDouble(Row::hours).reversed().thenComparing(Row::key))
                .limit(limit.equals("all") ? Long.MAX_VALUE : Long.parseLong(limit))
                .toList();
        List<Field<Row>> fields = new ArrayList<>(List.of(
                Field.of(by, Character.toUpperCase(by.charAt(0)) + by.substring(1), Unit.TEXT, Row::key),
                Field.of("outages", "Outages", Unit.COUNT, row -> row.outages().size()),
                Field.<Row>of(
                                "nodes",
                                "Nodes",
                                Unit.COUNT,
                                row -> row.distinct(Downtime.Outage::node).size())
                        .notAdditive(),
                Field.of("node-hours", "Node-hours out", Unit.HOURS, Row::hours),
                Field.of(
                        "core-hours",
                        "Core-hours out",
                        Unit.HOURS,
                        row -> Totals.sum(
                                row.outages(),
                                outage -> outage.cores() instanceof Integer cores ? cores * outage.hours() : null)),
                Field.of(
                        "share",
                        "Of all node time",
                        Unit.RATIO,
                        row -> Totals.ratio(row.hours(), row.observedNodeHours())),
                Field.<Row>of(
                                "mean",
                                "Mean outage",
                                Unit.SECONDS,
                                row -> Totals.ratio(
                                        row.hours() * 3600, row.outages().size()))
                        .notAdditive(),
                Field.of(
                        "first",
                        "First",
                        Unit.TIME,
                        row -> row.times()
                                .map(Period::from)
                                .min(Comparator.naturalOrder())
                                .orElse(null)),
                Field.of(
                        "last",
                        "Last",
                        Unit.TIME,
                        row -> row.times()
                                .map(Period::to)
                                .max(Comparator.naturalOrder())
                                .orElse(null)),
                Field.of(
                        "causes",
                        "Causes",
                        Unit.LIST,
                        row -> row.distinct(outage -> outage.cause().word())),
                Field.of("reasons", "Reasons", Unit.LIST, row -> row.distinct(Downtime.Outage::reason))));
        if (by.equals("total")) {
            Table metric = history.answer(
                    request.clusters(),
                    new Question(List.of(Metric.AVAILABILITY), List.of(), null, request.period(), request.zone()));
            fields.add(new Field<>(metric.columns().getFirst(), row -> metric.value(0, 0)));
        }
        return Table.of(fields, rows);
    }

    /** In the columns that a report's chart takes. A day that was not observed has no rows. */
    private static Table byDay(Downtime downtime, ZoneId zone) {
        List<Downtime.Cause> causes = downtime.outages().stream()
                .map(Downtime.Outage::cause)
                .distinct()
                .sorted()
                .toList();
        Map<Instant, Map<Downtime.Cause, Double>> days = new TreeMap<>();
        downtime.known()
                .forEach(time -> eachDay(
                        time, zone, (day, hours) -> days.putIfAbsent(day, new EnumMap<>(Downtime.Cause.class))));
        downtime.outages()
                .forEach(outage -> outage.observed()
                        .forEach(time -> eachDay(
                                time,
                                zone,
                                (day, hours) -> Objects.requireNonNull(days.get(day))
                                        .merge(outage.cause(), hours, Double::sum))));
        List<Point> points = new ArrayList<>();
        days.forEach((day, hours) ->
                causes.forEach(cause -> points.add(new Point(day, cause, hours.getOrDefault(cause, 0.0)))));
        return Table.of(
                List.of(
                        Field.of("period", "Day", Unit.TIME, Point::day),
                        Field.of(
                                "series",
                                "Cause",
                                Unit.TEXT,
                                point -> point.cause().word()),
                        Field.of("value", "Node-hours out", Unit.HOURS, Point::hours),
                        Field.of("step", "Step", Unit.TEXT, point -> "day")),
                points);
    }

    private static void eachDay(Period time, ZoneId zone, BiConsumer<Instant, Double> hours) {
        for (LocalDate day = LocalDate.ofInstant(Objects.requireNonNull(time.from()), zone); ; day = day.plusDays(1)) {
            Instant start = day.atStartOfDay(zone).toInstant();
            List<Period> part = Downtime.within(
                    List.of(time),
                    new Period(start, day.plusDays(1).atStartOfDay(zone).toInstant()));
            if (part.isEmpty()) {
                return;
            }
            hours.accept(start, Downtime.hoursIn(part));
        }
    }
}
