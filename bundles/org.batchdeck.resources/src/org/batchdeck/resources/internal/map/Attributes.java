package org.batchdeck.resources.internal.map;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Finds an attribute by its id: a column of the survey, or {@code mean-} and a recorded metric.
 *
 * @param over how far the means reach back from the moment that the cluster shows
 */
public record Attributes(Datasets datasets, Request request, Survey survey, Duration over) {
    private static final String MEAN = "mean-";
    private static final String METRICS = "node-metrics";
    private static final String METRIC = "metric";

    /** The ids of the means; none without the Statistics area. */
    public static List<String> recorded(Datasets datasets) {
        return datasets.find(METRICS).stream()
                .flatMap(dataset -> dataset.parameters().stream())
                .filter(parameter -> parameter.id().equals(METRIC))
                .flatMap(parameter -> parameter.choices().stream())
                .map(id -> MEAN + id)
                .toList();
    }

    /** Such as "Mean CPU utilization". */
    public static String labelOf(String recordedId) {
        return "Mean "
                + recordedId
                        .substring(MEAN.length())
                        .replace('-', ' ')
                        .replace("cpu", "CPU")
                        .replace("gpu", "GPU")
                        .replaceFirst("^io$", "I/O");
    }

    public List<String> ids() {
        return Stream.of(
                        survey.rows().columns().stream().map(Column::id).toList(),
                        List.of(Attribute.MEAN_LOAD),
                        recorded(datasets))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** @throws Fault listing the ids, when it is none of them */
    public Attribute get(String wanted) {
        String id = Words.choose("attribute", wanted, ids(), known -> known);
        Table rows = survey.rows();
        if (rows.columns().stream().noneMatch(column -> column.id().equals(id))) {
            return id.equals(Attribute.MEAN_LOAD) ? meanLoad() : mean(id);
        }
        int column = rows.indexOf(id);
        return new Attribute(rows.columns().get(column), each(node -> rows.value(node, column)), List.of());
    }

    private Attribute meanLoad() {
        Attribute load = mean(MEAN + "load");
        return new Attribute(
                new Column(Attribute.MEAN_LOAD, labelOf(Attribute.MEAN_LOAD), Unit.RATIO),
                each(node -> Totals.ratio((Number) load.values().get(node), survey.cores(node))),
                load.notices());
    }

    private Attribute mean(String id) {
        Dataset metrics = datasets.find(METRICS).orElse(null);
        if (metrics == null) {
            return new Attribute(
                    new Column(id, labelOf(id), Unit.NUMBER),
                    each(node -> null),
                    List.of(new Notice(
                            Notice.Kind.PARTIAL, "Means over time need the Statistics area, which is not installed.")));
        }
        Instant moment = Frozen.timeOf(request.onlyCluster()).orElse(null);
        Period period =
                new Period(Objects.requireNonNullElseGet(moment, Instant::now).minus(over), moment);
        Table means = metrics.read(
                new Request(request.clusters(), period, request.zone(), Map.of(METRIC, id.substring(MEAN.length()))));
        int mean = means.indexOf("mean");
        Map<@Nullable Object, @Nullable Object> byName = new HashMap<>();
        IntStream.range(0, means.size()).forEach(row -> byName.put(means.value(row, 0), means.value(row, mean)));
        return new Attribute(
                new Column(id, labelOf(id), means.columns().get(mean).unit()),
                each(node -> byName.get(survey.name(node))),
                means.notices());
    }

    private List<@Nullable Object> each(Field.Getter<Integer> value) {
        List<@Nullable Object> values = new ArrayList<>();
        IntStream.range(0, survey.size()).forEach(node -> values.add(value.get(node)));
        return values;
    }
}
