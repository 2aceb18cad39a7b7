package org.batchdeck.organization.internal.budget;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.limit.Lineage;

/** The order in which budgets pass their excess on. */
final class Fallbacks {
    private final Lineage lineage;
    private final Map<String, List<Budget>> byAccount = new HashMap<>();
    private final Set<Budget> done = new LinkedHashSet<>();

    private Fallbacks(Lineage lineage) {
        this.lineage = lineage;
    }

    /**
     * Those with a fallback, each before the budgets above it and before those that cover its fallback.
     *
     * @param budgets that hold on one day
     * @throws Fault naming the accounts, when an excess would come back
     */
    static List<Budget> inOrder(List<Budget> budgets, Lineage lineage) {
        Fallbacks walk = new Fallbacks(lineage);
        List<Budget> passing =
                budgets.stream().filter(budget -> budget.fallback().isPresent()).toList();
        passing.forEach(budget -> walk.byAccount
                .computeIfAbsent(budget.holder().name(), key -> new ArrayList<>())
                .add(budget));
        passing.forEach(budget -> walk.visit(budget, new ArrayList<>()));
        return List.copyOf(walk.done).reversed();
    }

    /** A circle can only close on a day on which some budget starts. */
    static void requireNoCircle(Budget budget, List<Budget> others, Lineage lineage) {
        List<Budget> all = Stream.concat(Stream.of(budget), others.stream())
                .filter(one -> one.fallback().isPresent())
                .toList();
        all.stream()
                .map(one -> one.life().from())
                .distinct()
                .filter(day -> budget.fallback().isPresent() && budget.life().holds(day))
                .forEach(day -> inOrder(
                        all.stream().filter(one -> one.life().holds(day)).toList(), lineage));
    }

    private void visit(Budget budget, List<Budget> path) {
        if (path.contains(budget)) {
            throw Fault.badInput("The fallback accounts go round in a circle: "
                    + path.subList(path.indexOf(budget), path.size()).stream()
                            .map(one -> one.holder().name() + " falls back on "
                                    + one.fallback().orElseThrow())
                            .collect(Collectors.joining(", "))
                    + ", and a budget covers its sub-accounts too.");
        }
        if (!done.contains(budget)) {
            path.add(budget);
            Stream.concat(
                            lineage.upFrom(budget.holder().name()).stream().skip(1),
                            lineage.upFrom(budget.fallback().orElseThrow()).stream())
                    .flatMap(account -> byAccount.getOrDefault(account, List.of()).stream())
                    .forEach(next -> visit(next, path));
            path.removeLast();
            done.add(budget);
        }
    }
}
