package org.batchdeck.connector.store.internal.query;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.JobState;
import org.jspecify.annotations.Nullable;

/** Turns a sheet of sums into the rows that a question asks for. */
record Answer(Question question, Periods periods, Capacities capacities) {

    Table table(Sheet sheet) {
        // Comparing names is slow, so each is put in its place once, not once for every period.
        Map<List<@Nullable String>, List<Map.Entry<Group, @Nullable Number[]>>> lines = new HashMap<>();
        for (Map.Entry<Group, @Nullable Number[]> group : sheet.groups().entrySet()) {
            lines.computeIfAbsent(group.getKey().values(), values -> new ArrayList<>())
                    .add(group);
        }
        List<List<List<@Nullable Object>>> byPeriod = new ArrayList<>();
        periods.windows().forEach(window -> byPeriod.add(new ArrayList<>()));
        List<Instant> starts = starts();
        lines.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Group::compare))
                .forEach(line -> line.getValue()
                        .forEach(group -> byPeriod.get(group.getKey().period())
                                .add(row(starts, group.getKey(), group.getValue()))));
        return Table.ofValues(
                question.columns(), byPeriod.stream().flatMap(List::stream).toList());
    }

    /** Of each period; none unless it is a series. */
    private List<Instant> starts() {
        Step step = question.every();
        return step == null
                ? List.of()
                : periods.windows().stream()
                        .map(window -> step.startOf(
                                        Instant.ofEpochSecond(window.span().from())
                                                .atZone(question.zone()))
                                .toInstant())
                        .toList();
    }

    private List<@Nullable Object> row(List<Instant> starts, Group group, @Nullable Number[] numbers) {
        List<@Nullable Object> row = new ArrayList<>(1 + group.values().size() + numbers.length);
        if (!starts.isEmpty()) {
            row.add(starts.get(group.period()));
        }
        for (int i = 0; i < question.by().size(); i++) {
            String value = group.values().get(i);
            row.add(question.by().get(i) == Dimension.STATE && value != null ? JobState.valueOf(value) : value);
        }
        for (int i = 0; i < numbers.length; i++) {
            row.add(value(question.metrics().get(i), group, numbers[i]));
        }
        return row;
    }

    private @Nullable Object value(Metric metric, Group group, @Nullable Number number) {
        if (Capacities.METRICS.contains(metric)) {
            return switch (metric) {
                case UTILIZATION -> capacities.utilization(group);
                case AVAILABILITY -> capacities.availability(group);
                default -> capacities.idleReserved(group);
            };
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
