package org.batchdeck.policies.internal.trial;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.Figures;
import org.batchdeck.simulator.trial.RecordedJob;
import org.batchdeck.simulator.trial.TrialResult;
import org.jspecify.annotations.Nullable;

/** Who waits less under the edited policy, and who more. */
final class Winners {
    static final Parameter BY =
            new Parameter("by", "Any of account, user, size, group, queue and qos.", "account,user,size", List.of());

    private static final List<Dimension> KINDS =
            List.of(Dimension.ACCOUNT, Dimension.USER, Dimension.SIZE, Dimension.GROUP, Dimension.QUEUE, Dimension.QOS);
    private static final String NONE = "(none)";

    private record Row(String kind, String name, Shift jobs, Shift waited, Shift tail, Shift slowdown) {
        /** A job that never runs is worse off than any that waits. */
        Shift.@Nullable Verdict verdict() {
            double more = Objects.requireNonNull(jobs.difference());
            return more == 0 ? waited.verdict(-1) : more > 0 ? Shift.Verdict.BETTER : Shift.Verdict.WORSE;
        }
    }

    private Winners() {}

    static Table table(Experiment experiment) {
        List<Dimension> kinds = Words.items(BY.in(experiment.request())).stream()
                .map(id -> Words.choose(
                        "grouping", id, KINDS, kind -> kind.column().id()))
                .distinct()
                .toList();
        List<TrialResult> sides = experiment.run(List.of(experiment.current(), experiment.edited()));
        List<Field<Row>> fields = new ArrayList<>(List.of(
                Field.of("who", "Who", Unit.TEXT, row -> row.kind + " " + row.name),
                Field.of("kind", "Kind", Unit.TEXT, Row::kind),
                Field.of("name", "Name", Unit.TEXT, Row::name),
                Field.of("verdict", "Verdict", Unit.STATE, Row::verdict),
                Field.of("wait-difference", "Difference in mean wait", Unit.SECONDS, row -> row.waited.difference()),
                Field.of("wait-change", "Change in mean wait", Unit.RATIO, row -> row.waited.change())));
        addSides(fields, Metric.JOBS, Row::jobs);
        addSides(fields, Metric.WAIT_MEAN, Row::waited);
        addSides(fields, Metric.WAIT_P95, Row::tail);
        addSides(fields, Metric.BOUNDED_SLOWDOWN_MEAN, Row::slowdown);
        return Table.of(
                        fields,
                        kinds.stream()
                                .flatMap(kind -> rows(
                                        kind,
                                        sides.getFirst().figures(),
                                        sides.getLast().figures()))
                                .toList())
                .noting(Comparisons.notices(
                        sides.getFirst().notices(), sides.getLast().notices()));
    }

    /** Sizes ascend; the others go from the greatest gain to the greatest loss. */
    private static Stream<Row> rows(Dimension kind, Figures current, Figures edited) {
        Map<String, Figures> before = current.by(job -> nameOf(job, kind));
        Map<String, Figures> after = edited.by(job -> nameOf(job, kind));
        Stream<Row> rows = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted(NaturalOrder::compare)
                .map(name -> {
                    Function<Metric, Shift> shift =
                            metric -> new Shift(valueOf(before.get(name), metric), valueOf(after.get(name), metric));
                    return new Row(
                            kind.column().id(),
                            name,
                            shift.apply(Metric.JOBS),
                            shift.apply(Metric.WAIT_MEAN),
                            shift.apply(Metric.WAIT_P95),
                            shift.apply(Metric.BOUNDED_SLOWDOWN_MEAN));
                });
        return kind == Dimension.SIZE
                ? rows
                : rows.sorted(Comparator.comparingDouble(
                        row -> Objects.requireNonNullElse(row.waited.difference(), Double.MAX_VALUE)));
    }

    private static @Nullable Number valueOf(@Nullable Figures figures, Metric metric) {
        return figures != null ? figures.of(metric) : metric == Metric.JOBS ? Long.valueOf(0) : null;
    }

    private static String nameOf(RecordedJob job, Dimension kind) {
        return kind != Dimension.SIZE
                ? Objects.requireNonNullElse(job.credentials().of(kind.column().id()), NONE)
                : kind.buckets().stream()
                        .filter(bucket -> bucket.most() == null || job.cores() <= bucket.most())
                        .findFirst()
                        .orElseThrow()
                        .label();
    }

    private static void addSides(List<Field<Row>> fields, Metric metric, Function<Row, Shift> shift) {
        Column column = metric.column();
        fields.add(Field.<Row>of(
                        "current-" + column.id(),
                        column.label() + ", current",
                        column.unit(),
                        row -> shift.apply(row).before())
                .notAdditive());
        fields.add(Field.<Row>of(
                        "edited-" + column.id(),
                        column.label() + ", edited",
                        column.unit(),
                        row -> shift.apply(row).after())
                .notAdditive());
    }
}
