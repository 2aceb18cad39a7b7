package org.batchdeck.policies.internal.trial;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.Figures;
import org.batchdeck.simulator.trial.TrialResult;
import org.jspecify.annotations.Nullable;

/** The tables with a row for each figure, and a column for each side. */
final class Comparisons {
    private static final List<Metric> REAL = List.of(
            Metric.JOBS,
            Metric.WAIT_MEAN,
            Metric.ELIGIBLE_WAIT_MEAN,
            Metric.WAIT_MEDIAN,
            Metric.WAIT_P95,
            Metric.WAIT_MAX,
            Metric.BOUNDED_SLOWDOWN_MEAN,
            Metric.UTILIZATION,
            Metric.BACKFILLED_JOBS);

    private record Row(
            Column figure,
            int better,
            Shift shift,
            @Nullable Number difference) {
        Row(Column figure, int better, Shift shift) {
            this(figure, better, shift, shift.difference());
        }

        @Nullable
        Quantity quantity(@Nullable Number value) {
            return value == null
                    ? null
                    : new Quantity(figure.unit(), figure.unit() == Unit.COUNT ? (Number) value.longValue() : value);
        }
    }

    private Comparisons() {}

    /** The current policy against the edited one, with the main figures first. */
    static Table ofEdit(Experiment experiment) {
        List<Scores> sides = experiment.score(List.of(experiment.current(), experiment.edited()), true);
        List<String> main = List.of(Yardstick.MAIN.split(" "));
        List<Row> rows = Yardstick.ALL.stream()
                .sorted(Comparator.comparing(it -> !main.contains(it.id())))
                .map(it -> new Row(
                        it.column(),
                        it.better(),
                        new Shift(sides.getFirst().of(it), sides.getLast().of(it))))
                .toList();
        List<Field<Row>> fields = fields("Current", "Edited");
        fields.add(Field.of("verdict", "Verdict", Unit.STATE, row -> row.shift.verdict(row.better)));
        return Table.of(fields, rows)
                .noting(notices(sides.getFirst().notices(), sides.getLast().notices()));
    }

    /** What really happened against the replay of the current policy, and then how far the jobs' starts are off. */
    static Table ofReality(Experiment experiment) {
        TrialResult run =
                experiment.run(List.of(experiment.current().unscaled())).getFirst();
        Figures real = experiment.workload().reality(run.setup().plant().cores());
        List<Row> rows = new ArrayList<>(REAL.stream()
                .map(it -> new Row(
                        it.column(), 0, new Shift(real.of(it), run.figures().of(it))))
                .toList());
        long[] errors = run.figures().jobs().stream()
                .filter(it -> it.job().timed())
                .mapToLong(it -> Math.abs(it.start() - it.job().start()))
                .sorted()
                .toArray();
        rows.add(error(
                "mean",
                "Mean",
                errors.length == 0
                        ? null
                        : Double.valueOf(LongStream.of(errors).average().orElseThrow())));
        rows.add(error("median", "Median", Figures.percentile(errors, 50)));
        rows.add(error("p95", "95th percentile", Figures.percentile(errors, 95)));
        return Table.of(fields("Real", "Replay"), rows).noting(run.notices());
    }

    /** Those of both sides; one that holds for a single side says which. */
    static List<Notice> notices(List<Notice> current, List<Notice> edited) {
        return Stream.concat(
                        current.stream()
                                .map(it ->
                                        edited.contains(it) ? it : new Notice(it.kind(), "Current: " + it.sentence())),
                        edited.stream()
                                .filter(it -> !current.contains(it))
                                .map(it -> new Notice(it.kind(), "Edited: " + it.sentence())))
                .toList();
    }

    private static Row error(String id, String label, @Nullable Number seconds) {
        return new Row(
                new Column("start-error-" + id, label + " error of a job's start", Unit.SECONDS),
                0,
                new Shift(null, null),
                seconds);
    }

    private static List<Field<Row>> fields(String before, String after) {
        return new ArrayList<>(List.of(
                Field.of("metric", "Id", Unit.TEXT, row -> row.figure.id()),
                Field.of("label", "Metric", Unit.TEXT, row -> row.figure.label()),
                Field.of(Words.id(before), before, Unit.MIXED, row -> row.quantity(row.shift.before())),
                Field.of(Words.id(after), after, Unit.MIXED, row -> row.quantity(row.shift.after())),
                Field.of("difference", "Difference", Unit.MIXED, row -> row.quantity(row.difference)),
                Field.of("change", "Change", Unit.RATIO, row -> row.shift.change())));
    }
}
