package org.batchdeck.resources.internal.distribution;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code node-distribution-history}. */
@Component(service = Dataset.class)
public final class DistributionHistoryDataset implements Dataset {
    public static final String ID = "node-distribution-history";

    private static final List<Column> VALUES = Stream.concat(
                    IntStream.range(0, Distribution.BUCKETS)
                            .mapToObj(bucket -> new Column("p" + bucket, Distribution.label(bucket), Unit.NUMBER)),
                    Stream.of(
                            new Column(DistributionDataset.UNKNOWN, "Unknown", Unit.NUMBER),
                            new Column(DistributionDataset.DEVIATION, "Standard deviation", Unit.NUMBER),
                            new Column(Stranding.COLUMN, "Stranded cores", Unit.NUMBER)))
            .toList();

    private final Samples samples;

    private record Row(Instant from, Instant to, Measure measure, Map<String, Double> gauges) {}

    @Activate
    public DistributionHistoryDataset(@Reference Samples samples) {
        this.samples = samples;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The utilization distribution over time, as means over each step.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Window.STEP);
    }

    @Override
    public Table read(Request request) {
        List<String> gauges = Stream.of(Measure.values())
                .flatMap(measure -> VALUES.stream().map(column -> DistributionSampler.gauge(measure, column.id())))
                .distinct()
                .toList();
        Samples.Answer answer = samples.read(request, Scope.CLUSTER, List.of(), gauges, Window.STEP.in(request));
        Map<Instant, List<Recordings.Point>> steps = answer.points().stream()
                .collect(Collectors.groupingBy(Recordings.Point::from, TreeMap::new, Collectors.toList()));
        List<Row> rows = new ArrayList<>();
        steps.forEach((from, points) -> {
            Map<String, Double> means =
                    points.stream().collect(Collectors.toMap(Recordings.Point::gauge, Recordings.Point::mean));
            Stream.of(Measure.values())
                    .forEach(measure -> rows.add(new Row(from, points.getFirst().to(), measure, means)));
        });
        List<Field<Row>> fields = new ArrayList<>(List.of(
                Field.of("from", "From", Unit.TIME, Row::from),
                Field.of("to", "To", Unit.TIME, Row::to),
                Field.of("measure", "Measure", Unit.TEXT, row -> row.measure.id())));
        VALUES.forEach(column -> fields.add(
                new Field<>(column, row -> row.gauges.get(DistributionSampler.gauge(row.measure, column.id())))));
        return Table.of(fields, rows).noting(answer.notices());
    }
}
