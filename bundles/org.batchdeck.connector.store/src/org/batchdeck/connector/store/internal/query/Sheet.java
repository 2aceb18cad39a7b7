package org.batchdeck.connector.store.internal.query;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The values of some formulas for each group, filled in by one query after another. */
final class Sheet {

    private final List<Formula> formulas;
    private final @Nullable Number[] idle;
    private final Map<Group, @Nullable Number[]> groups = new HashMap<>();

    Sheet(List<Formula> formulas) {
        this.formulas = formulas;
        idle = new Number[formulas.size()];
        Arrays.setAll(idle, i -> formulas.get(i).idle());
    }

    List<Formula> formulas() {
        return formulas;
    }

    Map<Group, @Nullable Number[]> groups() {
        return groups;
    }

    /** A group's values, which begin as those over no attempts. */
    @Nullable
    Number[] row(Group group) {
        return groups.computeIfAbsent(group, absent -> idle.clone());
    }

    /** Takes the values of these formulas, in their order. */
    BiConsumer<Group, @Nullable Number[]> filler(List<? extends Formula> some) {
        int[] sources = formulas.stream().mapToInt(some::indexOf).toArray();
        return (group, values) -> {
            @Nullable Number[] row = row(group);
            for (int i = 0; i < sources.length; i++) {
                if (sources[i] >= 0) {
                    row[i] = values[sources[i]];
                }
            }
        };
    }

    <F extends Formula> List<F> all(Class<F> kind) {
        return formulas.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .distinct()
                .toList();
    }
}
