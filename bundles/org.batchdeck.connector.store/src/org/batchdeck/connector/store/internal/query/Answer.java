package org.batchdeck.connector.store.internal.query;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.files.Edition;
import org.jspecify.annotations.Nullable;

/** The answer to a question from one edition of each cluster. */
public final class Answer {
    private final Question question;
    private final Periods periods;
    private final List<Formula> formulas;
    private final SortedMap<Group, List<@Nullable Number>> groups = new TreeMap<>();
    private final @Nullable Utilization utilization;

    public Answer(Engine engine, List<Edition> editions, Question question) {
        this.question = question;
        periods = Periods.of(question, editions.stream().map(Edition::manifest).toList());
        formulas = question.metrics().stream().map(Formula::of).toList();
        Tally tally = new Tally(engine, question.by(), question.among());
        groups.putAll(tally.of(formulas, editions, periods.windows()));
        utilization =
                question.metrics().contains(Metric.UTILIZATION) ? new Utilization(tally, editions, periods) : null;
        if (question.by().isEmpty()) {
            List<@Nullable Number> idle = new ArrayList<>();
            formulas.forEach(formula -> idle.add(formula.additive() ? 0 : null));
            periods.windows().forEach(window -> groups.putIfAbsent(new Group(window.period(), List.of()), idle));
        }
    }

    public Table table() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Map.Entry<Group, List<@Nullable Number>> group : groups.entrySet()) {
            rows.add(row(group.getKey(), group.getValue()));
        }
        return Table.ofValues(question.columns(), rows);
    }

    private List<@Nullable Object> row(Group group, List<@Nullable Number> numbers) {
        List<@Nullable Object> row = new ArrayList<>();
        Step step = question.every();
        if (step != null) {
            Instant from = Instant.ofEpochSecond(
                    periods.windows().get(group.period()).span().from());
            row.add(step.startOf(from.atZone(question.zone())).toInstant());
        }
        for (int i = 0; i < question.by().size(); i++) {
            String value = group.values().get(i);
            row.add(question.by().get(i) == Dimension.STATE && value != null ? JobState.valueOf(value) : value);
        }
        for (int i = 0; i < formulas.size(); i++) {
            row.add(value(question.metrics().get(i), group, numbers.get(i)));
        }
        return row;
    }

    private @Nullable Object value(Metric metric, Group group, @Nullable Number number) {
        if (metric == Metric.UTILIZATION && utilization != null) {
            return utilization.of(group);
        }
        if (number == null) {
            return null;
        }
        if (metric == Metric.CORES_MEAN || metric == Metric.NODES_MEAN) {
            long seconds = periods.observed(group.period()).length();
            return seconds == 0 ? null : number.doubleValue() / seconds;
        }
        if (metric.column().unit() == Unit.COUNT) {
            return number.longValue();
        }
        return number.doubleValue();
    }
}
