package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.batchdeck.connector.transport.Call;

/**
 * A driver's commands for an action.
 *
 * @param warnings what is particular to this scheduler, as sentences
 */
public record Plan(List<Step> steps, List<String> warnings) {
    /** Keeps a command line far below the 128 KiB that one argument, and so a command sent over SSH, may have. */
    private static final int ITEMS_PER_STEP = 2000;

    /** One command, and the items that it touches. */
    public record Step(Call call, List<String> items) {}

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
