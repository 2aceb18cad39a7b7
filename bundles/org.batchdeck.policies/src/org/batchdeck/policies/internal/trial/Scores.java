package org.batchdeck.policies.internal.trial;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.simulator.trial.TrialResult;
import org.jspecify.annotations.Nullable;

/** @param values of each {@link Yardstick} that is known, by its id */
record Scores(Map<String, Number> values, List<Notice> notices) {
    static Scores of(TrialResult run) {
        Map<String, Number> values = new HashMap<>();
        Yardstick.ALL.forEach(
                it -> Optional.ofNullable(it.value().apply(run)).ifPresent(value -> values.put(it.id(), value)));
        return new Scores(values, run.notices());
    }

    /** A column for each yardstick. */
    static <T> List<Field<T>> fields(Function<T, Scores> scores) {
        return Yardstick.ALL.stream()
                .map(it -> new Field<T>(it.column(), row -> scores.apply(row).of(it)))
                .toList();
    }

    @Nullable
    Number of(Yardstick yardstick) {
        return values.get(yardstick.id());
    }
}
