package org.batchdeck.policies.internal.priority;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.policy.JobPriority;
import org.jspecify.annotations.Nullable;

/**
 * A component of priority, or one of its subcomponents.
 *
 * @param name null for the whole component
 */
public record Ingredient(String component, @Nullable String name) {
    /** Ends its column's id, which could otherwise be that of a job's own column, such as {@code qos}. */
    private static final String SUFFIX = "-part";

    /** In the scheduler's order. Subcomponents that give no job any points are left out, since most have no weight. */
    public static List<Ingredient> of(List<Waiter> queue, boolean fine) {
        Map<String, Set<String>> names = new LinkedHashMap<>();
        for (Waiter waiter : queue) {
            for (JobPriority.Term term : waiter.priority().terms()) {
                Set<String> within = names.computeIfAbsent(term.component(), key -> new LinkedHashSet<>());
                if (fine && term.points() != 0) {
                    within.add(term.name());
                }
            }
        }
        return names.entrySet().stream()
                .flatMap(entry -> fine
                        ? entry.getValue().stream().map(name -> new Ingredient(entry.getKey(), name))
                        : Stream.of(new Ingredient(entry.getKey(), null)))
                .toList();
    }

    public String label() {
        return name == null || name.equals(component) ? component : component + ": " + name;
    }

    public double pointsOf(Waiter waiter) {
        double sum = 0;
        for (JobPriority.Term term : waiter.priority().terms()) {
            if (term.component().equals(component)
                    && (name == null || term.name().equals(name))) {
                sum += term.points();
            }
        }
        return sum;
    }

    /** Negative where it lowers the priority; null when the job has no points at all. */
    public @Nullable Double fractionOf(Waiter waiter) {
        return waiter.fractionOf(pointsOf(waiter));
    }

    String id() {
        return label().toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}]+", "-")
                        .replaceAll("^-|-$", "")
                + SUFFIX;
    }
}
