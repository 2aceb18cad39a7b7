package org.batchdeck.connector.gridengine.internal.admin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;

/** A plan in the making. What many items have in common becomes one command. */
public final class Steps {
    /** Keeps a command far below the 128 KiB that it may have over SSH. */
    private static final int MOST_OPERANDS = 1000;

    private static final int MOST_CHARACTERS = 80_000;

    /** Commands run in this order, and within a stage as they were added. */
    public enum Stage {
        DEFINE,
        CREATE,
        CHANGE,
        OVERRIDE,
        SWITCH,
        DELETE,
        LAST
    }

    /** @param joiner makes one word of the operands; empty to leave them apart */
    private record Shape(Stage stage, List<String> first, String joiner, List<String> last) {}

    /** Each command's operands, with the items that they touch. */
    private final Map<Shape, Map<List<String>, Set<String>>> commands = new LinkedHashMap<>();

    private final Map<String, Set<String>> warnings = new LinkedHashMap<>();
    private final Map<String, String> refused = new LinkedHashMap<>();

    public static Call call(List<String> words) {
        return Commands.call(words).asPrivileged();
    }

    public void whole(Stage stage, Collection<String> items, Call call) {
        add(new Shape(stage, call.arguments(), "", List.of()), List.of(), items);
    }

    /** A command that takes any number of such operands at its end. */
    public void bulk(Stage stage, String item, List<String> command, String operand) {
        add(new Shape(stage, command, "", List.of()), List.of(operand), List.of(item));
    }

    /** A command that takes one list of such entries, and then perhaps further words. */
    public void entry(Stage stage, String item, List<String> command, String entry, String... last) {
        add(
                new Shape(stage, command, command.contains("hostlist") ? " " : ",", List.of(last)),
                List.of(entry),
                List.of(item));
    }

    /**
     * Changes one attribute of one object, and leaves a queue's overrides for other hosts as they are.
     *
     * @param option {@code -rattr} replaces a value or a whole list; {@code -mattr}, {@code -aattr} and {@code -dattr} change a list's entries
     * @param kind such as {@code queue} or {@code exechost}
     */
    public void attribute(
            Stage stage, String item, String option, String kind, String key, String value, String object) {
        bulk(stage, item, List.of("qconf", option, kind, key, value), object);
    }

    /** Puts a host or a group into the hostlist of a queue or a host group, or takes it out. */
    void list(String item, boolean in, String member, String object) {
        entry(
                Stage.CHANGE,
                item,
                List.of("qconf", in ? "-aattr" : "-dattr", object.startsWith("@") ? "hostgroup" : "queue", "hostlist"),
                member,
                object);
    }

    /** @param sentence with a {@code %s} for all the names that it is said of */
    public void warn(String sentence, Collection<String> names) {
        if (!names.isEmpty()) {
            warnings.computeIfAbsent(sentence, key -> new LinkedHashSet<>()).addAll(names);
        }
    }

    /** To be said before any command for the item is added. */
    public void refuse(String item, String why) {
        refused.put(item, why);
    }

    public Plan plan() {
        List<Plan.Step> steps = new ArrayList<>();
        for (Shape shape : commands.keySet().stream()
                .sorted(Comparator.comparing(Shape::stage))
                .toList()) {
            List<Map.Entry<List<String>, Set<String>>> all =
                    List.copyOf(commands.getOrDefault(shape, Map.of()).entrySet());
            int longest = all.stream()
                    .flatMap(one -> one.getKey().stream())
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
            int most = Math.clamp(MOST_CHARACTERS / (longest + 1), 1, MOST_OPERANDS);
            for (int from = 0; from < all.size(); from += most) {
                List<Map.Entry<List<String>, Set<String>>> some = all.subList(from, Math.min(all.size(), from + most));
                List<String> operands =
                        some.stream().flatMap(one -> one.getKey().stream()).toList();
                steps.add(new Plan.Step(
                        call(Stream.of(
                                        shape.first(),
                                        shape.joiner().isEmpty()
                                                ? operands
                                                : List.of(String.join(shape.joiner(), operands)),
                                        shape.last())
                                .flatMap(List::stream)
                                .toList()),
                        some.stream()
                                .flatMap(one -> one.getValue().stream())
                                .distinct()
                                .toList()));
            }
        }
        return new Plan(
                steps,
                warnings.entrySet().stream()
                        .map(one -> one.getKey().replace("%s", Words.some(List.copyOf(one.getValue()))))
                        .toList(),
                refused);
    }

    private void add(Shape shape, List<String> operand, Collection<String> items) {
        commands.computeIfAbsent(shape, key -> new LinkedHashMap<>())
                .computeIfAbsent(operand, key -> new LinkedHashSet<>())
                .addAll(items);
    }
}
