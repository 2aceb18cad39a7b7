package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One part of a snapshot. With both a value and a failure it is stale: the value is the last good one.
 *
 * @param time when the value was read; with no value, when the attempt failed
 * @param failure why the latest attempt failed, as a sentence
 * @param partial why the value may lack things that exist, as a sentence
 */
public record Reading<T>(
        @Nullable T value,
        Instant time,
        @Nullable String failure,
        @Nullable String partial) {

    public static <T> Reading<T> of(T value, Instant time) {
        return new Reading<>(value, time, null, null);
    }

    public static <T> Reading<T> failed(String sentence, Instant time) {
        return new Reading<>(null, time, sentence, null);
    }

    /** Of another value, with the same time and notices. */
    public <V> Reading<V> map(Function<T, V> change) {
        return new Reading<>(value == null ? null : change.apply(value), time, failure, partial);
    }

    public Reading<T> partly(@Nullable String sentence) {
        return new Reading<>(value, time, failure, sentence);
    }

    /** The newer reading, unless that has no value: then this one, made stale. */
    Reading<T> updatedBy(Reading<T> newer) {
        return newer.value == null && value != null ? new Reading<>(value, time, newer.failure, partial) : newer;
    }
}
