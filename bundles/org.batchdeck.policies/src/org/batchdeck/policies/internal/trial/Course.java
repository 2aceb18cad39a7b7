package org.batchdeck.policies.internal.trial;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tenths;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.Glimpse;
import org.batchdeck.simulator.trial.TrialResult;
import org.jspecify.annotations.Nullable;

/** Both sides over time. */
final class Course {
    private record Row(
            long time, @Nullable Glimpse current, @Nullable Glimpse edited) {}

    private Course() {}

    static Table table(Experiment experiment) {
        List<TrialResult> sides = experiment.run(List.of(experiment.current(), experiment.edited()));
        List<Map<Long, Glimpse>> byTime = sides.stream()
                .map(run -> run.glimpses().stream().collect(Collectors.toMap(Glimpse::time, it -> it)))
                .toList();
        // The steps of the longer run are whole multiples of the other's.
        List<Row> rows = Collections.max(
                        sides, Comparator.comparingLong(run -> run.figures().to()))
                .glimpses()
                .stream()
                .map(it -> new Row(
                        it.time(),
                        byTime.getFirst().get(it.time()),
                        byTime.getLast().get(it.time())))
                .toList();
        List<Field<Row>> fields =
                new ArrayList<>(List.of(Field.of("time", "Time", Unit.TIME, row -> Instant.ofEpochSecond(row.time))));
        for (Field<Glimpse> field : fields()) {
            fields.add(side("current", field, Row::current));
            fields.add(side("edited", field, Row::edited));
        }
        return Table.of(fields, rows)
                .noting(Comparisons.notices(
                        sides.getFirst().notices(), sides.getLast().notices()));
    }

    private static Field<Row> side(String side, Field<Glimpse> field, Function<Row, @Nullable Glimpse> glimpse) {
        Column column = field.column();
        return Field.<Row>of(
                        side + "-" + column.id(),
                        column.label() + ", " + side,
                        column.unit(),
                        row -> Optional.ofNullable(glimpse.apply(row))
                                .map(field.getter()::get)
                                .orElse(null))
                .notAdditive();
    }

    private static List<Field<Glimpse>> fields() {
        List<Field<Glimpse>> fields = new ArrayList<>(List.of(
                Field.of("running", "Running", Unit.COUNT, Glimpse::running),
                Field.of("waiting", "Waiting", Unit.COUNT, Glimpse::waiting),
                Field.of("utilization", "Utilization", Unit.RATIO, Glimpse::allocation)));
        addTenths(fields, "CPU used", Glimpse::cpu);
        addTenths(fields, "Memory used", Glimpse::memory);
        addTenths(fields, "CPU allocated", Glimpse::cpuAllocated);
        addTenths(fields, "Memory allocated", Glimpse::memoryAllocated);
        return fields;
    }

    private static void addTenths(List<Field<Glimpse>> fields, String label, Function<Glimpse, Tenths> tenths) {
        String id = Words.id(label.replace(' ', '-'));
        fields.add(
                Field.of(id + "-mean", label, Unit.RATIO, it -> tenths.apply(it).mean()));
        fields.add(Field.of(
                id + "-standard-deviation",
                label + " deviation",
                Unit.NUMBER,
                it -> tenths.apply(it).deviation()));
        IntStream.range(0, Tenths.BUCKETS)
                .forEach(bucket -> fields.add(Field.of(
                        id + "-p" + bucket,
                        label + " P" + bucket,
                        Unit.COUNT,
                        it -> tenths.apply(it).mean() == null
                                ? null
                                : tenths.apply(it).counts().get(bucket))));
    }
}
