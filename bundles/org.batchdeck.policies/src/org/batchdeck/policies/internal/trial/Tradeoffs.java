package org.batchdeck.policies.internal.trial;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.TrialSetting;

/** A sweep's runs, which can be judged by any two figures without running them again. */
public record Tradeoffs(Scenario scenario, Table runs) {
    /** What a row of {@link #between} is made from. */
    public record Run(int number, Scenario scenario, boolean best) {}

    /** The figures in which more or less is better; the main ones first. */
    public static List<Column> goals() {
        List<String> main = List.of(Yardstick.MAIN.split(" "));
        return Yardstick.ALL.stream()
                .filter(it -> it.better() != 0)
                .sorted(Comparator.comparing(it -> !main.contains(it.id())))
                .map(Yardstick::column)
                .toList();
    }

    public static boolean isMoreBetter(Column goal) {
        return yardstick(goal).better() > 0;
    }

    /** With a column for each of the settings that are varied. */
    public static Preset summary(Collection<String> varied) {
        return new Preset(
                "Summary",
                Stream.concat(
                                varied.stream().map(key -> "set-" + key),
                                Stream.of(("best " + Yardstick.MAIN + " " + Yardstick.UNSERVED).split(" ")))
                        .toList());
    }

    /** The request for a sweep over these values, by their keys. */
    public static Request varying(Request request, Map<String, String> varied) {
        Map<String, String> settings = new HashMap<>(request.settings());
        settings.put(Sweep.VARY.id(), TrialOrder.text(varied));
        return request.with(settings);
    }

    /** @throws Fault for a wrong key or value, or too many */
    public static void check(Experiment experiment, Map<String, String> varied) {
        Sweep.combinations(varied, experiment.keys()).forEach(experiment.keys()::read);
    }

    /** The runs, with {@code best} on the Pareto front of these two. */
    public Table between(Column one, Column other) {
        List<Sweep.Row> rows = IntStream.range(0, runs.size())
                .mapToObj(row -> (Sweep.Row) runs.source(row))
                .toList();
        List<Scores> all = rows.stream().map(Sweep.Row::scores).toList();
        List<Field<Run>> fields = runs.columns().stream()
                .map(column -> {
                    int index = runs.indexOf(column.id());
                    return new Field<Run>(
                            column,
                            run -> column.id().equals("best")
                                    ? Boolean.valueOf(run.best)
                                    : runs.value(run.number, index));
                })
                .toList();
        return Table.of(
                        fields,
                        rows.stream()
                                .map(row -> new Run(
                                        row.number(),
                                        row.values().isEmpty() ? unedited() : scenario.with(row.values()),
                                        Sweep.isBest(row.scores(), all, List.of(yardstick(one), yardstick(other)))))
                                .toList())
                .noting(runs.notices());
    }

    private Scenario unedited() {
        List<String> shared = Stream.of(TrialSetting.values())
                .filter(it -> !it.isChange())
                .map(Setting::id)
                .toList();
        return scenario.without(scenario.typed().keySet().stream()
                .filter(key -> !shared.contains(key))
                .toList());
    }

    private static Yardstick yardstick(Column goal) {
        return Words.choose("goal", goal.id(), Yardstick.ALL, Yardstick::id);
    }
}
