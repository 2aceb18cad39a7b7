package org.batchdeck.policies.internal.trial;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.TrialSetting;
import org.batchdeck.simulator.trial.TrialSetup;

/** Runs every combination of some settings' values, and marks the best trade-offs. */
final class Sweep {
    static final int MOST_RUNS = 256;
    static final Parameter VARY =
            new Parameter("vary", "The settings to vary, as KEY=A,B,C;KEY=FROM..TO:STEP.", "", List.of());
    static final Parameter GOALS =
            new Parameter("goals", "The metrics that are traded off.", "wait-mean,utilization,fairness", List.of());

    private static final Pattern RANGE = Pattern.compile("([^:]+?)\\.\\.([^:]+)(?::(.+))?");
    private static final Set<ValueForm> NUMERIC = EnumSet.of(
            ValueForm.COUNT, ValueForm.WHOLE, ValueForm.INTEGER, ValueForm.DECIMAL, ValueForm.SIZE, ValueForm.DURATION);
    private static final int USUAL_STEPS = 4;

    /** @param values none for the current policy */
    record Row(int number, Map<String, String> values, Scores scores, boolean best) {}

    private Sweep() {}

    static Table table(Experiment experiment) {
        Map<String, String> varied = TrialOrder.pairs(VARY.in(experiment.request()));
        if (varied.isEmpty()) {
            throw Fault.badInput("Say what to vary, as with --set vary=backfill=none,first-fit.");
        }
        List<Yardstick> aims =
                Yardstick.ALL.stream().filter(it -> it.better() != 0).toList();
        List<Yardstick> goals = Words.items(GOALS.in(experiment.request())).stream()
                .map(id -> Words.choose("goal", id, aims, Yardstick::id))
                .toList();
        if (goals.isEmpty()) {
            throw Fault.badInput("A sweep needs at least one goal, such as wait-mean.");
        }
        List<Map<String, String>> points = new ArrayList<>(combinations(varied, experiment.keys()));
        List<TrialSetup> setups =
                new ArrayList<>(points.stream().map(experiment::edited).toList());
        points.addFirst(Map.of());
        setups.addFirst(experiment.current());
        List<Scores> scores = experiment.score(setups, false);
        List<Row> rows = IntStream.range(0, points.size())
                .mapToObj(at -> new Row(at, points.get(at), scores.get(at), isBest(scores.get(at), scores, goals)))
                .toList();
        List<Field<Row>> fields = new ArrayList<>(List.of(
                Field.<Row>of("run", "Run", Unit.COUNT, Row::number).notAdditive(),
                Field.of(
                        "settings",
                        "Settings",
                        Unit.TEXT,
                        row -> row.values.isEmpty() ? "current" : TrialOrder.text(row.values)),
                Field.of("best", "Best trade-off", Unit.FLAG, Row::best)));
        varied.keySet()
                .forEach(key -> fields.add(Field.of(
                        "set-" + key,
                        experiment.keys().setting(key).description().label(),
                        Unit.TEXT,
                        row -> row.values.get(key))));
        fields.addAll(Scores.fields(Row::scores));
        return Table.of(fields, rows).noting(scores.getFirst().notices());
    }

    /** On the Pareto front. A run that serves fewer jobs than another is never on it, however short its waits. */
    static boolean isBest(Scores run, List<Scores> all, List<Yardstick> goals) {
        ToLongFunction<Scores> unserved =
                it -> it.values().getOrDefault(Yardstick.UNSERVED, 0).longValue();
        long fewest = all.stream().mapToLong(unserved).min().orElse(0);
        return unserved.applyAsLong(run) == fewest
                && all.stream()
                        .filter(other -> unserved.applyAsLong(other) == fewest)
                        .noneMatch(other -> {
                            double[] gains = goals.stream()
                                    .mapToDouble(goal -> goal.better()
                                            * Objects.requireNonNullElse(
                                                    new Shift(run.of(goal), other.of(goal)).difference(), 0.0))
                                    .toArray();
                            // Sums that are taken in another order differ in their last digits.
                            return DoubleStream.of(gains).allMatch(gain -> gain > -1e-9)
                                    && DoubleStream.of(gains).anyMatch(gain -> gain > 1e-9);
                        });
    }

    static List<Map<String, String>> combinations(Map<String, String> varied, Keys keys) {
        List<Map<String, String>> points = List.of(Map.of());
        for (Map.Entry<String, String> axis : varied.entrySet()) {
            List<String> values =
                    values(keys.setting(axis.getKey()), axis.getValue().strip(), keys.now());
            requireFew((long) points.size() * values.size());
            points = points.stream()
                    .flatMap(point -> values.stream().map(value -> {
                        Map<String, String> next = new LinkedHashMap<>(point);
                        next.put(axis.getKey(), value);
                        return next;
                    }))
                    .toList();
        }
        return points;
    }

    /** Values that hold commas themselves are separated by bars. */
    private static List<String> values(Setting setting, String text, ZonedDateTime now) {
        Matcher range = RANGE.matcher(text);
        ValueForm form = setting.description().form();
        if (setting == TrialSetting.WARM_UP) {
            throw setting.refusal("All runs of a sweep share one workload, so this cannot vary.");
        }
        if (!range.matches() || !NUMERIC.contains(form)) {
            List<String> values = text.contains("|") ? List.of(text.split("\\|", -1)) : Words.items(text);
            if (values.isEmpty()) {
                throw setting.refusal("Give the values to try, as A,B,C or FROM..TO:STEP.");
            }
            return values.stream().distinct().toList();
        }
        Function<String, BigDecimal> number = typed -> new BigDecimal(setting.normal(typed, now));
        BigDecimal from = number.apply(range.group(1));
        BigDecimal span = number.apply(range.group(2)).subtract(from);
        BigDecimal step =
                range.group(3) == null ? span.divide(BigDecimal.valueOf(USUAL_STEPS)) : number.apply(range.group(3));
        if (span.signum() <= 0 || step.signum() <= 0) {
            throw setting.refusal("A range must rise, by a step of more than 0.");
        }
        long steps = span.divideToIntegralValue(step)
                .min(BigDecimal.valueOf(MOST_RUNS))
                .longValue();
        requireFew(steps + 1);
        return LongStream.rangeClosed(0, steps)
                .mapToObj(at -> from.add(step.multiply(BigDecimal.valueOf(at)))
                        .setScale(form == ValueForm.DECIMAL ? 9 : 0, RoundingMode.HALF_UP))
                .map(value -> form.typed(value.stripTrailingZeros().toPlainString(), now.getZone()))
                .distinct()
                .toList();
    }

    private static void requireFew(long runs) {
        if (runs > MOST_RUNS) {
            throw Fault.badInput(
                    "A sweep has at most " + MOST_RUNS + " runs; vary fewer settings, or take larger steps.");
        }
    }
}
