package org.batchdeck.statistics.internal.graph;

import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.sampling.Gauge;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code node-metrics}: one gauge, summed up for each host, so that a filter can find those worth a look. */
@Component
public final class NodeMetricsDataset implements Dataset {
    public static final String ID = "node-metrics";

    public static final Parameter METRIC = new Parameter(
            "metric",
            "The gauge.",
            Gauge.LOAD.id(),
            Gauge.OF_HOSTS.stream().map(Gauge::id).toList());
    public static final Parameter ORDER = new Parameter(
            "order",
            "What comes first.",
            "highest-mean",
            List.of("highest-mean", "lowest-mean", "highest-value", "name"));

    private final Samples samples;

    @Activate
    public NodeMetricsDataset(@Reference Samples samples) {
        this.samples = samples;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each host's minimum, mean and maximum of one gauge over a period; hosts on which it was not measured are left out.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(METRIC, ORDER);
    }

    @Override
    public Table read(Request request) {
        Gauge gauge = Words.choose("metric", METRIC.in(request), Gauge.class);
        Comparator<Point> order = switch (ORDER.in(request)) {
            case "highest-mean" -> Comparator.comparingDouble(Point::mean).reversed();
            case "lowest-mean" -> Comparator.comparingDouble(Point::mean);
            case "highest-value" -> Comparator.comparingDouble(Point::max).reversed();
            default -> Comparator.comparing(Point::subject, NaturalOrder::compare);
        };
        Samples.Answer answer = samples.read(request, Scope.HOST, List.of(), List.of(gauge.id()), Window.WHOLE);
        List<Field<Point>> fields = List.of(
                Field.<Point>of("name", "Node", Unit.TEXT, Point::subject).leadingTo("nodes", "name"),
                Field.<Point>of("min", "Minimum", gauge.unit(), Point::min).notAdditive(),
                Field.<Point>of("mean", "Mean", gauge.unit(), Point::mean).notAdditive(),
                Field.<Point>of("max", "Maximum", gauge.unit(), Point::max).notAdditive());
        return Table.of(fields, answer.points().stream().sorted(order).toList()).noting(answer.notices());
    }
}
