package org.batchdeck.policies.internal.priority;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** Ranks a queue under other weights and caps. The terms' values are laid out once, so that each key stroke is quick. */
public final class Reranker {
    private static final double NOISE = 1e-6;

    private final List<Waiter> queue;
    private final Weights present;
    private final Map<Sum, Map<Summand, double[]>> values = new LinkedHashMap<>();

    /** For each job, the fraction of a point that the scheduler has cut off its total; null where it cuts none. */
    private final double @Nullable [] cut;

    private record Sum(String component, JobPriority.Weighing weighing) {}

    private record Summand(String name, JobPriority.Weighing weighing) {}

    /** @param queue by rank */
    public Reranker(List<Waiter> queue, Weights present) {
        this.queue = queue;
        this.present = present;
        cut = cutOff(queue);
        for (int at = 0; at < queue.size(); at++) {
            for (JobPriority.Term term : queue.get(at).priority().terms()) {
                values.computeIfAbsent(new Sum(term.component(), term.ofComponent()), key -> new LinkedHashMap<>())
                                .computeIfAbsent(new Summand(term.name(), term.own()), key -> new double[queue.size()])[
                                at] =
                        valueOf(term);
            }
        }
    }

    /**
     * Each job keeps the scheduler's total, plus what the edit adds to it; so whatever no term accounts for stays.
     *
     * @param edited in the settings' forms; an empty value unsets
     */
    public Reranking under(Map<String, String> edited) {
        Weights tried = present.with(edited);
        double[] totals = new double[queue.size()];
        Set<String> unweighed = new TreeSet<>(edited.keySet());
        Set<String> unknown = new LinkedHashSet<>();
        values.forEach((sum, summands) -> {
            List<String> ids = Stream.concat(
                            Stream.of(sum.weighing), summands.keySet().stream().map(Summand::weighing))
                    .flatMap(one -> Stream.of(one.weight(), one.cap()))
                    .filter(id -> id != null && edited.containsKey(id))
                    .toList();
            if (!ids.isEmpty()) {
                double[] before = points(sum, summands, present);
                double[] after = points(sum, summands, tried);
                ids.forEach(unweighed::remove);
                for (int at = 0; at < totals.length; at++) {
                    if (Double.isNaN(after[at] - before[at])) {
                        unknown.add(sum.component);
                    } else {
                        totals[at] += after[at] - before[at];
                    }
                }
            }
        });
        Arrays.setAll(totals, at -> totalOf(at, totals[at]));
        List<Integer> order = IntStream.range(0, totals.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(at -> -totals[at])
                        .thenComparing(at -> queue.get(at).id(), NaturalOrder::compare))
                .toList();
        return new Reranking(
                IntStream.range(0, totals.length)
                        .mapToObj(place ->
                                new Reranking.Move(queue.get(order.get(place)), place + 1, totals[order.get(place)]))
                        .toList(),
                List.copyOf(unweighed),
                List.copyOf(unknown));
    }

    private double totalOf(int at, double added) {
        double total = queue.get(at).priority().total() + added;
        return cut == null || added == 0 ? total + 0.0 : Math.floor(total + cut[at] + NOISE);
    }

    /** Without this, jobs that an edit makes equal would be ordered by what was lost in rounding. */
    private static double @Nullable [] cutOff(List<Waiter> queue) {
        double[] rests = queue.stream()
                .map(Waiter::priority)
                .mapToDouble(one -> one.terms().stream()
                                .mapToDouble(JobPriority.Term::points)
                                .sum()
                        - one.total())
                .map(rest -> Math.abs(rest) < 1 ? rest : 0)
                .toArray();
        return Points.areWhole(queue) && Arrays.stream(rests).anyMatch(rest -> Math.abs(rest) > NOISE) ? rests : null;
    }

    /** One that the scheduler does not say follows from its points, unless it has no weight; then it is NaN. */
    private double valueOf(JobPriority.Term term) {
        if (term.value() instanceof Double value) {
            return value;
        }
        double weight = present.weight(term.own()) * present.weight(term.ofComponent());
        return weight == 0 ? Double.NaN : term.points() / weight;
    }

    private double[] points(Sum sum, Map<Summand, double[]> summands, Weights weights) {
        double[] points = new double[queue.size()];
        double outer = weights.weight(sum.weighing);
        if (outer != 0) {
            summands.forEach((summand, each) -> {
                double weight = weights.weight(summand.weighing);
                double cap = weights.cap(summand.weighing);
                for (int at = 0; weight != 0 && at < points.length; at++) {
                    points[at] += weight * Math.min(cap, each[at]);
                }
            });
            double cap = weights.cap(sum.weighing);
            Arrays.setAll(points, at -> outer * Math.min(cap, points[at]));
        }
        return points;
    }
}
