package org.batchdeck.diagnostics.internal.health;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Vitals;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code scheduler-health-series}. */
@Component(service = Dataset.class)
public final class TrendDataset implements Dataset {
    public static final String ID = "scheduler-health-series";
    public static final Parameter CHART = new Parameter(
            "chart",
            "Which figures.",
            Trend.DEPTH.id(),
            Stream.of(Trend.values()).map(Trend::id).toList());

    private static final int BUSIEST = 6;

    private final Samples samples;

    @Activate
    public TrendDataset(@Reference Samples samples) {
        this.samples = samples;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The scheduler's health over time, as means. Of calls, the six busiest types or users.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(CHART, Window.STEP);
    }

    @Override
    public Table read(Request request) {
        Trend trend = Words.choose("chart", CHART.in(request), Trend.class);
        Map<String, String> names = trend.series();
        List<String> order = names.isEmpty()
                ? busiest(request, trend == Trend.CALLS_BY_TYPE ? Vitals.Calls.TYPE : Vitals.Calls.USER)
                : List.copyOf(names.keySet());
        Samples.Answer answer = names.isEmpty()
                ? samples.read(request, Scope.CALLS, order, List.of(HealthSampler.CALLS), Window.STEP.in(request))
                : samples.read(request, Scope.CLUSTER, List.of(), order, Window.STEP.in(request));
        Function<Point, String> key = names.isEmpty() ? Point::subject : Point::gauge;
        List<Field<Point>> fields = List.of(
                Field.of("from", "From", Unit.TIME, Point::from),
                Field.of("to", "To", Unit.TIME, Point::to),
                Field.of(
                        "series",
                        "Series",
                        Unit.TEXT,
                        point -> names.getOrDefault(
                                point.gauge(),
                                point.subject().substring(point.subject().indexOf(' ') + 1))),
                Field.of("value", trend.unit(), Unit.NUMBER, Point::mean),
                Field.of("peak", "Peak", Unit.NUMBER, Point::max));
        return Table.of(
                        fields,
                        answer.points().stream()
                                .filter(point -> order.contains(key.apply(point)))
                                .sorted(Comparator.comparingInt(point -> order.indexOf(key.apply(point))))
                                .toList())
                .noting(answer.notices());
    }

    private List<String> busiest(Request request, String kind) {
        return samples
                .read(request, Scope.CALLS, List.of(), List.of(HealthSampler.CALLS), Window.WHOLE)
                .points()
                .stream()
                .filter(point -> point.subject().startsWith(kind + " "))
                .sorted(Comparator.comparingDouble(Point::mean).reversed())
                .limit(BUSIEST)
                .map(Point::subject)
                .toList();
    }
}
