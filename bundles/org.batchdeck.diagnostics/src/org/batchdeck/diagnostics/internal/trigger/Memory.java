package org.batchdeck.diagnostics.internal.trigger;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one trigger has seen.
 *
 * @param stamp tells whether the trigger has been told to watch something else since
 * @param floor what was over before this is of no interest; it never moves back
 * @param fresh whether it has yet to take its first look
 * @param taken the events that must not fire it again, by their subjects
 * @param trouble why the latest look failed
 */
public record Memory(
        String stamp,
        String shape,
        Instant floor,
        boolean fresh,
        Map<String, Known> taken,
        Map<String, Known> waiting,
        @Nullable String trouble) {
    /** Accounting may report a job's end this much later. */
    private static final Duration STRAGGLING = Duration.ofHours(1);
    /** The later ones among those of jobs and alerts will be seen again. */
    private static final int MOST_WAITING = 200;

    /** An {@link Event} as it is written down. */
    record Known(
            String subject, Event.Nature nature, Instant time, Event.@Nullable Span span, Map<String, String> data) {
        Known bare() {
            return new Known(subject, nature, time, span, Map.of());
        }

        Known past(Instant when) {
            return new Known(subject, Event.Nature.PAST, when, null, data);
        }

        Instant due(Trigger trigger) {
            return time.plus(trigger.offset());
        }

        /** Ahead of an event, it is not late until the event has come. */
        Instant latest(Trigger trigger) {
            return Collections.max(List.of(time, due(trigger)));
        }

        boolean isRepeatedBy(Event event, Instant now) {
            return span != null
                    && event.span() != null
                    && !span.until().isAfter(now)
                    && !event.span().from().isBefore(span.until());
        }
    }

    /** An event whose time has come. */
    record Due(Known event, Supplier<Map<String, String>> data) {}

    /** @param due oldest first */
    record Step(Memory memory, List<Due> due) {}

    /** @param looked the round before this one, by which the trigger was not yet as it is now */
    static Memory of(Trigger trigger, @Nullable Memory old, Instant looked) {
        String stamp = trigger.since() + " " + trigger.disabled() + " " + trigger.shape() + " "
                + trigger.text(TriggerSetting.MATCH);
        return old != null && old.stamp.equals(stamp)
                ? old
                : new Memory(
                        stamp,
                        trigger.shape(),
                        Collections.max(List.of(trigger.since(), looked)),
                        true,
                        old != null && old.shape.equals(trigger.shape()) ? old.taken : Map.of(),
                        Map.of(),
                        null);
    }

    /** From when events must be read. After a long outage, not even the missed ones are listed from further back. */
    Instant horizon(Trigger trigger, Instant now) {
        Instant from = Collections.max(List.of(floor, now.minus(trigger.late()).minus(Duration.ofDays(1))));
        return trigger.offset().isNegative() ? from : from.minus(trigger.offset());
    }

    Optional<Instant> next(Trigger trigger) {
        return waiting.values().stream()
                .filter(one -> one.time.isBefore(Event.NEVER))
                .map(one -> one.due(trigger))
                .min(Comparator.naturalOrder());
    }

    Memory troubled(String sentence) {
        return new Memory(stamp, shape, floor, fresh, taken, waiting, sentence);
    }

    /** @param events all that a look shows now, at most one for each subject */
    Step after(Trigger trigger, List<Event> events, Instant now) {
        Map<String, Known> done = new TreeMap<>();
        Map<String, Due> coming = new HashMap<>();
        Map<String, Known> gone = new HashMap<>(waiting);
        for (Event event : events) {
            String key = event.subject();
            Known waited =
                    waiting.get(key) instanceof Known one && !one.isRepeatedBy(event, now) ? gone.remove(key) : null;
            Instant time = event.nature() != Event.Nature.STATE
                    ? Objects.requireNonNull(event.time())
                    : waited != null ? waited.time : now;
            Known seen = new Known(key, event.nature(), time, event.span(), Map.of());
            boolean old = event.nature() == Event.Nature.STATE
                    ? fresh && (event.time() == null || event.time().isBefore(floor))
                    : waited == null && seen.latest(trigger).isBefore(floor);
            if ((taken.get(key) instanceof Known one && !one.isRepeatedBy(event, now)) || (old && !outlives(seen))) {
                done.put(key, seen);
            } else if (!old) {
                coming.put(key, new Due(seen, event.data()));
            }
        }
        gone.forEach((key, one) -> fateOf(one, trigger, now)
                .ifPresent(
                        past -> coming.put(one.span == null ? key : key + " " + past.time, new Due(past, past::data))));
        taken.forEach((key, one) -> {
            if (outlives(one) && !one.latest(trigger).isBefore(floor)) {
                done.putIfAbsent(key, one);
            }
        });
        return sorted(trigger, coming, done, now);
    }

    private Step sorted(Trigger trigger, Map<String, Due> coming, Map<String, Known> done, Instant now) {
        List<Due> due = new ArrayList<>();
        Map<String, Known> later = new TreeMap<>();
        coming.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, Due> entry) -> entry.getValue().event.time)
                        .thenComparing(Map.Entry::getKey))
                .forEach(entry -> {
                    Known one = entry.getValue().event;
                    if (!one.due(trigger).isAfter(now)) {
                        due.add(entry.getValue());
                        done.put(entry.getKey(), one.bare());
                    } else if (later.size() < MOST_WAITING || !outlives(one)) {
                        boolean firesUnseen = one.nature == Event.Nature.PAST || one.nature == Event.Nature.SCHEDULED;
                        later.put(
                                entry.getKey(),
                                firesUnseen
                                        ? new Known(
                                                one.subject,
                                                one.nature,
                                                one.time,
                                                one.span,
                                                entry.getValue().data.get())
                                        : one);
                    }
                });
        return new Step(
                new Memory(
                        stamp, shape, Collections.max(List.of(floor, now.minus(STRAGGLING))), false, done, later, null),
                due);
    }

    /** Whether it stays taken while it is out of sight. A state, or a reservation of the same name, may come again. */
    private static boolean outlives(Known one) {
        return one.nature == Event.Nature.PAST || one.nature == Event.Nature.FORECAST;
    }

    /** What has happened of an awaited event that is no longer seen. A reservation that is deleted while it runs has ended. */
    private static Optional<Known> fateOf(Known one, Trigger trigger, Instant now) {
        if (one.nature == Event.Nature.PAST || (one.nature == Event.Nature.SCHEDULED && !one.time.isAfter(now))) {
            return Optional.of(one.past(one.time));
        }
        boolean cutShort = one.span != null
                && !one.span.from().isAfter(now)
                && !trigger.offset().isNegative();
        return cutShort ? Optional.of(one.past(now)) : Optional.empty();
    }
}
