package org.batchdeck.statistics.internal.chart;

import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.Status;
import org.jspecify.annotations.Nullable;

/** The values of some metrics for each credential in each of some stretches of time. A null name is the unknown one. */
final class Readings {
    private static final int MOST_QUESTIONS = 200;

    private final List<Metric> metrics;
    private final List<Instant> edges;
    private final Map<@Nullable String, Map<Integer, double[]>> byName = new HashMap<>();

    /** Gives the store's answer for a period, as a whole (null) or in steps. */
    interface Source {
        Table answer(Period period, @Nullable Step every);
    }

    /** @param edges ascending; a stretch between equal edges is not recorded */
    Readings(List<Metric> metrics, List<Instant> edges) {
        this.metrics = metrics;
        this.edges = edges;
    }

    /** Asks once if the edges are the calendar's, or its steps can be summed; else once for each stretch. */
    Readings read(Source source, ZoneId zone) {
        List<Instant> distinct = edges.stream().distinct().toList();
        if (distinct.size() < 2) {
            return this;
        }
        Period whole = new Period(distinct.getFirst(), distinct.getLast());
        boolean summable = metrics.stream().allMatch(ChartSpec::addsOverTime);
        NavigableMap<Instant, Integer> starts = new TreeMap<>();
        IntStream.range(0, stretches())
                .filter(this::isRecorded)
                .forEach(stretch -> starts.put(edges.get(stretch), stretch));
        List<Instant> inner = distinct.subList(1, distinct.size() - 1);
        for (Step step : List.of(Step.values()).reversed()) {
            if (inner.stream()
                            .allMatch(edge ->
                                    step.startOf(edge.atZone(zone)).toInstant().equals(edge))
                    && (summable
                            || step.edges(distinct.getFirst(), distinct.getLast(), zone)
                                    .equals(distinct))) {
                Table answer = source.answer(whole, step);
                for (int row = 0; row < answer.size(); row++) {
                    Map.Entry<Instant, Integer> start =
                            starts.floorEntry((Instant) Objects.requireNonNull(answer.value(row, 0)));
                    add(answer, row, 1, start == null ? starts.firstEntry().getValue() : start.getValue());
                }
                return this;
            }
        }
        if (starts.size() > MOST_QUESTIONS) {
            throw Fault.badInput("With steps that are not the calendar's, this chart has at most " + MOST_QUESTIONS
                    + "; choose a longer step.");
        }
        starts.forEach((start, stretch) ->
                fill(source.answer(new Period(start, edges.get(stretch + 1)), null), stretch));
        return this;
    }

    /** Takes an answer with no steps as the values of one stretch. */
    Readings fill(Table answer, int stretch) {
        IntStream.range(0, answer.size()).forEach(row -> add(answer, row, 0, stretch));
        return this;
    }

    List<Instant> edges() {
        return edges;
    }

    int stretches() {
        return edges.size() - 1;
    }

    boolean isRecorded(int stretch) {
        return edges.get(stretch).isBefore(edges.get(stretch + 1));
    }

    /** Those that have a value. */
    Set<@Nullable String> names() {
        return byName.keySet();
    }

    /** NaN is unknown. */
    double value(@Nullable String name, int metric, int stretch) {
        double[] values = byName.getOrDefault(name, Map.of()).get(stretch);
        return values != null ? values[metric] : idle(metric, stretch);
    }

    /** Over all stretches; NaN if there is nothing known to sum. */
    double total(@Nullable String name, int metric) {
        return byName.getOrDefault(name, Map.of()).values().stream()
                .mapToDouble(values -> values[metric])
                .reduce(Double.NaN, ChartRow::sum);
    }

    /** For each stretch, the known values that these have there, combined; as for someone idle where they have none. */
    double[] combined(Predicate<@Nullable String> chosen, int metric, DoubleBinaryOperator combine) {
        Map<Integer, Double> found = new HashMap<>();
        byName.forEach((name, stretches) -> {
            if (chosen.test(name)) {
                stretches.forEach((stretch, values) -> found.merge(
                        stretch,
                        values[metric],
                        (a, b) -> a.isNaN() ? b : b.isNaN() ? a : Double.valueOf(combine.applyAsDouble(a, b))));
            }
        });
        return IntStream.range(0, stretches())
                .mapToDouble(stretch -> found.getOrDefault(stretch, idle(metric, stretch)))
                .toArray();
    }

    /** For each stretch, how many have jobs there that all lack the value. */
    int[] unknown(int metric) {
        int[] counts = new int[stretches()];
        byName.values()
                .forEach(stretches -> stretches.forEach(
                        (stretch, values) -> counts[stretch] += Double.isNaN(values[metric]) ? 1 : 0));
        return counts;
    }

    private double idle(int metric, int stretch) {
        return isRecorded(stretch) && ChartSpec.isAmount(metrics.get(metric)) ? 0 : Double.NaN;
    }

    private void add(Table answer, int row, int keyColumn, int stretch) {
        int first = answer.columns().size() - metrics.size();
        Object key = keyColumn < first ? answer.value(row, keyColumn) : null;
        double[] values = IntStream.range(0, metrics.size())
                .mapToDouble(metric ->
                        answer.value(row, first + metric) instanceof Number number ? number.doubleValue() : Double.NaN)
                .toArray();
        byName.computeIfAbsent(nameOf(key), name -> new HashMap<>())
                .merge(
                        stretch,
                        values,
                        (a, b) -> IntStream.range(0, a.length)
                                .mapToDouble(metric -> ChartRow.sum(a[metric], b[metric]))
                                .toArray());
    }

    static @Nullable String nameOf(@Nullable Object key) {
        return key instanceof Status status ? status.word() : (String) key;
    }
}
