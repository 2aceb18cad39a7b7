package org.batchdeck.connector.gridengine.internal.admin;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.gridengine.internal.schema.SchedulerSchema;
import org.batchdeck.connector.model.Control;

/** Stops and starts the scheduler thread, and shuts the qmaster down. */
public final class SchedulerPlans {
    private SchedulerPlans() {}

    /** Why Grid Engine cannot; empty when it can. */
    public static Optional<String> whyNot(SchedulerAction.Verb verb) {
        return Optional.ofNullable(
                switch (verb) {
                    case PAUSE, RESUME, SHUT_DOWN -> null;
                    case RECONFIGURE -> "Grid Engine applies each change at once, and has no file to read again.";
                    case TAKE_OVER ->
                        "A shadow master takes over by itself when the qmaster fails; to move it, run sgemaster -migrate on the shadow's host.";
                    case ROTATE_LOG -> SchedulerSchema.NO_ROTATION;
                });
    }

    /** @param mayManage asked before the thread is touched, since 8.1.9 does not check who does that */
    public static Plan plan(SchedulerAction action, BooleanSupplier mayManage) {
        List<String> words = switch (action.verb()) {
            case PAUSE -> List.of("qconf", "-kt", "scheduler");
            case RESUME -> List.of("qconf", "-at", "scheduler");
            case SHUT_DOWN -> List.of("qconf", "-km");
            case RECONFIGURE, TAKE_OVER, ROTATE_LOG ->
                throw Fault.badInput(whyNot(action.verb()).orElseThrow());
        };
        if (action.verb() != SchedulerAction.Verb.SHUT_DOWN && !mayManage.getAsBoolean()) {
            return new Plan(
                    List.of(), List.of(), Map.of(Control.SCHEDULER, "Only a manager may pause or resume scheduling."));
        }
        return new Plan(
                List.of(new Plan.Step(Steps.call(words), action.items())),
                action.verb() == SchedulerAction.Verb.PAUSE
                        ? List.of("A restart of the qmaster ends the pause.")
                        : List.of());
    }
}
