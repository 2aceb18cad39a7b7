package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.EditAction;
import org.jspecify.annotations.Nullable;

/** What undoes a change, as the audit log keeps it. Only these kinds of action are ever made from a file. */
record Reversal(List<Step> steps) {
    /** One of these is given. */
    record Step(
            @Nullable JobAction job,
            @Nullable ReservationAction reservation,
            @Nullable NodeAction node,
            @Nullable SchedulerAction scheduler,
            @Nullable CapAction cap,
            EditAction.@Nullable Saved edit,
            @Nullable Kept kept) {}

    /** A {@link KeptAction}. */
    record Kept(String kind, String saved) {}

    /** Null unless all of them can be kept: half an undoing would leave the rest in a state that nobody asked for. */
    static @Nullable Reversal of(List<Action> undo) {
        List<Step> steps = new ArrayList<>();
        for (Action action : undo) {
            Step step = new Step(
                    action instanceof JobAction job ? job : null,
                    action instanceof ReservationAction reservation ? reservation : null,
                    action instanceof NodeAction node ? node : null,
                    action instanceof SchedulerAction scheduler ? scheduler : null,
                    action instanceof CapAction cap ? cap : null,
                    action instanceof EditAction edit ? edit.saved() : null,
                    action instanceof KeptAction kept
                            ? kept.saved()
                                    .map(saved -> new Kept(kept.kind(), saved))
                                    .orElse(null)
                            : null);
            if (step.equals(new Step(null, null, null, null, null, null, null))) {
                return null;
            }
            steps.add(step);
        }
        return steps.isEmpty() ? null : new Reversal(steps);
    }

    List<Action> actions(Cluster cluster, Function<Kept, Action> reviver) {
        return steps.stream()
                .flatMap(step -> Stream.<Stream<? extends Action>>of(
                        Stream.ofNullable(step.job),
                        Stream.ofNullable(step.reservation),
                        Stream.ofNullable(step.node),
                        Stream.ofNullable(step.scheduler),
                        Stream.ofNullable(step.cap),
                        Stream.ofNullable(step.edit).map(edit -> edit.on(cluster)),
                        Stream.ofNullable(step.kept).map(reviver)))
                .<Action>flatMap(one -> one)
                .toList();
    }
}
