package org.batchdeck.diagnostics.internal.trigger;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.text.Words;

/** One look at every trigger, and then the firings that are due, one after another. */
record Round(Document<Journal> journal, Supplier<List<Trigger>> triggers, InstantSource clock) {
    /** Carries a firing out, and gives it as it has ended. */
    @FunctionalInterface
    interface Performer {
        /** @param claim takes so many jobs or nodes from what the trigger may touch; false if it has too few left */
        Firing perform(Trigger trigger, Firing firing, IntPredicate claim);
    }

    /** @param look gives a trigger's events from a time on */
    Task.Done run(BiFunction<Trigger, Instant, List<Event>> look, Performer performer) {
        Instant began = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        List<Trigger> all = triggers.get();
        journal.change(old -> old.begun(all, began));
        Journal before = journal.read();
        List<String> failures = new ArrayList<>();
        List<UnaryOperator<Journal>> steps = new ArrayList<>();
        for (Trigger trigger : all.stream().filter(one -> !one.disabled()).toList()) {
            try {
                List<Event> events = look.apply(trigger, before.memory(trigger).horizon(trigger, began));
                Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
                steps.add(old -> old.after(trigger, events, now));
            } catch (RuntimeException e) {
                String sentence = Fault.of(e).sentence();
                failures.add(sentence);
                steps.add(old -> old.troubled(trigger, sentence));
            }
        }
        journal.change(
                steps.stream().reduce(UnaryOperator.identity(), (first, next) -> old -> next.apply(first.apply(old))));
        List<Firing> ended = journal.read().firings().stream()
                .filter(one -> one.state() == Firing.State.DUE)
                .takeWhile(one -> !Thread.currentThread().isInterrupted())
                .flatMap(one -> fire(one, performer).stream())
                .toList();
        ended.stream()
                .filter(one -> one.state() == Firing.State.FAILED || one.state() == Firing.State.OUTCOME_UNKNOWN)
                .forEach(one -> failures.add("Trigger " + one.trigger() + " has a firing that is marked "
                        + one.state().word() + "."));
        return new Task.Done(
                null,
                "Looked at " + Words.count(steps.size(), "trigger") + ", with " + Words.count(ended.size(), "firing")
                        + ".",
                failures);
    }

    /** Empty if another runner has claimed it. */
    private Optional<Firing> fire(Firing due, Performer performer) {
        Firing running = due.running(clock.instant().truncatedTo(ChronoUnit.SECONDS));
        if (!changeIf(old -> old.firing(due.id()).equals(Optional.of(due)), running)) {
            return Optional.empty();
        }
        Firing ended = outcome(running, performer);
        // An interruption would close the files in which this is written.
        boolean interrupted = Thread.interrupted();
        journal.change(old -> old.with(
                ended.touching(old.firing(due.id()).map(Firing::touched).orElse(0))));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return Optional.of(ended);
    }

    private Firing outcome(Firing running, Performer performer) {
        try {
            // Read again, so that disabling a trigger stops the firings that are lined up.
            Trigger trigger = triggers.get().stream()
                    .filter(one -> one.name().equals(running.trigger()) && !one.disabled())
                    .findFirst()
                    .orElse(null);
            if (trigger == null) {
                return running.ended(Firing.State.BLOCKED, "The trigger has been disabled or deleted.");
            }
            Duration ahead = trigger.offset().isNegative() ? trigger.offset().negated() : Duration.ZERO;
            if (running.expected().plus(ahead).plus(trigger.late()).isBefore(clock.instant())) {
                return running.ended(Firing.State.MISSED, "Its turn came too late.");
            }
            return performer.perform(
                    trigger,
                    running,
                    items -> changeIf(
                            old -> items <= old.leftToTouch(trigger, clock.instant()), running.touching(items)));
        } catch (RuntimeException e) {
            return running.ended(
                    Thread.currentThread().isInterrupted() ? Firing.State.OUTCOME_UNKNOWN : Firing.State.FAILED,
                    Fault.of(e).sentence());
        }
    }

    private boolean changeIf(Predicate<Journal> allowed, Firing changed) {
        AtomicBoolean won = new AtomicBoolean();
        journal.change(old -> {
            won.set(allowed.test(old));
            return won.get() ? old.with(changed) : old;
        });
        return won.get();
    }
}
