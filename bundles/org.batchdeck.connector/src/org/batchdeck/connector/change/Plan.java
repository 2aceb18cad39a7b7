package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.batchdeck.connector.transport.Call;
import org.jspecify.annotations.Nullable;

/**
 * A driver's commands for an action.
 *
 * @param warnings what is particular to this scheduler, as sentences
 * @param refused the items that this scheduler cannot do it to, each with a sentence that says why
 */
public record Plan(List<Step> steps, List<String> warnings, Map<String, String> refused, Effects effects) {
    /** Keeps a command line far below the 128 KiB that one argument, and so a command sent over SSH, may have. */
    private static final int ITEMS_PER_STEP = 2000;

    /**
     * One command, and the items that it touches.
     *
     * @param madeId for a command that makes its one item: finds, as group 1, the id in its standard output
     * @param filing for a step that checks or writes a file. It runs only if all before it went well, and its failure ends the change.
     */
    public record Step(
            Call call,
            List<String> items,
            @Nullable Pattern madeId,
            @Nullable Filing filing) {
        public Step(Call call, List<String> items) {
            this(call, items, null);
        }

        public Step(Call call, List<String> items, @Nullable Pattern madeId) {
            this(call, items, madeId, null);
        }
    }

    /** @param writes false for a check */
    public record Filing(String path, boolean writes) {}

    public Plan(List<Step> steps, List<String> warnings, Map<String, String> refused) {
        this(steps, warnings, refused, Effects.NONE);
    }

    public Plan(List<Step> steps, List<String> warnings) {
        this(steps, warnings, Map.of());
    }

    /** As few steps as a command line's length allows. */
    public static List<Step> inBulk(List<String> items, Function<List<String>, Call> command) {
        List<Step> steps = new ArrayList<>();
        for (int from = 0; from < items.size(); from += ITEMS_PER_STEP) {
            List<String> some = List.copyOf(items.subList(from, Math.min(items.size(), from + ITEMS_PER_STEP)));
            steps.add(new Step(command.apply(some), some));
        }
        return steps;
    }
}
