package org.batchdeck.connector.change;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;

/**
 * Something done to the scheduler itself.
 *
 * @param items {@link Control#SCHEDULER}
 * @param host the backup controller that is to take over; otherwise empty
 */
public record SchedulerAction(Verb verb, List<String> items, String host) implements Action {
    /** What is done. */
    public enum Verb {
        /** For a scheduler with a switch of its own: see {@link Control#scheduling}. */
        PAUSE("Pause scheduling"),
        RESUME("Resume scheduling"),
        RECONFIGURE("Reconfigure the scheduler"),
        /** The controller alone: the nodes' daemons and the running jobs go on. */
        SHUT_DOWN("Shut the controller down"),
        TAKE_OVER("Let the backup controller take over"),
        ROTATE_LOG("Rotate the controller's log");

        private final String phrase;

        Verb(String phrase) {
            this.phrase = phrase;
        }

        /** What {@link Driver#whyNot} is asked about, such as {@code scheduler shut-down}. */
        public String kind() {
            return Control.SCHEDULER + " " + Words.id(name());
        }
    }

    public SchedulerAction(Verb verb, String host) {
        this(verb, List.of(Control.SCHEDULER), host);
    }

    @Override
    public String kind() {
        return verb.kind();
    }

    @Override
    public String describe() {
        return verb.phrase + (host.isEmpty() ? "" : " on " + Words.oneLine(host));
    }

    @Override
    public SchedulerAction only(List<String> some) {
        return new SchedulerAction(verb, some, host);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.CONTROL);
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Control control = before.get(Part.CONTROL);
        if (verb == Verb.TAKE_OVER
                && control.controllers().stream()
                        .noneMatch(one -> one.host().equals(host) && !Boolean.FALSE.equals(one.up()))) {
            return Map.of(
                    Control.SCHEDULER,
                    new Result(Result.Verdict.FAILED, "No controller on " + Words.quote(host) + " is up."));
        }
        return isSo(control)
                ? Map.of(Control.SCHEDULER, new Result(Result.Verdict.UNCHANGED, "It is so already."))
                : Map.of();
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return items.isEmpty()
                ? List.of()
                : switch (verb) {
                    case SHUT_DOWN ->
                        List.of(
                                "This stops the controller, which Batchdeck cannot start again. Running jobs go on; none can start or be submitted.");
                    case TAKE_OVER ->
                        List.of("This stops the controller that is in charge, which Batchdeck cannot start again.");
                    default -> List.of();
                };
    }

    @Override
    public boolean isGrave(Snapshot before) {
        return verb == Verb.SHUT_DOWN || verb == Verb.TAKE_OVER;
    }

    @Override
    public boolean silences() {
        return verb == Verb.SHUT_DOWN;
    }

    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        return verb == Verb.RECONFIGURE || verb == Verb.ROTATE_LOG
                ? Optional.empty()
                : Optional.of(isSo(after.get(Part.CONTROL)) ? Set.copyOf(items) : Set.of());
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return items.isEmpty() || (verb != Verb.PAUSE && verb != Verb.RESUME)
                ? List.of()
                : List.of(new SchedulerAction(verb == Verb.PAUSE ? Verb.RESUME : Verb.PAUSE, ""));
    }

    private boolean isSo(Control control) {
        return switch (verb) {
            case PAUSE, RESUME -> Boolean.valueOf(verb == Verb.RESUME).equals(control.scheduling());
            case TAKE_OVER ->
                control.controllers().stream().anyMatch(one -> one.host().equals(host) && one.inCharge());
            case SHUT_DOWN -> control.controllers().stream().noneMatch(Control.Controller::inCharge);
            case RECONFIGURE, ROTATE_LOG -> false;
        };
    }
}
