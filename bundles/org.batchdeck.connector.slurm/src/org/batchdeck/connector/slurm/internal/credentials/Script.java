package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Plan;

/**
 * The sacctmgr commands of one action. Those that differ only in a name become one. Each is made here around a name that is
 * safe and never empty, since sacctmgr takes a missing condition for "all".
 */
final class Script {
    private static final int NAMES_AT_ONCE = 1000;

    /** In the order in which they run. */
    enum Phase {
        ADD_QOS,
        ADD_ACCOUNT,
        ADD_USER,
        CLEAR,
        SET,
        SET_ACCESS,
        COORDINATE,
        REMOVE_ASSOCIATION,
        REMOVE_USER,
        REMOVE,
        /** After the waiting jobs have been moved, so that none starts where it was. */
        FREE
    }

    private record Shape(Phase phase, List<String> head, String key, List<String> tail) {}

    /** The items that each name is there for. */
    private final Map<Shape, Map<String, Set<String>>> commands = new LinkedHashMap<>();

    private final Set<String> touched = new HashSet<>();

    /** A condition or an option that lists names. */
    static String naming(String key, Collection<String> names) {
        return names.isEmpty()
                ? naming(key, "")
                : key + "=" + names.stream().map(Names::safe).collect(Collectors.joining(","));
    }

    static String naming(String key, String name) {
        return key + "=" + Names.safe(name);
    }

    void add(Phase phase, String entity, String name, List<String> options, String item) {
        put(
                new Shape(phase, List.of("add", entity), entity.equals("coordinator") ? "Account" : "Name", options),
                name,
                item);
    }

    /** With no options, nothing is done. */
    void modify(Phase phase, String entity, String name, List<String> where, List<String> options, String item) {
        if (!options.isEmpty()) {
            put(
                    new Shape(
                            phase,
                            List.of("modify", entity, "where"),
                            "Name",
                            Stream.of(where, List.of("set"), options)
                                    .flatMap(List::stream)
                                    .toList()),
                    name,
                    item);
        }
    }

    void delete(Phase phase, String entity, String name, List<String> where, String item) {
        put(
                new Shape(
                        phase,
                        List.of("delete", entity, "where"),
                        entity.equals("coordinator") ? "Account" : "Name",
                        where),
                name,
                item);
    }

    boolean touches(String item) {
        return touched.contains(item);
    }

    /** @param moves of waiting jobs */
    List<Plan.Step> steps(Accounting slurm, List<Plan.Step> moves) {
        return Stream.of(steps(slurm, false), moves, steps(slurm, true))
                .flatMap(List::stream)
                .toList();
    }

    private List<Plan.Step> steps(Accounting slurm, boolean freeing) {
        List<Plan.Step> steps = new ArrayList<>();
        commands.entrySet().stream()
                .filter(command -> (command.getKey().phase() == Phase.FREE) == freeing)
                .sorted(Comparator.comparing(command -> command.getKey().phase()))
                .forEach(command -> {
                    Shape shape = command.getKey();
                    List<String> names = List.copyOf(command.getValue().keySet());
                    for (int from = 0; from < names.size(); from += NAMES_AT_ONCE) {
                        List<String> some = names.subList(from, Math.min(names.size(), from + NAMES_AT_ONCE));
                        steps.add(new Plan.Step(
                                slurm.change(Stream.of(shape.head(), List.of(naming(shape.key(), some)), shape.tail())
                                        .flatMap(List::stream)
                                        .toList()),
                                some.stream()
                                        .flatMap(name -> command.getValue().getOrDefault(name, Set.of()).stream())
                                        .distinct()
                                        .toList()));
                    }
                });
        return steps;
    }

    private void put(Shape shape, String name, String item) {
        commands.computeIfAbsent(shape, key -> new LinkedHashMap<>())
                .computeIfAbsent(Names.safe(name), key -> new LinkedHashSet<>())
                .add(item);
        touched.add(item);
    }
}
