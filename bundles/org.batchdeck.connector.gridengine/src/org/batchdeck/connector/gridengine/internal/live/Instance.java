package org.batchdeck.connector.gridengine.internal.live;

import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.States;
import org.jspecify.annotations.Nullable;

/**
 * A queue on one host, which has slots and a state of its own.
 *
 * @param state letters as qstat prints them; none when it takes jobs
 */
record Instance(String queue, int slots, int used, String state) {
    static final String DISABLED = "dD";
    static final String SUSPENDED = "sSCA";
    static final String BROKEN = "uEco";

    private static final Map<Character, String> MEANINGS = Map.of(
            'd', "disabled",
            'D', "disabled by its calendar",
            's', "suspended",
            'S', "suspended for another queue",
            'C', "suspended by its calendar",
            'E', "in an error state",
            'c', "configured ambiguously",
            'o', "orphaned");

    static Instance of(Element queue) {
        Map<String, String> values = queue.labelled("queuevalue");
        return new Instance(
                queue.label(),
                count(queue, values.get("slots")),
                count(queue, values.get("slots_used")),
                values.getOrDefault("state_string", ""));
    }

    boolean is(String anyOf) {
        return States.any(state, anyOf);
    }

    /** Why it takes no jobs even when the load falls; empty when it does. */
    Optional<String> obstacle() {
        return state.chars()
                .mapToObj(letter -> Optional.ofNullable(MEANINGS.get((char) letter)))
                .flatMap(Optional::stream)
                .findFirst()
                .or(() -> slots == 0 ? Optional.of("without slots") : Optional.empty())
                .map(meaning -> queue + " is " + meaning);
    }

    private static int count(Element queue, @Nullable String text) {
        Integer count = Amounts.count(text);
        if (count == null) {
            throw Fault.failed("qhost does not give the slots of the queue " + queue.label() + ".");
        }
        return count;
    }
}
