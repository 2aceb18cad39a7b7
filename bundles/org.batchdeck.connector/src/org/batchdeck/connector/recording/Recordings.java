package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Store;
import org.jspecify.annotations.Nullable;

/**
 * Keeps observations. As with the {@link Store}, any number of threads and processes may use it at once, a change is
 * committed whole or not at all, and every failure is a {@link Fault}.
 */
public interface Recordings {
    /**
     * Commits the observations that the source gives, in order of time. One that is no later than the latest kept is
     * passed over. Of the states, only what has changed is written.
     */
    void record(String cluster, Consumer<Consumer<Observation>> source);

    /** From the first observation to the last; empty when there is none. */
    Optional<Extent> extent(String cluster);

    /** Ordered by subject, gauge and time. A stretch with no sample has no point. */
    List<Point> series(String cluster, Series wanted);

    /** For how long the samples of one gauge stand in {@code [from, to)}, by subject. One with none is left out. */
    Map<String, Duration> observed(String cluster, Scope scope, String gauge, Instant from, Instant to);

    /** Everything that has been sampled in a scope, in natural order. */
    List<String> subjects(String cluster, Scope scope);

    /** A part's things as the observation that stands for this moment saw them; empty in a gap. */
    Optional<State> stateAt(String cluster, String part, Instant moment);

    /** The stretches of {@code [from, to)} in which a part's state is known, in order. */
    List<Period> known(String cluster, String part, Instant from, Instant to);

    /**
     * Latest first.
     *
     * @param keys none for all
     */
    List<Change> changes(String cluster, String part, List<String> keys, Period period, int limit);

    /** Reads every file, and gives a sentence for each fault found. */
    List<String> check(String cluster);

    /** The times of the first and the last observation. */
    record Extent(Instant first, Instant last) {}

    /**
     * What to read.
     *
     * @param subjects none for all
     * @param step the length of each point's stretch, counted from the epoch; null for one point over the whole time.
     *     Whole hours are read from roll-ups.
     */
    record Series(
            Scope scope,
            List<String> subjects,
            List<String> gauges,
            Instant from,
            Instant to,
            @Nullable Duration step) {}

    /** The samples of one gauge in {@code [from, to)}. The mean weighs each by how long it stands for. */
    record Point(String subject, String gauge, Instant from, Instant to, double min, double mean, double max) {}

    /** Things by key. */
    record State(Map<String, String> things) {}

    /**
     * A thing has appeared, changed or gone.
     *
     * @param time of the first observation that saw it so
     */
    record Change(
            Instant time,
            String key,
            @Nullable String before,
            @Nullable String after) {}
}
