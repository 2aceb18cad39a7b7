package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What undoes a change, as the audit log keeps it. Only these kinds of action are ever made from a file.
 *
 * @param leftOut the descriptions of the actions of other kinds
 */
record Reversal(List<Step> steps, List<String> leftOut) {
    /** One of the two is given. */
    record Step(@Nullable JobAction job, @Nullable ReservationAction reservation) {}

    /** Null when none of them can be kept. */
    static @Nullable Reversal of(List<Action> undo) {
        List<Step> steps = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        for (Action action : undo) {
            switch (action) {
                case JobAction job -> steps.add(new Step(job, null));
                case ReservationAction reservation -> steps.add(new Step(null, reservation));
                default -> leftOut.add(action.describe());
            }
        }
        return steps.isEmpty() ? null : new Reversal(steps, leftOut);
    }

    List<Action> actions() {
        return steps.stream()
                .flatMap(
                        step -> Stream.<Action>concat(Stream.ofNullable(step.job), Stream.ofNullable(step.reservation)))
                .toList();
    }
}
