package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What undoes a change, as the audit log keeps it. Only these kinds of action are ever made from a file. */
record Reversal(List<Step> steps) {
    /** One of the three is given. */
    record Step(
            @Nullable JobAction job,
            @Nullable ReservationAction reservation,
            @Nullable Kept kept) {}

    /** A {@link KeptAction}. */
    record Kept(String kind, String saved) {}

    /** Null unless all of them can be kept: half an undoing would leave the rest in a state that nobody asked for. */
    static @Nullable Reversal of(List<Action> undo) {
        List<Step> steps = new ArrayList<>();
        for (Action action : undo) {
            switch (action) {
                case JobAction job -> steps.add(new Step(job, null, null));
                case ReservationAction reservation -> steps.add(new Step(null, reservation, null));
                case KeptAction kept ->
                    kept.saved().ifPresent(saved -> steps.add(new Step(null, null, new Kept(kept.kind(), saved))));
                default -> {}
            }
        }
        return steps.isEmpty() || steps.size() < undo.size() ? null : new Reversal(steps);
    }

    List<Action> actions(Function<Kept, Action> reviver) {
        return steps.stream()
                .flatMap(step -> Stream.<Stream<? extends Action>>of(
                        Stream.ofNullable(step.job),
                        Stream.ofNullable(step.reservation),
                        Stream.ofNullable(step.kept).map(reviver)))
                .<Action>flatMap(one -> one)
                .toList();
    }
}
