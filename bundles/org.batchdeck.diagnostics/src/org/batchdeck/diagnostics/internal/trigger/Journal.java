package org.batchdeck.diagnostics.internal.trigger;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;

/**
 * What a cluster's triggers have seen and done. An event is taken and its firing written in one change of this document.
 *
 * @param looked when the latest round began
 * @param firings oldest first
 */
public record Journal(Instant looked, Map<String, Memory> memories, List<Firing> firings) {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final int KEPT = 50;

    static Document<Journal> of(Documents documents, Cluster cluster) {
        return documents.open(
                cluster.name(), "trigger-journal", Journal.class, 1, new Journal(Instant.EPOCH, Map.of(), List.of()));
    }

    Memory memory(Trigger trigger) {
        return Memory.of(trigger, memories.get(trigger.name()), looked);
    }

    List<Firing> firingsOf(String trigger) {
        return firings.stream().filter(one -> one.trigger().equals(trigger)).toList();
    }

    Optional<Firing> firing(String id) {
        return firings.stream().filter(one -> one.id().equals(id)).findFirst();
    }

    /** How many jobs or nodes it may still touch. */
    long leftToTouch(Trigger trigger, Instant now) {
        return trigger.touch()
                - firingsOf(trigger.name()).stream()
                        .filter(one -> counts(one, now))
                        .mapToLong(Firing::touched)
                        .sum();
    }

    /** Begins a round. Whoever was running a firing has died, since the task's lock is free. */
    Journal begun(List<Trigger> triggers, Instant now) {
        Map<String, Memory> kept = new TreeMap<>();
        List<Firing> recent = new ArrayList<>();
        for (Trigger trigger : triggers) {
            kept.put(trigger.name(), memory(trigger));
            List<Firing> own = firingsOf(trigger.name());
            IntStream.range(0, own.size())
                    .filter(at -> at >= own.size() - KEPT || counts(own.get(at), now))
                    .mapToObj(own::get)
                    .map(one -> one.state() == Firing.State.RUNNING
                            ? one.ended(Firing.State.OUTCOME_UNKNOWN, "The agent was cut off.")
                            : one)
                    .forEach(recent::add);
        }
        return new Journal(Collections.max(List.of(looked, now)), kept, recent);
    }

    Journal troubled(Trigger trigger, String sentence) {
        return with(trigger, memory(trigger).troubled(sentence), List.of());
    }

    /** Takes the events that have fallen due. Those that are too late, or too many, are one row together. */
    Journal after(Trigger trigger, List<Event> events, Instant now) {
        Memory.Step step = memory(trigger).after(trigger, events, now);
        long left = trigger.perHour()
                - firingsOf(trigger.name()).stream()
                        .filter(one -> counts(one, now))
                        .count();
        List<Firing> added = new ArrayList<>();
        Map<Firing.State, List<Memory.Known>> dropped = new EnumMap<>(Firing.State.class);
        for (Memory.Due due : step.due()) {
            Memory.Known event = due.event();
            boolean late = event.latest(trigger).plus(trigger.late()).isBefore(now);
            if (late || added.size() >= left) {
                dropped.computeIfAbsent(late ? Firing.State.MISSED : Firing.State.CAPPED, key -> new ArrayList<>())
                        .add(event);
            } else {
                added.add(Firing.due(
                        trigger, event.subject(), event.due(trigger), due.data().get()));
            }
        }
        dropped.forEach((how, some) -> added.add(Firing.due(
                        trigger,
                        Words.some(some.stream().map(Memory.Known::subject).toList()),
                        some.getFirst().due(trigger),
                        Map.of())
                .ended(
                        how,
                        Words.count(some.size(), "event")
                                + (how == Firing.State.MISSED
                                        ? " came to light over "
                                                + Durations.exactly(
                                                        trigger.late().toSeconds()) + " late."
                                        : " went beyond its " + trigger.perHour() + " an hour."))));
        return with(trigger, step.memory(), added);
    }

    Journal with(Firing changed) {
        return new Journal(
                looked,
                memories,
                firings.stream()
                        .map(one -> one.id().equals(changed.id()) ? changed : one)
                        .toList());
    }

    private Journal with(Trigger trigger, Memory memory, List<Firing> added) {
        Map<String, Memory> all = new TreeMap<>(memories);
        all.put(trigger.name(), memory);
        return new Journal(
                looked, all, Stream.concat(firings.stream(), added.stream()).toList());
    }

    /** Against the caps. */
    private static boolean counts(Firing one, Instant now) {
        return !one.over()
                || (one.actual() instanceof Instant actual && actual.plus(HOUR).isAfter(now));
    }
}
